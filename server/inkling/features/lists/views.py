"""What the endpoint sends."""

from msgspec import Struct

from inkling.game.judges import Judge


class ListEntry(Struct):
    label: str
    word: str
    meaning: str  # The word in the visitor's language, or nothing if the label says just that.
    judge: Judge
    needs_large: bool


class WordList(Struct):
    entries: list[ListEntry]
