"""What the endpoints send."""

from msgspec import Struct

Blob = tuple[float, float, float, float, float]  # Red, green and blue, then its place in the dish.


class Extracted(Struct):
    width: int
    height: int
    preview: bytes
    blobs: list[Blob]
    swatches: dict[int, list[list[float]]]  # For each count, rows of red, green, blue and share.
    cloud: list[tuple[int, int, int]]


class Swatch(Struct):
    hex: str
    share: float
    ramp: list[str]


class Edited(Struct):
    shifts: list[int]
    swatches: list[Swatch]


class Borrowed(Struct):
    blobs: list[Blob]
