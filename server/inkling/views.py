"""What both HTTP and the socket send. The pages' types are generated from every `views.py`."""

from collections.abc import Iterable

from msgspec import UNSET, Struct, UnsetType

from inkling.locales import Locale
from inkling_models.errors import Parameter


class Refusal(Struct, kw_only=True):
    error: str  # In the visitor's language.
    reason: str  # A short, fixed code.
    parameters: dict[str, Parameter]
    suggestions: list[str] | UnsetType = UNSET  # For an unknown word.


class Done(Struct):
    """The answer that has nothing to say."""


class Guess(Struct):
    word: str
    probability: float


class Name(Struct):
    """A word in the visitor's language, by itself and as it stands in a sentence."""

    label: str
    phrase: str


class Words(Struct):
    words: list[str]


def names(words: Iterable[str], locale: Locale) -> dict[str, Name]:
    """A page has the names of the small model's words, and is sent others as it needs them."""
    return {word: Name(locale.label(word), locale.phrase(word)) for word in words}


def guesses(ranked: Iterable[tuple[str, float]]) -> list[Guess]:
    return [Guess(*each) for each in ranked]
