"""What both HTTP and the socket send. The pages' types are generated from every `views.py`."""

from collections.abc import Iterable

from msgspec import UNSET, Struct, UnsetType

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


class Words(Struct):
    words: list[str]


def guesses(ranked: Iterable[tuple[str, float]]) -> list[Guess]:
    return [Guess(*each) for each in ranked]
