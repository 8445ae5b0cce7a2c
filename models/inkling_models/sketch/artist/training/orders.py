"""Starts that are not in the usual order: one side of a thing, or a thing that lacks some parts.

Each function takes a drawing in the frame, and returns a start and what is left to draw.
"""

import numpy as np
from numpy.random import Generator

from inkling_models.sketch.ink import LIFT, Ink, join, split

SIDES = {(1, 0): 0.5, (-1, 0): 0.15, (0, 1): 0.2, (0, -1): 0.15}  # Left, right, top and bottom.
CUT_SPREAD = 0.15


def unusual(ink: Ink, rng: Generator) -> tuple[Ink, Ink]:
    """Either part may be empty, as when there is only one stroke to choose from."""
    if rng.random() < 0.5:
        return lacking(ink, rng)
    direction = list(SIDES)[rng.choice(len(SIDES), p=list(SIDES.values()))]
    return cut(ink, direction, rng.normal(0, CUT_SPREAD))


def lacking(ink: Ink, rng: Generator) -> tuple[Ink, Ink]:
    """Leave out a run of strokes, such as both eyes, or any of them."""
    strokes = split(ink)
    if rng.random() < 0.5:
        kept, first = np.ones(len(strokes), bool), rng.integers(len(strokes))
        kept[first : first + rng.integers(1, 4)] = False
    else:
        kept = rng.random(len(strokes)) < rng.uniform(0.3, 0.8)
    begun = [strokes[i] for i in np.flatnonzero(kept)]
    if rng.random() < 0.3:
        begun = [begun[i][:: rng.choice((1, -1))] for i in rng.permutation(len(begun))]
    return join(begun), join([strokes[i] for i in np.flatnonzero(~kept)])


def cut(ink: Ink, direction: tuple[float, float], distance: float) -> tuple[Ink, Ink]:
    """Part the ink at a line, so far from the origin in a direction. Strokes are cut there."""
    past = ink[:, :LIFT] @ direction - distance
    beyond = past > 0
    before = np.flatnonzero((beyond[:-1] != beyond[1:]) & (ink[:-1, LIFT] == 0))
    shares = past[before] / (past[before] - past[before + 1])
    ends = ink[before] + shares[:, None] * (ink[before + 1] - ink[before])
    # Each crossing comes twice: as the end of one piece, and the beginning of the next.
    crossings = ends.repeat(2, axis=0)
    crossings[:, LIFT] = np.tile([1, 0], len(before))
    places = (before + 1).repeat(2)
    pieces = np.insert(ink, places, crossings, axis=0)
    pieces[-1, LIFT] = 1
    beyond = np.insert(beyond, places, beyond[np.column_stack([before, before + 1]).ravel()])
    return pieces[~beyond], pieces[beyond]
