"""Batches for the artist: whole drawings to learn to draw, and starts to learn to place.

Workers make them, so nothing here imports torch.
"""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from inkling_models.sketch import views
from inkling_models.sketch.artist import frame, pen
from inkling_models.sketch.artist.training import orders
from inkling_models.sketch.ink import LIFT, Ink, join, split
from inkling_models.sketch.recogniser import Recogniser
from inkling_models.sketch.simplify import length, simplified
from inkling_models.sketch.training import augment
from inkling_models.sketch.training.corpus import Corpus
from inkling_models.sketch.training.examples import shares

CLEAR_SHARE = 0.5
MOST_INK = 1.5  # Times the median of the word.
SIFT_BATCH = 32
POOL = 12  # Batches made at a time, so that sequences of like length can share one.
# Finishing has no latent to go by, so most drawings are learned without one.
LATENT_SHARE = 0.3
START_SHARE = 0.25
UNUSUAL_SHARE = 0.45  # Of whole drawings, and of starts.

Extra = TypeVar("Extra")


class Batch(NamedTuple):
    steps: NDArray[np.float32]
    states: NDArray[np.int64]
    labels: NDArray[np.int64]
    encoded: NDArray[np.float32]  # The first few drawings, as the encoder reads them.
    starts: NDArray[np.float32]
    start_labels: NDArray[np.int64]
    truths: NDArray[np.float32]  # For each start, whether it is finished, and its placement.


def batches(corpus: Corpus, size: int, seed: int) -> list[Batch]:
    rng, made = np.random.default_rng(seed), []
    wholes = by_length(corpus, size, rng, whole)
    starts = by_length(corpus, round(size * START_SHARE), rng, start)
    for (inks, given, labels), (outlines, truths, begun) in zip(wholes, starts, strict=True):
        encoded = views.sequences([flawed(ink, rng) for ink in inks[: round(size * LATENT_SHARE)]])
        steps, states = decoder_batch(inks)
        # It learns to carry on from an unusual start, but not to begin so itself.
        states[np.arange(len(states))[:, None] < given] = pen.PADDING
        read, truth = views.sequences(outlines), np.array(truths, np.float32)
        made.append(Batch(steps, states, labels, encoded, read, begun, truth))
    return made


def clearest(corpus: Corpus, recogniser: Recogniser, report: Callable[[float], None]) -> Corpus:
    """Keep, of each word, the tidy drawings that the recogniser is surest of.

    This also drops most of the data set's scribbles, written words and obscenities.
    """
    kept = []
    for word, numbers in zip(corpus.words, corpus.training, strict=True):
        group = [recogniser.vocabulary.label(each) for each in recogniser.group(word)]
        sureness = []
        for first in range(0, len(numbers), SIFT_BATCH):
            inks = [corpus.store[number] for number in numbers[first : first + SIFT_BATCH]]
            sureness.append(np.exp(recogniser.glance(inks)[:, group]).sum(axis=1))
        best = np.argsort(-np.concatenate(sureness))[: round(CLEAR_SHARE * len(numbers))]
        clear = np.asarray(numbers)[best]
        kept.append(clear[tidy([corpus.store[number] for number in clear])])
        report(len(kept) / len(corpus.words))
    return dataclasses.replace(corpus, training=kept)


def tidy(inks: list[Ink]) -> NDArray[np.bool_]:
    """Leave out those with far more ink or points than usual: shading teaches the pen to loop."""
    amounts = np.array([(len(ink), length(ink)) for ink in map(frame.framed, inks)])
    usual: NDArray[np.bool_] = (amounts <= MOST_INK * np.median(amounts, axis=0)).all(axis=1)
    return usual if usual.any() else ~usual


def by_length(
    corpus: Corpus, size: int, rng: Generator, make: Callable[[Ink, Generator], tuple[Ink, Extra]]
) -> Iterator[tuple[list[Ink], list[Extra], NDArray[np.int64]]]:
    """Yield a pool of batches of like length of what `make` makes of a drawing, with labels."""
    chances = shares(corpus)[:-1]
    labels = rng.choice(len(chances), size * POOL, p=chances / chances.sum())
    made = [make(corpus.draw(label, rng), rng) for label in labels.tolist()]
    order = np.argsort([len(ink) for ink, _ in made]).reshape(-1, size)
    for chosen in rng.permutation(order):
        chosen = rng.permutation(chosen)
        inks, extras = zip(*(made[i] for i in chosen), strict=True)
        yield list(inks), list(extras), labels[chosen]


def whole(ink: Ink, rng: Generator) -> tuple[Ink, int]:
    """Return a drawing, and how many of its points are an unusual start.

    It is a little off its frame, since no chosen placement is exact.
    """
    inside, given = frame.framed(ink), 0
    if rng.random() < UNUSUAL_SHARE:
        begun, rest = orders.unusual(inside, rng)
        if len(begun) and len(rest):
            inside, given = np.concatenate([begun, rest]), len(begun)
    turn, wide, high, across, down = rng.normal(0, (0.02, 0.04, 0.04, 0.02, 0.02)).tolist()
    inside = inside @ np.array([[1 + wide, turn, 0], [-turn, 1 + high, 0], [0, 0, 1]])
    return inside + np.array([across, down, 0]), given


def start(ink: Ink, rng: Generator) -> tuple[Ink, list[float]]:
    """Return a start's outline, with whether it is finished and its placement."""
    ink = frame.Frame.around(ink).enter(ink)
    begun, rest = orders.unusual(ink, rng) if rng.random() < UNUSUAL_SHARE else (ink[:0], ink)
    finished = not len(rest)
    if not len(begun):
        choice = rng.random()
        if choice < 0.2:
            begun = augment.shuffled(ink, rng) if choice < 0.04 else ink
        elif choice < 0.4:
            begun = ink[: rng.choice(np.flatnonzero(ink[:, LIFT])) + 1]
        else:
            begun = augment.prefix(ink, rng.triangular(0, 0.5, 0.9))
        finished = len(begun) == len(ink)
    return frame.outline(begun), [finished, *frame.placement(begun)]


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


def decoder_batch(inks: Sequence[Ink]) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """Return steps [time, batch, features] and the pen's state at each [time, batch]."""
    longest = max(map(len, inks)) + 1
    steps = np.zeros((longest, len(inks), pen.FEATURES), np.float32)
    states = np.full((longest, len(inks)), pen.PADDING)
    states[0] = pen.UP
    for row, ink in enumerate(inks):
        steps[: len(ink) + 1, row] = pen.steps(ink)
        states[1 : len(ink) + 1, row] = ink[:, LIFT]
        states[len(ink), row] = pen.END
    return steps, states
