"""A word in all languages at once, since a room may have speakers of any."""

import re

from inkling.locales import LOCALES


def spellings(word: str) -> list[str]:
    entries = (each.words[word] for each in LOCALES.values() if word in each.words)
    return [word, *(name for each in entries for name in (each.label, *each.synonyms))]


def blanks(word: str) -> dict[str, str]:
    return {code: re.sub(r"\w", "_", each.label(word)) for code, each in LOCALES.items()}
