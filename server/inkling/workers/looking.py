"""The large model's jobs. Only its own workers load it, so its imports wait until then."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from inkling.workers.memory import skip_blas
from inkling_models import sketch
from inkling_models.errors import InputError
from inkling_models.sketch.ink import Ink
from inkling_models.sketch.recogniser import Guess

if TYPE_CHECKING:
    from inkling_models.sketch.large.judging import Judge

RANKED = 12
MOST_UNLISTED = 20  # In one request. Each holds the worker for 75 ms, the first time.


class Sight(NamedTuple):
    accepted: bool
    ranked: list[Guess]  # Made without knowing the word, so they say nothing about it.
    with_word: list[Guess]  # The same, with the word as one more candidate.
    written: bool = False  # It was refused as writing, and so nothing is guessed `with_word`.


def _judge() -> "Judge":
    from inkling_models.sketch.large import judging

    return judging.load()


def warm_up() -> bool:
    skip_blas()
    look(np.array([(0, 0, 0), (90, 0, 0), (90, 90, 1)], float), None)
    return False


def learn(word: str) -> None:
    _judge().meaning(word)


def look(ink: Ink, word: str | None) -> Sight:
    recogniser = sketch.load()
    seen = _judge().look(ink, recogniser)
    ranked = with_word = seen.rank(RANKED)
    if word is None:
        return Sight(False, ranked, ranked)
    accepted = seen.accepts(word)
    if not accepted and seen.reads(word):
        return Sight(False, ranked, [], written=True)
    if ranked and not recogniser.vocabulary.find(word):
        with_word = seen.rank(RANKED, [*(each.word for each in ranked), word])
    return Sight(accepted, ranked, with_word)


def recognises(ink: Ink, word: str) -> bool:
    return _judge().look(ink, sketch.load()).accepts(word)


def guess(ink: Ink, top: int, words: Sequence[str] | None) -> list[Guess]:
    listed, known = _judge().listed, sketch.load().vocabulary
    unlisted = {word for word in words or () if not (listed.find(word) or known.find(word))}
    if len(unlisted) > MOST_UNLISTED:
        raise InputError(
            "at most {most} of the words may be outside the large model's own list",
            "tooManyNewWords",
            most=MOST_UNLISTED,
        )
    return _judge().look(ink, sketch.load()).rank(top, words)
