"""Seeded batches of training examples. Workers make them, so nothing here imports torch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from inkling_models.sketch import views
from inkling_models.sketch.ink import Ink
from inkling_models.sketch.simplify import fit, simplified
from inkling_models.sketch.training import augment, leisure
from inkling_models.sketch.training.corpus import Corpus
from inkling_models.sketch.training.scribbles import nothing

NOTHING_SHARE = 0.016
PREFIX_SHARE = 0.39
CAREFUL_SHARE = 0.06
CAREFUL_REPEATS = 12  # A careful drawing comes up at most this many times as often as another.
# Of the careful drawings' word frequencies, the part that is taken to be even. At 0, a word that
# has none would never be ruled out for a careful drawing, and would be guessed too often.
CAREFUL_EVENNESS = 0.5
LEVELS = 255 / views.FULL  # Pictures travel between processes as bytes.


class Batch(NamedTuple):
    """Its drawings come shortest first."""

    pictures: NDArray[np.uint8]  # [batch, side, side, channels], in LEVELS.
    steps: list[NDArray[np.float32]]  # In parts, each padded only to its own longest.
    labels: NDArray[np.int64]
    careful: NDArray[np.bool_]


def shares(corpus: Corpus) -> NDArray[np.float64]:
    """Return how often each label is drawn. The last label is "nothing".

    By the root of the count: a thin word drawn as often as the rest would be memorised.
    The loss makes up the difference, so that every word is equally likely beforehand.
    """
    weights = np.sqrt(list(map(len, corpus.training)))
    no_word = max(NOTHING_SHARE, 1 / (len(weights) + 1) / 2)
    return np.append(weights / weights.sum() * (1 - no_word), no_word)


def careful_shares(corpus: Corpus) -> NDArray[np.float64]:
    """As `shares`, for the careful drawings. If there are none, all are 0."""
    weights = np.append(np.power(list(map(len, corpus.careful)), 0.75), 0)
    return np.asarray(weights / (weights.sum() or 1))


def log_priors(corpus: Corpus) -> NDArray[np.float32]:
    """Return what to add to the logits in training: [ordinary or careful, labels].

    Without the second row, the network would learn that a careful drawing is one of the few
    words that have many.
    """
    ordinary = shares(corpus)
    careful = CAREFUL_EVENNESS * ordinary + (1 - CAREFUL_EVENNESS) * careful_shares(corpus)
    return np.log([ordinary, careful]).astype(np.float32)


def drawings(
    corpus: Corpus, size: int, rng: Generator
) -> tuple[list[Ink], NDArray[np.int64], NDArray[np.bool_]]:
    """Return simplified drawings, shortest first, with their labels and which are careful."""
    plenty = CAREFUL_REPEATS * sum(map(len, corpus.careful)) / sum(map(len, corpus.training))
    careful = rng.random(size) < min(CAREFUL_SHARE, plenty)
    labels = rng.choice(len(corpus.words) + 1, size, p=shares(corpus))
    if careful.any():
        labels[careful] = rng.choice(len(corpus.words) + 1, careful.sum(), p=careful_shares(corpus))
    inks = [
        simplified((careful_example if is_careful else example)(corpus, label, rng))
        for label, is_careful in zip(labels.tolist(), careful.tolist(), strict=True)
    ]
    order = np.argsort(list(map(len, inks)), kind="stable")
    return [inks[i] for i in order], labels[order], careful[order]


def batch(corpus: Corpus, size: int, parts: int, seed: int) -> Batch:
    inks, labels, careful = drawings(corpus, size, np.random.default_rng(seed))
    step = -(-size // parts)
    steps = [views.sequences(inks[first : first + step]) for first in range(0, size, step)]
    return Batch(_in_levels(inks), steps, labels, careful)


def _in_levels(inks: Sequence[Ink]) -> NDArray[np.uint8]:
    return np.stack([(views.picture(ink) * LEVELS + 0.5).astype(np.uint8) for ink in inks])


def example(corpus: Corpus, label: int, rng: Generator) -> Ink:
    """Return a drawing of this label as some player might have it on the canvas."""
    if label == len(corpus.words):
        ink = nothing(corpus.words, rng)
        return leisure.traced(fit(ink), rng) if rng.random() < 0.05 else ink
    unfinished = rng.random() < PREFIX_SHARE
    # A start is hard enough as it is, and its order is much of what it has to go by.
    at_leisure = rng.random() < (0.06 if unfinished else 0.36)
    ink = corpus.draw(label, rng)
    if at_leisure and rng.random() < 0.4:  # Those who took longest drew most like the careful.
        ink = max(ink, corpus.draw(label, rng), corpus.draw(label, rng), key=len)
    if rng.random() < 0.3:
        ink = augment.rounded(ink, rng)
    if rng.random() < 0.3:
        ink = augment.warped(ink, rng)
    if unfinished:
        ink = augment.prefix(ink, rng.triangular(0.05, 0.5, 1))
        # A pen slows at a corner and rests at a stroke's end, so it is often seen there.
        ink = fit(ink[:-1] if len(ink) > 2 and rng.random() < 0.5 else ink)
    if rng.random() < (0.06 if unfinished else 0.22):
        ink = augment.backwards(ink) if rng.random() < 0.5 else augment.shuffled(ink, rng)
    if at_leisure:
        ink = leisure.varied(ink, corpus.draw(label if rng.random() < 0.6 else None, rng), rng)
    if rng.random() < 0.04:
        ink = augment.false_start(ink, rng, corpus.draw(None, rng))
    return augment.skewed(ink, rng, mirror=rng.random() < (0.4 if at_leisure else 0.08))


def careful_example(corpus: Corpus, label: int, rng: Generator) -> Ink:
    ink = leisure.by_hand(corpus.pick(corpus.careful[label], rng), rng)
    return augment.skewed(ink, rng, mirror=rng.random() < 0.5)
