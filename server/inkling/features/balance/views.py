"""What the endpoints send."""

from msgspec import Struct

from inkling_models.balance.photos import Obstacle


class Why(Struct):
    picture: bytes
    origin: tuple[float, float]
    span: float


class Findings(Struct):
    preview: bytes
    casts: dict[str, tuple[float, float]]  # By method.
    confidence: float
    obstacle: Obstacle | None
    raw: bool
    why: Why | None


class Fix(Struct):
    """The cast to take out, and what that does to a lattice of colours."""

    cast: tuple[float, float]
    shifts: list[int]
