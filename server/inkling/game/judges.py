"""Who can judge a drawing of each entry in a host's list."""

import functools
import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA

from inkling.game import lexicon, text
from inkling.game.wordlist import Entry
from inkling.locales import ENGLISH, LOCALES, Locale
from inkling_models.sketch.vocabulary import Vocabulary, plain

Judge: TypeAlias = Literal["small", "taught", "large", "people"]

MOST_TYPOS = 2


class Judged(Struct, frozen=True):
    label: str
    word: str  # As its judge spells it.
    judge: Judge
    needs_large: bool = False  # It is left to people only because the large model is missing.


def assign(
    entries: Sequence[Entry],
    small: Sequence[str],
    taught: Sequence[str],
    large: bool,
    host: Locale = ENGLISH,
) -> list[Judged]:
    """`small` and `taught` are the words that those know, and `large` is whether it is there."""
    vocabulary, lessons = Vocabulary([*small, *taught]), {plain(word): word for word in taught}
    bare = [each.word for each in entries if not each.paired]
    speakers = [[each for each in LOCALES.values() if _is_in(word, each)] for word in bare]
    # "Pan" is bread in a list that is mostly Spanish, or from a host who reads Spanish.
    votes = Counter(found[0] for found in speakers if len(found) == 1)
    order = sorted(LOCALES.values(), key=lambda x: (-votes[x], x is not host, x is not ENGLISH))
    english_first = sum(map(_lean, entries)) > 0

    def judged(entry: Entry) -> Judged:
        if plain(entry.word) in lessons:
            return Judged(entry.label, lessons[plain(entry.word)], "taught")
        if _lean(entry) > 0 or (english_first and _either_way(entry)):
            entry = Entry(entry.word, entry.label, paired=True)
        english = _english(entry.word, [ENGLISH, *order] if entry.paired else order)
        known = vocabulary.find(english or entry.word)
        if known:
            return Judged(entry.label, known, "taught" if known in taught else "small")
        # The large model reads only English, where it knows names such as Pikachu too.
        if english or (entry.paired and _may_be_a_name(entry)):
            word = english or entry.word
            return Judged(entry.label, word, "large" if large else "people", not large)
        return Judged(entry.label, entry.word, "people")

    # Two entries that were turned round may have come to share a label.
    found: dict[str, Judged] = {}
    for each in map(judged, entries):
        found.setdefault(each.label.casefold(), each)
    return list(found.values())


def meant(typed: str, host: Locale = ENGLISH) -> str | None:
    """Return the listed word that it may be a misspelling of, in English or the host's language."""
    if not typed.isascii() or any(_is_in(typed, each) for each in LOCALES.values()):
        return None
    names = [*_labels(ENGLISH), *_labels(host)]
    near = process.extract(typed.lower(), names, scorer=OSA.distance, score_cutoff=MOST_TYPOS)
    return next((name for name, typos, _ in near if typos <= _forgiven(name)), None)


def _forgiven(name: str) -> int:
    return (len(name) >= 3) + (len(name) >= 8)


def _lean(entry: Entry) -> int:
    """Return 1 if only the label is English, as in "dog = Hund", and -1 if only the word is."""
    return entry.paired and _is_in(entry.label, ENGLISH) - _is_in(entry.word, ENGLISH)


def _either_way(entry: Entry) -> bool:
    """As "foot = pie" can be read."""
    others = (each for each in LOCALES.values() if each is not ENGLISH)
    english = entry.paired and _is_in(entry.label, ENGLISH)
    return english and any(_is_in(entry.word, each) for each in others)


def _english(typed: str, order: Sequence[Locale]) -> str | None:
    """Return the English for it, taking it to be in the first language that has such a word."""
    for locale in order:
        if word := _look_up(typed, locale):
            return word
        if locale is ENGLISH and _is_in(typed, ENGLISH):
            return typed
    return None


def _is_in(typed: str, locale: Locale) -> bool:
    if _look_up(typed, locale):
        return True
    parts = [each for each in text.folded(typed).split() if not re.search(r"\d", each)]
    return bool(parts) and all(lexicon.is_word(each, [locale]) for each in parts)


def _may_be_a_name(entry: Entry) -> bool:
    """It is in no dictionary. A host who writes it on both sides has made no typo."""
    typed = entry.word
    spelt = typed.isascii() and any(map(str.isalpha, typed))
    unknown = spelt and not any(_is_in(typed, each) for each in LOCALES.values())
    return unknown and (typed == entry.label or not meant(typed))


def _look_up(typed: str, locale: Locale) -> str | None:
    """An accent may be left out, but not added: "papá" is no potato."""
    forms = [typed, *(re.sub(f"(?i)^(?:{each})", "", typed) for each in locale.articles)]
    return next(filter(None, (_names(locale).get(plain(form)) for form in forms)), None)


@functools.cache
def _labels(locale: Locale) -> list[str]:
    return list(map(locale.label, dict.fromkeys(_names(locale).values())))


@functools.cache
def _names(locale: Locale) -> dict[str, str]:
    """Return the word for each name. One's own name outranks a synonym, and that a plural."""
    words = dict.fromkeys(word for each in LOCALES.values() for word in each.words)
    listed = [word for word in words if locale is ENGLISH or word in locale.words]
    labels = [(locale.label(word), word) for word in listed]
    names = [(name, word) for word in listed for name in locale.names_of(word)]
    plurals = [
        (form, word)
        for name, word in names
        for form in locale.plurals(name.casefold())
        if len(form) > len(name)
    ]
    found: dict[str, str] = {}
    for spell in (plain, text.key):
        for name, word in (*labels, *names, *plurals):
            found.setdefault(spell(name), word)
    return found
