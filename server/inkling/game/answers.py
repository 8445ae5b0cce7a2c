"""Whether what a player typed names the word, typos forgiven."""

import functools
import re
from collections.abc import Collection, Iterable

from rapidfuzz.distance import OSA

from inkling.game.words import spellings
from inkling.locales import LOCALES
from inkling_models.sketch.vocabulary import plain

_articles = "|".join(each for locale in LOCALES.values() for each in locale.articles)
ARTICLE = re.compile(rf"^\s*({_articles})", re.IGNORECASE)
LETTERS_PER_TYPO = 4
MOST_TYPOS = 2


def names(typed: str, wanted: Collection[str], every_word: Iterable[str]) -> bool:
    """Say whether it is near a wanted word, and no nearer another: "bear" is not "pear"."""
    return not set(wanted).isdisjoint(meant(typed, every_word))


def meant(typed: str, words: Iterable[str]) -> list[str]:
    """Return the nearest words, if they are near enough."""
    typed = _bare(typed)
    near = [(_typos(typed, name), name, word) for word in words for name in _spellings(word)]
    fewest = min((typos for typos, _, _ in near), default=0)
    return [word for typos, name, word in near if typos == fewest <= _forgiven(name)]


def _forgiven(name: str) -> int:
    """One character of Chinese is no typo: it is another word."""
    return min(max(len(name) // LETTERS_PER_TYPO, 1), MOST_TYPOS) if name.isascii() else 0


@functools.lru_cache(maxsize=2048)
def _spellings(word: str) -> list[str]:
    return [_bare(name) for name in spellings(word)]


def _bare(word: str) -> str:
    return plain(ARTICLE.sub("", word))


def _typos(typed: str, word: str) -> int:
    """Count letters missed, added, changed or swapped. A plural counts for none."""
    return min(OSA.distance(form, word) for form in (typed, typed.removesuffix("s")))
