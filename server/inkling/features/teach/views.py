"""What the endpoints send."""

from msgspec import Struct


class Lessons(Struct):
    words: list[str]
    known: list[str]  # Left out, since the recogniser has them in one language or another.


class WordStatus(Struct):
    known: bool  # If so, teaching it is refused.
    drawings: int  # That the player has taught it with so far.
