"""What the endpoints send."""

from typing import Literal

from msgspec import Struct

from inkling.game.judges import Judge
from inkling.views import Refusal


class ListEntry(Struct):
    label: str
    word: str
    meaning: str  # The word in the visitor's language, or nothing if the label says just that.
    judge: Judge
    needs_large: bool
    meant: str | None  # What it may be a misspelling of.


class LargeModel(Struct):
    stage: Literal["missing", "fetching", "preparing", "installed"]
    fetched: int  # Bytes, of `size`.
    size: int
    refusal: Refusal | None  # Why the last download stopped.


class WordList(Struct):
    entries: list[ListEntry]
