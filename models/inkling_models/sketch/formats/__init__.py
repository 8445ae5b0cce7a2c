"""One reader for each kind of file that holds drawings."""

import unicodedata
from typing import NamedTuple

from inkling_models.sketch.ink import Ink


class Record(NamedTuple):
    """A drawing with what its file says of who drew it, and of how long that took."""

    word: str
    ink: Ink
    country: str | None = None
    seconds: float | None = None


def country(code: str) -> str | None:
    code = unicodedata.normalize("NFKC", code).strip(" .").upper()
    return code if len(code) == 2 and code.isascii() and code.isalpha() and code != "ZZ" else None
