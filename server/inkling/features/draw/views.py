"""What the endpoints send."""

from msgspec import Struct

from inkling.views import Guess


class Guesses(Struct):
    guesses: list[Guess]


class Lines(Struct):
    lines: list[int]  # The strokes that are not colouring.


class Thing(Struct):
    strokes: list[int]
    lines: list[int]
    word: str | None = None


class Things(Struct):
    things: list[Thing]
