"""The words that a model knows, looked up as people type them."""

import difflib
from collections.abc import Sequence

from inkling_models.errors import InputError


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


class Vocabulary:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = tuple(words)
        self._labels = {plain(word): label for label, word in enumerate(words)}
        self._labels.update({word: label for label, word in enumerate(words)})

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and (word in self._labels or plain(word) in self._labels)

    def label(self, word: str) -> int:
        if not isinstance(word, str):
            raise InputError(f"a word must be text, not {type(word).__name__}")
        label = self._labels.get(word, self._labels.get(plain(word)))
        if label is None:
            raise UnknownWordError(word, self.nearest(word))
        return label

    def nearest(self, word: str, count: int = 3) -> list[str]:
        typed = plain(word[:60])

        def likeness(known: str) -> float:
            parts = [plain(known), *known.casefold().split()]
            ratios = [difflib.SequenceMatcher(None, typed, part).ratio() for part in parts]
            return max(ratios) + ratios[0] / 2

        return sorted(self.words, key=likeness, reverse=True)[:count]
