"""What the endpoints send."""

from msgspec import Struct

from inkling_models.sketch.ink import Listed


class Lookalike(Struct):
    word: str
    strokes: Listed
    likeness: float
    credit: str
    path: str


class Lookalikes(Struct):
    lookalikes: list[Lookalike]
    path: str  # Of the drawing that was searched for.
