"""The words that a model knows, looked up as people type them."""

import difflib
import functools
import re
from collections.abc import Sequence
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from inkling_models.errors import InputError
from inkling_models.sketch.large import fitted

NEARLY = 0.79  # A plural, or one slip in a word of five letters.


class UnknownWordError(InputError):
    """A word that the model does not know. `suggestions` are the nearest that it does."""

    def __init__(self, word: str, suggestions: list[str]) -> None:
        message, nearest = (
            "unknown word {word!r}; the nearest are: {nearest}",
            ", ".join(suggestions),
        )
        super().__init__(message, "unknownWord", word=word[:60], nearest=nearest)
        self.word, self.suggestions = word, suggestions


def plain(word: str) -> str:
    """Drop what a person would not count as spelling: case, spaces and hyphens."""
    return "".join(filter(str.isalnum, word.casefold()))


def synonyms(word: str) -> Sequence[str]:
    """Return the word's other everyday names, British and American. They are model-labelled."""
    return _synonyms().get(word, ())


@functools.cache
def _synonyms() -> dict[str, list[str]]:
    lines = Path(__file__).with_name("synonyms.tsv").read_text(encoding="utf-8").splitlines()
    return {word: others for word, *others in (line.split("\t") for line in lines)}


@functools.cache
def _meanings() -> dict[str, str]:
    return {plain(name): word for word, names in _synonyms().items() for name in names}


def _related(typed: str) -> list[str]:
    """Return the small model's words that mean most like one that is spelled nearly so."""
    related = fitted.related()
    names = {plain(word): word for word in related} | _meanings()
    singular = re.sub("ies$", "y", typed)
    match = process.extractOne(
        singular, list(names), scorer=OSA.normalized_similarity, score_cutoff=NEARLY
    )
    return related.get(names[match[0]], []) if match else []


class Vocabulary:
    """`in` asks for one of its own words. `find` and `label` take synonyms too, such as "tv"."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = tuple(words)
        self._labels = {plain(word): label for label, word in enumerate(words)}
        self._labels.update({word: label for label, word in enumerate(words)})

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and (word in self._labels or plain(word) in self._labels)

    def find(self, word: str) -> str | None:
        """Return the word as the model spells it, if the model knows it by any name."""
        label = self._find(word)
        return None if label is None else self.words[label]

    def label(self, word: str) -> int:
        if not isinstance(word, str):
            raise InputError(f"a word must be text, not {type(word).__name__}")
        label = self._find(word)
        if label is None:
            raise UnknownWordError(word, self.nearest(word))
        return label

    def _find(self, word: str) -> int | None:
        """Its own words come first, since somebody may have taught it a synonym."""
        if word in self._labels:
            return self._labels[word]
        typed = plain(word)
        return self._labels.get(typed, self._labels.get(_meanings().get(typed, typed)))

    def nearest(self, word: str, count: int = 3) -> list[str]:
        """Go by meaning for an everyday word, and by spelling for anything else."""
        typed = plain(word[:60])

        def likeness(known: str) -> float:
            parts = [plain(known), *known.casefold().split()]
            ratios = [difflib.SequenceMatcher(None, typed, part).ratio() for part in parts]
            return max(ratios) + ratios[0] / 2

        meant = [each for each in _related(typed) if each in self]
        return list(dict.fromkeys(meant + sorted(self.words, key=likeness, reverse=True)))[:count]
