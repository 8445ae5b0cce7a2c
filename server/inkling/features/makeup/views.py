"""What the endpoints send."""

from msgspec import Struct


class Face(Struct):
    which: int
    box: tuple[float, float, float, float]
    description: list[float]


class Faces(Struct):
    width: int
    preview: bytes
    faces: list[Face]


class Layers(Struct):
    frame: tuple[int, int, int, int]  # Left, top, width and height.
    stack: bytes


class Progress(Struct):
    done: float
