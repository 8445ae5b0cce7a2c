"""What the endpoints send."""

from msgspec import UNSET, Struct, UnsetType

from inkling.views import Guess, Name


class Guesses(Struct):
    guesses: list[Guess]
    names: dict[str, Name] | UnsetType = UNSET  # With the large model.


class Recognised(Struct):
    recognised: bool


class Lines(Struct):
    lines: list[int]  # The strokes that are not colouring.


class Thing(Struct):
    strokes: list[int]
    lines: list[int]  # A background has none.
    word: str | None = None
    chance: float = 0


class Things(Struct):
    things: list[Thing]
