"""Ink that depicts nothing, so that the recogniser can learn to say so."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from inkling_models.sketch.gallery.shelves import Shelf
from inkling_models.sketch.ink import Ink, join
from inkling_models.sketch.simplify import BOX
from inkling_models.sketch.training.augment import Line, prefix, skewed


def nothing(words: Sequence[str], rng: Generator) -> Ink:
    """Return ink that is none of these words: a scribble, or a drawing of something else.

    A model that had seen only its own few words would be sure that a car was one of them.
    """
    shelf = Shelf.shipped()
    number = int(rng.integers(len(shelf)))
    if rng.random() < 0.6 and shelf.word(number) not in words:
        return skewed(shelf.ink(number), rng, mirror=rng.random() < 0.5)
    ink = scribble(rng)
    return prefix(ink, rng.uniform(0.25, 1)) if len(ink) > 30 else ink


def scribble(rng: Generator) -> Ink:
    """Return dots, or a scribble of one of several kinds."""
    if rng.random() < 0.12:
        dots = 1 if rng.random() < 0.4 else rng.integers(2, 30)
        return join(list(rng.random((dots, 1, 2)) * BOX))
    kinds = (_jabs, _stagger, _wander, _wander, _loops, _shading, _sticks)
    kind = kinds[rng.integers(len(kinds))]
    count = int(rng.integers(5, 25) if kind is _sticks else rng.choice([1, 1, 1, 2, 3, 5]))
    return join([kind(rng) for _ in range(count)])


def _jabs(rng: Generator) -> Line:
    return rng.uniform(0, BOX, (int(rng.integers(7, 70)), 2))


def _sticks(rng: Generator) -> Line:
    return rng.uniform(0, BOX, (int(rng.integers(2, 5)), 2))


def _stagger(rng: Generator) -> Line:
    steps = rng.normal(0, rng.uniform(4, 30), (rng.integers(20, 250), 2))
    return np.asarray(rng.random(2) * BOX + steps.cumsum(axis=0))


def _wander(rng: Generator) -> Line:
    """A smooth line whose curvature drifts, and that may turn back at the edges."""
    count, memory = int(rng.integers(80, 400)), int(rng.integers(1, 10))
    turns = np.convolve(rng.normal(0, rng.uniform(0.3, 0.8), count), np.ones(memory)) / memory**0.5
    headings = rng.random() * math.tau + turns.cumsum()
    steps = np.column_stack([np.cos(headings), np.sin(headings)]) * rng.uniform(6, 20)
    line: Line = rng.random(2) * BOX + steps.cumsum(axis=0)
    return np.abs(line % (2 * BOX) - BOX) if rng.random() < 0.6 else line


def _loops(rng: Generator) -> Line:
    """A hand that swings at unrelated rates along the two axes."""
    time = np.arange(rng.integers(60, 300))[:, None, None]
    swings = np.sin(time * rng.uniform(0.03, 0.45, (3, 2)) + rng.random((3, 2)) * math.tau)
    return np.asarray(BOX / 2 + (swings * rng.uniform(10, 60, (3, 2))).sum(axis=1))


def _shading(rng: Generator) -> Line:
    """Back and forth over everything."""
    count, angle = int(rng.integers(16, 80)), rng.random() * math.pi
    sides = np.where(np.arange(count) % 2, 1, -1) * rng.uniform(0.3, 0.6) * BOX
    line = np.column_stack([sides, np.linspace(-0.5, 0.5, count) * BOX])
    line += rng.normal(0, rng.uniform(3, 25), line.shape)
    cos, sin = math.cos(angle), math.sin(angle)
    return np.asarray(line @ [[cos, sin], [-sin, cos]] + BOX / 2)
