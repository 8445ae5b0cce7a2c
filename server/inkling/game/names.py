"""Players' names, and rooms' codes."""

import unicodedata
from collections.abc import Collection
from itertools import product
from random import Random

from inkling.locales import ENGLISH, LOCALES
from inkling_models.errors import InputError

LONGEST = 24  # Code points, which leaves room for a few joined emoji.
JOINERS = "\u200c\u200d"  # Emoji and Persian need these two invisible characters.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and symbols that show nothing.
MOST_MARKS = 4  # On one letter. More are stacked only to scrawl over the names nearby.

# No vowels, so a code spells nothing, and nothing that is mistaken for something else.
CODE_LETTERS = "BCDFGHJKMNPRTVWXY346789"
CODE_LENGTH = 6


def checked(name: str, taken: Collection[str]) -> str:
    """Return the name as it will be shown, or refuse it."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if len(name) > LONGEST:
        raise InputError("a name may have at most {most} characters", "longName", most=LONGEST)
    kinds = ["Mn" if each in JOINERS else unicodedata.category(each) for each in name]
    stacked = "M" * (MOST_MARKS + 1) in "".join(kind[0] for kind in kinds)
    if stacked or {"Cc", "Cf", "Cs"} & set(kinds) or not _look(name):
        raise InputError("a name needs letters or emoji, and no hidden characters", "oddName")
    if _look(name) in map(_look, [*taken, "Inkling"]):
        raise InputError("somebody here has that name already", "takenName")
    return name


def made_up(taken: Collection[str], language: str, rng: Random) -> str:
    parts = LOCALES.get(language, ENGLISH).names  # A stored room may outlast its language.
    pairs = product(parts.adjectives, parts.animals)
    names = (parts.pattern.format(adjective=first, animal=second) for first, second in pairs)
    return rng.choice([name for name in names if name not in taken])


def new_code(rng: Random) -> str:
    return "".join(rng.choices(CODE_LETTERS, k=CODE_LENGTH))


def typed_code(text: str) -> str:
    """Forgive case, spaces, hyphens, and the wide letters that a Chinese keyboard gives."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).upper()


def _look(name: str) -> str:
    """Names that look alike have the same look."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in folded if each not in f" \ufe0f{JOINERS}{BLANKS}")
