"""A word in all languages at once, since a room may have speakers of any."""

import re
import unicodedata

from inkling.game import text
from inkling.locales import ENGLISH, LOCALES


def spellings(word: str) -> list[str]:
    """Return the names that mean just this word."""
    return [word, *(name for each in LOCALES.values() for name in each.names_of(word))]


def guessable(word: str) -> set[str]:
    """Return all that counts as naming it, folded: "kitten" and "cats" too, for a cat."""
    found = {text.folded(word)}
    translated = [each for each in LOCALES.values() if word in each.words and each is not ENGLISH]
    # A word with no translation may be a host's label, in any language.
    for locale in [ENGLISH, *translated] if translated else LOCALES.values():
        loose = locale.words[word].loose if word in locale.words else ()
        names = map(text.folded, [*locale.names_of(word), *loose])
        found |= {form for name in names for form in (name, *locale.plurals(name))}
    return found


def blanks(word: str) -> dict[str, str]:
    return {code: re.sub(r"\w", "_", each.label(word)) for code, each in LOCALES.items()}


def label_blanks(label: str) -> dict[str, str]:
    """A host's label is the same in every language, and an emoji in it could give it away."""
    visible = [x for x in label if not unicodedata.category(x).startswith(("M", "C"))]
    return dict.fromkeys(LOCALES, "".join(x if x in " -'" else "_" for x in visible))
