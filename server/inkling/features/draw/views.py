"""What the endpoints send."""

from msgspec import Struct

from inkling.views import Guess


class Guesses(Struct):
    guesses: list[Guess]
