"""What the endpoints send."""

from msgspec import Struct

from inkling_models.sketch.ink import Listed


class Drawn(Struct):
    word: str
    strokes: Listed


class Wished(Struct):
    word: str
    new: bool
    colour: str | None
    times: int


class Morph(Struct):
    drawings: list[Drawn]
