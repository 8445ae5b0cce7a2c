"""What the endpoints send."""

from msgspec import Struct


class Stages(Struct):
    curves: bytes
    energy: bytes
    palm: bytes
    lines: list[list[tuple[float, float]]]


class Creases(Struct):
    palm: bytes
    energy: bytes
