"""Whether something is a real word, by the word lists that come with pyspellchecker."""

import functools
import gzip
from array import array
from bisect import bisect_left
from collections.abc import Iterable
from importlib import resources

import msgspec

from inkling.game.text import unaccented
from inkling.locales import LOCALES, Locale


def is_word(folded: str, locales: Iterable[Locale] = LOCALES.values()) -> bool:
    return any(_listed(form, each) for each in locales for form in (folded, *each.stems(folded)))


def is_common_word(folded: str) -> bool:
    """It is a word in some language, and not just a person's name there."""
    named = (x for x in LOCALES.values() if x.lexicon and folded in x.lexicon.people.split())
    return is_word(folded, set(LOCALES.values()).difference(named))


def words_of(locale: Locale) -> list[str]:
    if not locale.lexicon:
        return []
    file = resources.files("spellchecker") / "resources" / f"{locale.lexicon.name}.json.gz"
    counts = msgspec.json.decode(gzip.decompress(file.read_bytes()), type=dict[str, int])
    return [word for word, count in counts.items() if count >= locale.lexicon.least_count]


def _listed(form: str, locale: Locale) -> bool:
    hashes = _hashes(locale)
    place = bisect_left(hashes, hash(form))
    return place < len(hashes) and hashes[place] == hash(form)


@functools.cache
def _hashes(locale: Locale) -> "array[int]":
    """Sorted hashes take a tenth of the memory that a set of the words would."""
    words = [name.replace(" ", "") for word in locale.words for name in locale.names_of(word)]
    words += words_of(locale)
    return array("q", sorted(map(hash, unaccented("\n".join(words)).replace("'", "").split())))
