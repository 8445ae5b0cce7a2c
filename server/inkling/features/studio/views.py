"""What the endpoints send."""

from msgspec import Struct

from inkling_models.sketch.ink import Listed


class Drawn(Struct):
    word: str
    strokes: Listed


class Morph(Struct):
    drawings: list[Drawn]
