"""Make up scenes from single drawings, with the ways in which people really draw them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from inkling_models.sketch.ink import LIFT, Ink, join, split
from inkling_models.sketch.scenes.parts import Floats
from inkling_models.sketch.simplify import fit

SIZES = 0.25, 1.0
GAPS = 0.01, 1.0  # Between boxes, in sizes of the smaller thing. Both are spread by their logs.


@dataclass(frozen=True)
class Habits:
    """How likely a scene is to have each."""

    unfinished: float = 0  # The last thing has only its first strokes.
    going_back: float = 0  # The last strokes of an earlier thing come later.
    colouring: float = 0  # For each thing.
    backdrop: float = 0  # A ground line or a coloured sky.
    overlap: float = 0  # For each thing: its box reaches a little into its neighbour's.


class Scene(NamedTuple):
    ink: Ink
    things: list[list[int]]  # As `sketch.objects` should give them.


def compose(drawings: Sequence[Ink], habits: Habits, rng: Generator) -> Scene:
    placed = _laid_out(drawings, habits, rng)
    things = [split(ink) for ink in placed]
    if rng.random() < habits.unfinished:
        things[-1] = things[-1][: rng.integers(1, max(len(things[-1]), 2))]
    # Each stroke has a time, and the number of its thing.
    timed = [(float(n), n, stroke) for n, strokes in enumerate(things) for stroke in strokes]
    if len(things) > 1 and rng.random() < habits.going_back:
        thing = int(rng.integers(len(things) - 1))
        stop, later = sum(map(len, things[: thing + 1])), rng.integers(thing + 1, len(things)) + 0.1
        for i in range(stop - min(int(rng.integers(1, 4)), len(things[thing]) // 2), stop):
            timed[i] = (later, *timed[i][1:])
    for n, strokes in enumerate(things):
        if rng.random() < habits.colouring:
            box = _corners(
                strokes[np.argmax([np.ptp(x[:, :LIFT], axis=0).prod() for x in strokes])]
            )
            timed.append((rng.choice([n, len(things)]) + 0.2, n, _scribble(box, rng)))
    if len(things) > 1 and rng.random() < habits.backdrop:
        when = rng.choice([-1, len(things), int(rng.integers(len(things)))]) + 0.5
        timed.append((when, len(things), _backdrop(_corners(np.concatenate(placed)), rng)))
    timed.sort(key=lambda each: each[0])
    owners = np.array([owner for _, owner, _ in timed])
    found = sorted(np.flatnonzero(owners == n).tolist() for n in set(owners.tolist()))
    return Scene(join([stroke for _, _, stroke in timed]), found)


def _laid_out(drawings: Sequence[Ink], habits: Habits, rng: Generator) -> list[Ink]:
    """Put each beside, above or below an earlier one. Some scenes are a row of like sizes."""
    placed: list[Ink] = []
    in_a_row, variety = rng.random() < 0.25, min(rng.uniform(0.1, 2), 1)
    for drawing in drawings:
        ink = fit(drawing)
        ink[:, :LIFT] *= _spread(*SIZES, rng) ** variety
        span, taken = _corners(ink)[1], [_corners(each) for each in placed]
        slack = 0.12 * span.min() if rng.random() < habits.overlap else 0
        while taken:
            beside = taken[-1] if in_a_row else taken[rng.integers(len(taken))]
            gap = _spread(*GAPS, rng) * max(min(span.max(), np.ptp(beside, axis=0).max()), 1)
            gap = -rng.random() * slack if slack else gap
            axis = 0 if in_a_row or rng.random() < 0.55 else 1
            corner = rng.uniform(beside[0] - span, beside[1])
            if in_a_row or rng.random() < 0.3:
                level = rng.choice([0, 0.5, 1]) + rng.normal(0, 0.1)
                corner = beside[0] + level * (beside[1] - beside[0] - span)
            after = in_a_row or rng.random() < 0.6
            corner[axis] = beside[1, axis] + gap if after else beside[0, axis] - gap - span[axis]
            clear = (np.maximum(low - corner - span, corner - high).max() for low, high in taken)
            if in_a_row or min(clear) > -slack:
                ink[:, :LIFT] += corner
                break
        placed.append(ink)
    return placed


def _spread(low: float, high: float, rng: Generator) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def _corners(ink: Ink) -> Floats:
    return np.array([ink[:, :LIFT].min(axis=0), ink[:, :LIFT].max(axis=0)])


def _scribble(box: Floats, rng: Generator) -> Floats:
    """To and fro across a box, or across the oval in it."""
    along = np.linspace(-0.95, 0.95, rng.integers(8, 40))
    reach = np.sqrt(1 - along**2) if rng.random() < 0.6 else 1
    across = (-1) ** np.arange(len(along)) * reach * rng.uniform(0.75, 1.05, len(along))
    points = np.column_stack([along, across][:: rng.choice([1, -1])])
    return np.asarray(box.mean(axis=0) + points * (box[1] - box[0]) / 2)


def _backdrop(box: Floats, rng: Generator) -> Floats:
    """A level, wavy or grassy line along the bottom, or a band of colour there or at the top."""
    (left, top), (right, bottom) = box
    width, height = right - left, bottom - top
    left, right = left - rng.uniform(-0.05, 0.25) * width, right + rng.uniform(-0.05, 0.25) * width
    if rng.random() < 0.25:
        depth, into = rng.uniform(0.1, 0.3) * height, rng.uniform(-0.05, 0.15) * height
        band = top + into - depth if rng.random() < 0.5 else bottom - into
        return _scribble(np.array([[left, band], [right, band + depth]]), rng)
    xs = np.linspace(left, right, rng.integers(2, 40))
    ys = bottom + rng.normal(0.01, 0.03) * height + rng.normal(0, 0.02) * (xs - xs.mean())
    waves = np.sin(np.arange(len(xs)) * rng.choice([0.3, 1, np.pi]) + 1)
    return np.column_stack([xs, ys + waves * rng.choice([0.002, 0.008, 0.025]) * width])
