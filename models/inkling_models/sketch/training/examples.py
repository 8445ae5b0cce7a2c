"""The endless, seeded stream of training examples, and their batching."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from inkling_models.sketch import views
from inkling_models.sketch.ink import Ink
from inkling_models.sketch.simplify import fit, simplified
from inkling_models.sketch.training import augment
from inkling_models.sketch.training.corpus import Corpus
from inkling_models.sketch.training.scribbles import scribble

NOTHING_SHARE = 0.016
PREFIX_SHARE = 0.36
POOL = 24  # Batches made at a time, so that sequences of like length can share one.


def shares(corpus: Corpus) -> np.ndarray:
    """Return how often each label is drawn. The last label is "nothing".

    By the root of the count: a thin word drawn as often as the rest would be memorised.
    The loss makes up the difference, so that every word is equally likely beforehand.
    """
    weights = np.sqrt(list(map(len, corpus.training)))
    nothing = max(NOTHING_SHARE, 1 / (len(weights) + 1) / 2)
    return np.append(weights / weights.sum() * (1 - nothing), nothing)


def batches(
    corpus: Corpus, size: int, rng: Generator, by_length: bool
) -> Iterator[tuple[list[Ink], Tensor]]:
    """Yield simplified drawings with their labels, for ever."""
    chances = shares(corpus)
    while True:
        labels = rng.choice(len(chances), size * (POOL if by_length else 1), p=chances)
        inks = [simplified(example(corpus, label, rng)) for label in labels.tolist()]
        order = np.argsort(list(map(len, inks))).reshape(-1, size)
        for chosen in rng.permutation(order):
            yield [inks[i] for i in chosen], torch.from_numpy(labels[chosen])


def example(corpus: Corpus, label: int, rng: Generator) -> Ink:
    """Return a drawing of this label as some player might have it on the canvas."""
    if label == len(corpus.words):
        ink = scribble(rng)
        return augment.prefix(ink, rng.uniform(0.25, 1)) if len(ink) > 30 else ink
    ink = corpus.draw(label, rng)
    if rng.random() < 0.3:
        ink = augment.rounded(ink, rng)
    if rng.random() < 0.3:
        ink = augment.warped(ink, rng)
    unfinished = rng.random() < PREFIX_SHARE
    if unfinished:
        ink = fit(augment.prefix(ink, rng.triangular(0.05, 0.5, 1)))
    # A start is hard enough as it is, and its order is much of what it has to go by.
    if rng.random() < (0.08 if unfinished else 0.38):
        ink = _at_leisure(ink, corpus.draw(label if rng.random() < 0.6 else None, rng), rng)
    if rng.random() < (0.06 if unfinished else 0.3):
        ink = augment.backwards(ink) if rng.random() < 0.5 else augment.shuffled(ink, rng)
    if rng.random() < 0.04:
        ink = augment.false_start(ink, rng, corpus.draw(None, rng))
    return augment.skewed(ink, rng, mirror=rng.random() < 0.12)


def _at_leisure(ink: Ink, other: Ink, rng: Generator) -> Ink:
    if rng.random() < 0.12:
        ink = augment.tilted(ink, rng)
    if rng.random() < 0.25:
        ink = augment.softened(ink, rng)
    if rng.random() < 0.25:
        ink = augment.outlined(ink, rng)
    if rng.random() < 0.55:
        ink = augment.detailed(ink, rng, other)
    if rng.random() < 0.2:
        ink = augment.retraced(ink, rng)
    if rng.random() < 0.45:
        hands = (augment.scratchy, augment.lifted, augment.lifted, augment.shaky)
        ink = hands[rng.integers(len(hands))](ink, rng)
    return ink


def pictures(inks: Sequence[Ink]) -> Tensor:
    """[batch, side, side, channels]"""
    return torch.from_numpy(np.stack([views.picture(ink) for ink in inks]))


def sequences(inks: Sequence[Ink]) -> Tensor:
    """[batch, steps, 5], padded with the end of the drawing."""
    each = [views.sequence(ink) for ink in inks]
    padded = np.full((len(each), max(map(len, each)), 5), views.END_OF_DRAWING, np.float32)
    for row, steps in zip(padded, each, strict=True):
        row[: len(steps)] = steps
    return torch.from_numpy(padded)
