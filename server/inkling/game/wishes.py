"""What a player asks the artist for, as in "please add two red birds"."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple, TypeVar

from inkling.game import answers, text
from inkling.locales import LOCALES

Value = TypeVar("Value")

LONGEST_NAME = 3  # Words in a row that are tried as a name, when others stand beside them.
MOST_WORDS = 6  # Of what is left of a request, which bounds the time.

_SAID = [each.wishes for each in LOCALES.values()]
_VERBS = [pattern for each in _SAID for pattern in each.verbs]
_FILLERS = [pattern for each in _SAID for pattern in each.fillers]
_COLOURS = {pattern: code for each in _SAID for code, pattern in each.colours.items()}
_NUMBERS = {pattern: count for each in _SAID for count, pattern in enumerate(each.numbers, 2)}


class Wish(NamedTuple):
    word: str  # If no known word was found, what is left of the request.
    new: bool = False  # A thing of its own, and not what the thing in hand should become.
    colour: str | None = None
    times: int = 1


def understand(typed: str, words: Collection[str]) -> Wish:
    """Find which of `words` is asked for, in any of the languages."""
    said = text.folded(answers.clean(typed))
    rest, new = _take(said, dict.fromkeys(_VERBS, True))
    rest, _ = _take(rest, dict.fromkeys(_FILLERS))
    rest, times = _take(rest, _NUMBERS)
    bare, colour = _take(rest, _COLOURS)
    plain, whole = answers.meant(bare, words), answers.meant(said, words)
    if whole and whole != plain:  # A name may hold "and", "in" or "to".
        return Wish(whole[0])
    if colour and (named := answers.meant(rest, words)) and named != plain:
        plain, colour = named, None
    found = plain or next(filter(None, (answers.exactly(x, words) for x in _runs(bare))), [])
    return Wish(found[0] if found else bare or typed, bool(new or times), colour, times or 1)


def _take(said: str, meanings: dict[str, Value]) -> tuple[str, Value | None]:
    """Return it without these patterns, and what the first that it had means."""
    found = []
    for pattern, meaning in meanings.items():
        said, count = re.subn(pattern, " ", said)
        said = " ".join(said.split())
        found += [meaning] * count
    return said, found[0] if found else None


def _runs(said: str) -> Iterator[str]:
    """Yield the runs of words in it: the longest first, and of those the last."""
    parts = said.split()[:MOST_WORDS]
    for length in range(LONGEST_NAME, 0, -1):
        for start in range(len(parts) - length, -1, -1):
            yield " ".join(parts[start : start + length])
