"""Batches for the artist: whole drawings to learn to draw, and starts to learn to place."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor

from inkling_models.fitting import Report, Status
from inkling_models.sketch.artist import frame, pen
from inkling_models.sketch.artist.training.losses import PADDING
from inkling_models.sketch.ink import LIFT, Ink, join, split
from inkling_models.sketch.recogniser import Recogniser
from inkling_models.sketch.simplify import length, simplified
from inkling_models.sketch.training import augment
from inkling_models.sketch.training.corpus import Corpus, unpack
from inkling_models.sketch.training.examples import POOL, shares

CLEAR_SHARE = 0.5
MOST_INK = 1.5  # Times the median of the word.
SIFT_BATCH = 32

Extra = TypeVar("Extra")


def clearest(corpus: Corpus, recogniser: Recogniser, report: Report) -> Corpus:
    """Keep, of each word, the tidy drawings that the recogniser is surest of.

    This also drops most of the data set's scribbles, written words and obscenities.
    """
    kept = []
    for word, drawings in zip(corpus.words, corpus.training, strict=True):
        group = [recogniser.vocabulary.label(each) for each in recogniser.group(word)]
        sureness = []
        for first in range(0, len(drawings), SIFT_BATCH):
            inks = [unpack(packed) for packed in drawings[first : first + SIFT_BATCH]]
            sureness.append(np.exp(recogniser.glance(inks)[:, group]).sum(axis=1))
        best = np.argsort(-np.concatenate(sureness))[: round(CLEAR_SHARE * len(drawings))]
        kept.append(tidy([drawings[i] for i in best]))
        report(Status(done=len(kept) / len(corpus.words)))
    return Corpus(corpus.words, kept, corpus.held_out)


def tidy(drawings: list[bytes]) -> list[bytes]:
    """Leave out those with far more ink or points than usual: shading teaches the pen to loop."""
    inks = (frame.framed(unpack(packed)) for packed in drawings)
    amounts = np.array([(len(ink), length(ink)) for ink in inks])
    usual = (amounts <= MOST_INK * np.median(amounts, axis=0)).all(axis=1)
    return [drawings[i] for i in np.flatnonzero(usual)] or drawings


def by_length(
    corpus: Corpus, size: int, rng: Generator, make: Callable[[Ink, Generator], tuple[Ink, Extra]]
) -> Iterator[tuple[list[Ink], list[Extra], Tensor]]:
    """Yield, for ever, batches of like length of what `make` makes of a drawing, with labels."""
    chances = shares(corpus)[:-1]
    while True:
        labels = rng.choice(len(chances), size * POOL, p=chances / chances.sum())
        made = [make(corpus.draw(label, rng), rng) for label in labels.tolist()]
        order = np.argsort([len(ink) for ink, _ in made]).reshape(-1, size)
        for chosen in rng.permutation(order):
            chosen = rng.permutation(chosen)
            inks, extras = zip(*(made[i] for i in chosen), strict=True)
            yield list(inks), list(extras), torch.from_numpy(labels[chosen])


def whole(ink: Ink, rng: Generator) -> tuple[Ink, None]:
    """Return a drawing a little off its frame, since no chosen placement is exact."""
    turn, wide, high, across, down = rng.normal(0, (0.02, 0.04, 0.04, 0.02, 0.02)).tolist()
    inside = frame.framed(ink) @ np.array([[1 + wide, turn, 0], [-turn, 1 + high, 0], [0, 0, 1]])
    return inside + np.array([across, down, 0]), None


def start(ink: Ink, rng: Generator) -> tuple[Ink, list[float]]:
    """Return a start's outline, with whether it is finished and its placement."""
    ink = frame.Frame.around(ink).enter(ink)
    choice = rng.random()
    if choice < 0.15:
        begun = ink
    elif choice < 0.45:
        begun = ink[: rng.choice(np.flatnonzero(ink[:, LIFT])) + 1]
    else:
        begun = augment.prefix(ink, rng.triangular(0, 0.5, 0.9))
    return frame.outline(begun), [len(begun) == len(ink), *frame.placement(begun)]


def flawed(ink: Ink, rng: Generator) -> Ink:
    """Return a drawing as the encoder reads it: sometimes with spare parts, to learn to drop."""
    if rng.random() < 0.25:
        strokes = split(ink)
        for _ in range(rng.integers(1, 5)):
            place = rng.integers(len(strokes))
            if len(strokes[place]) < len(ink) / 4:
                strokes.insert(place + 1, strokes[place] + rng.normal(0, (0.2, 0.06, 0)))
        ink = join(strokes)
    if rng.random() < 0.15:
        ink = augment.shuffled(ink, rng)
    return simplified(ink)


def decoder_batch(inks: Sequence[Ink]) -> tuple[Tensor, Tensor]:
    """Return steps [time, batch, features] and the pen's state at each [time, batch]."""
    longest = max(map(len, inks)) + 1
    steps = np.zeros((longest, len(inks), pen.FEATURES), np.float32)
    states = np.full((longest, len(inks)), PADDING)
    states[0] = pen.UP
    for row, ink in enumerate(inks):
        steps[: len(ink) + 1, row] = pen.steps(ink)
        states[1 : len(ink) + 1, row] = ink[:, LIFT]
        states[len(ink), row] = pen.END
    return torch.from_numpy(steps), torch.from_numpy(states)
