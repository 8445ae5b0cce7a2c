"""What the endpoints send."""

from typing import Literal

from msgspec import Struct


class Direction(Struct):
    way: Literal["clockwise", "anticlockwise"] | None
