"""What the endpoints send."""

from typing import Literal

from msgspec import Struct


class Direction(Struct):
    way: Literal["clockwise", "anticlockwise"] | None
    cornered: bool  # It has no way, though it is a loop, because that is not round.
