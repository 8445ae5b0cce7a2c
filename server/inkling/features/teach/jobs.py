"""Learning taught words, which runs in the pool."""

import functools
from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from inkling.http import parsing
from inkling.locales import LOCALES
from inkling_models import sketch
from inkling_models.errors import InputError
from inkling_models.sketch import teaching
from inkling_models.sketch.ink import Listed
from inkling_models.sketch.vocabulary import plain


class Forgetting(msgspec.Struct):
    word: str


class Learned(NamedTuple):
    word: str
    drawings: list[Listed]
    weights: bytes


class Outcome(NamedTuple):
    words: list[str]  # As the file spells them.
    known: list[str]  # Those that were left out.
    learned: list[Learned]


def is_known(word: str, language: str) -> bool:
    """Say whether it is the name of a word that the recogniser has."""
    return plain(word) in _names(language)


@functools.cache
def _names(language: str) -> set[str]:
    """Another language's name may be a word of the player's own, as "pie" is, if it looks so."""
    words = sketch.load().words
    foreign = (locale.label(word) for locale in LOCALES.values() for word in words)
    own = [*words, *map(LOCALES[language].label, words)]
    return set(map(plain, own + [name for name in foreign if not name.isascii()]))


def learn(lessons: Mapping[str, list[Listed]]) -> list[Learned]:
    return [_learned(*each) for each in teaching.checked(lessons, sketch.load()).items()]


def learn_file(content: bytes, taught: Mapping[str, list[Listed]], language: str) -> Outcome:
    """Learn a file's words. Those that were `taught` before keep their drawings, and gain more."""
    parsing.check_size(content)
    try:
        return _learn_more(teaching.decode(content), taught, language)
    except InputError as error:
        if error.reason == "badInput":  # Its strokes are malformed.
            raise teaching.not_a_file(error) from error
        raise


def _learn_more(
    lessons: Mapping[str, list[Listed]], taught: Mapping[str, list[Listed]], language: str
) -> Outcome:
    spelt = {plain(word): word for word in taught}
    teaching.check_count(lessons)
    known = [word for word in lessons if is_known(word, language) and plain(word) not in spelt]
    if len(known) == len(lessons):
        raise InputError("{word!r} is known already", "knownWord", word=known[0])
    words = [word for word in lessons if word not in known]
    new = {word: lessons[word] for word in words if plain(word) not in spelt}
    ready = teaching.checked(new, sketch.load()) if new else {}
    for word in words:
        if old := spelt.get(plain(word)):
            ready[old] = teaching.extended(old, ready.get(old, taught[old]), lessons[word])
    changed = [each for each in ready.items() if each[1] != taught.get(each[0])]
    return Outcome(words, known, [_learned(*each) for each in changed])


def _learned(word: str, drawings: list[Listed]) -> Learned:
    return Learned(word, drawings, teaching.learn(drawings).astype("<f4").tobytes())
