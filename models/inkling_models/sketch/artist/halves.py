"""Starts that are one side of a thing: mirror them, and join an ending to their loose ends."""

import math

import numpy as np
from numpy.random import Generator

from inkling_models.compiled import compiled
from inkling_models.sketch.ink import LIFT, Ink
from inkling_models.sketch.simplify import extent

# As shares of the start's size.
ON_THE_EDGE = 0.07
CLOSED = 0.12  # A stroke whose ends are this near each other has no loose end.
REACH = 0.14
WOBBLE = 0.025


def mirrored(start: Ink, rng: Generator) -> list[Ink]:
    """Return its other half, for each side at which two or more of its lines stop."""
    across, size, halves = start[loose_ends(start), 0], extent(start), []
    for edge in (start[:, 0].min(), start[:, 0].max()):
        stops = across[np.abs(across - edge) < ON_THE_EDGE * size]
        if len(stops) >= 2 and np.ptp(start[:, 0]) > 2 * ON_THE_EDGE * size:
            away = start[:, :1] - stops.mean()
            # No hand draws both sides alike. The wobble fades towards the join.
            waves = np.sin(start[:, 1:LIFT] * rng.normal(0, 4, 2) / size + rng.uniform(0, 7, 2))
            moved = np.array([-2, 0]) * away + 2 * WOBBLE * waves * away
            # Backwards, so that it begins where the pen stopped.
            lifts = np.append(start[-2::-1, LIFT], 1)
            halves.append(np.column_stack([(start[:, :LIFT] + moved)[::-1], lifts]))
    return halves


@compiled
def joined(ending: Ink, start: Ink) -> Ink:
    """Move the ends of its strokes onto loose ends of the start that they only just miss."""
    result, reach = ending.copy(), REACH * extent(start)
    # If the pen stayed down, its first point is joined already.
    ours = [end for end in loose_ends(ending) if _distance(ending[end], start[-1]) > 0]
    for theirs in loose_ends(start):
        nearest, least = -1, reach
        for end in ours:
            apart = _distance(ending[end], start[theirs])
            if apart < least:
                nearest, least = end, apart
        if nearest >= 0:
            result[nearest, 0], result[nearest, 1] = start[theirs, 0], start[theirs, 1]
            ours.remove(nearest)
    return result


@compiled
def loose_ends(ink: Ink) -> list[int]:
    """Return the rows at which open strokes begin and end."""
    ends, first, closed = [0][:0], 0, CLOSED * extent(ink)
    for last in range(len(ink)):
        if ink[last, LIFT] or last == len(ink) - 1:
            if _distance(ink[first], ink[last]) > closed:
                ends.extend([first, last])
            first = last + 1
    return ends


@compiled
def _distance(one: Ink, other: Ink) -> float:
    return math.hypot(one[0] - other[0], one[1] - other[1])
