"""Players' names, and rooms' codes."""

import re
import unicodedata
from collections.abc import Collection
from random import Random

from inkling.game import text
from inkling.locales import ENGLISH, LOCALES
from inkling_models.errors import InputError

LONGEST = 24  # As a reader counts: an emoji is one character, however many it is joined from.
MOST_CODE_POINTS = 240  # The longest emoji has ten.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and symbols that show nothing.
# Control characters, direction overrides and half characters, which no keyboard types.
UNTYPABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")

# No vowels, so a code spells nothing, and nothing that is mistaken for something else.
CODE_LETTERS = "BCDFGHJKMNPRTVWXY346789"
CODE_LENGTH = 6


def checked(name: str, taken: Collection[str]) -> str:
    """Return the name as it will be shown, or refuse it."""
    typed, name = name, text.tidy(name)
    if len(name) > MOST_CODE_POINTS or text.length(name) > LONGEST:
        raise InputError("a name may have at most {most} characters", "longName", most=LONGEST)
    stacked = "M" * (text.MOST_MARKS + 1) in "".join(unicodedata.category(x)[0] for x in typed)
    if stacked or UNTYPABLE.search(typed) or not text.length(_look(name)):
        raise InputError("a name needs letters or emoji, and no hidden characters", "oddName")
    if _look(name) in map(_look, [*taken, "Inkling"]):
        raise InputError("somebody here has that name already", "takenName")
    return name


def made_up(taken: Collection[str], language: str, rng: Random) -> str:
    parts = LOCALES.get(language, ENGLISH).names  # A stored room may outlast its language.
    return rng.choice([name for name in parts.every() if name not in taken])


def new_code(rng: Random) -> str:
    return "".join(rng.choices(CODE_LETTERS, k=CODE_LENGTH))


def typed_code(typed: str) -> str:
    """Forgive case, spaces, hyphens, and the wide letters that a Chinese keyboard gives."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed))).upper()


def _look(name: str) -> str:
    """Names that look alike have the same look."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in folded if each not in f" \ufe0f{text.JOINERS}{BLANKS}")
