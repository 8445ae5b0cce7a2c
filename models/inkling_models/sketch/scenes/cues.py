"""What is measured of two groups of parts, to tell whether they are of one thing."""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from inkling_models.compiled import compiled
from inkling_models.sketch.scenes.parts import Floats, Numbers, around, covered

Members: TypeAlias = NDArray[np.bool_]  # For each part, whether it is in the group.

SLIGHT = 0.01  # Added to a share before its logarithm is taken.
FAR = 3.0  # In sizes of the two groups together.
# What a lone stroke of nearly any drawing is taken for.
SHAPES = ("circle", "line", "square", "squiggle", "triangle", "zigzag", "hexagon", "octagon")


def of_guesses(chances: Floats, merits: Floats, shapes: Floats, scatter: Floats) -> Floats:
    """Sum up the recogniser's probabilities and merits, each [groups, words].

    `shapes` is 1 for each of SHAPES, and `scatter` is how often a word is drawn in separate pieces.
    """
    shares = [
        (chances * (1 - shapes)).max(axis=1),
        (merits * (1 - shapes)).max(axis=1),
        merits.sum(axis=1),
        chances @ shapes,
        chances @ scatter,
        (1 - chances.sum(axis=1)).clip(min=0),
    ]
    entropy = -(chances * np.log(chances + 1e-12)).sum(axis=1)
    return np.column_stack([*shares, *np.log(np.add(shares, SLIGHT / 10)), entropy])


@compiled
def of_pair(
    first: Members, second: Members, owners: Numbers, boxes: Floats, lengths: Floats, apart: Floats
) -> Floats:
    """Measure where and when two groups were drawn. Lengths are in sizes of both together."""
    one, other, both = _box(first, boxes), _box(second, boxes), first | second
    whole, picture = around(one, other), _box(both | ~both, boxes)
    size = _size(whole)
    gap = _distance(first, second, apart)
    cues = [
        _log(gap / size),
        _log(gap / min(_size(one), _size(other))),
        _log(gap / max(_size(one), _size(other))),
        _log(size / _size(picture)),
        abs(one[0] + one[2] - other[0] - other[2]) / size,
        (one[1] + one[3] - other[1] - other[3]) / size,
        covered(one, other),
        covered(other, one),
        _intrusion(whole, ~both, boxes),
        _log(_distance(both, ~both, apart) / size),
    ]
    for axis in range(2):
        between = max(one[axis] - other[axis + 2], other[axis] - one[axis + 2]) / size
        cues.extend([between, math.tanh(20 * between), (whole[axis + 2] - whole[axis]) / size])
        cues.extend([abs(one[edge] - other[edge]) / size for edge in (axis, axis + 2)])
    for members, box in ((first, one), (second, other)):
        cues.extend([_log((box[axis + 2] - box[axis]) / size) for axis in range(2)])
        cues.append(_log(_size(box) / size))
        cues.append(_log(lengths[members].sum() / _size(box)))
        cues.append(math.log(members.sum()))
        cues.append(_log(_widest_gap(members, apart) / size))
        cues.append(_log(_distance(members, ~both, apart) / size))
    cues.extend(_order(first, second, owners))
    return np.array(cues)


@compiled
def _order(first: Members, second: Members, owners: Numbers) -> list[float]:
    """Count each group's strokes, and how often the pen went between the two and the rest."""
    counts, moves, before = np.zeros(3), np.zeros((3, 3)), -1
    for owner in owners:
        group = 0 if first[owner] else 1 if second[owner] else 2
        counts[group] += 1
        if before >= 0:
            moves[before, group] += 1
        before = group
    cues = [math.log1p(min(count, 30.0)) for count in counts]
    cues.extend([min(moves[i, j], 2.0) for i in range(3) for j in range(3) if i != j])
    cues.extend([1.0 * first[owners[0]], 1.0 * (before == 0), 1.0 * (before == 1)])
    return cues


@compiled
def _box(members: Members, boxes: Floats) -> Floats:
    box = np.array([np.inf, np.inf, -np.inf, -np.inf])
    for part in range(len(members)):
        if members[part]:
            box = around(box, boxes[part])
    return box


@compiled
def _size(box: Floats) -> float:
    return float(max(box[2] - box[0], box[3] - box[1], 0.5))


@compiled
def _log(share: float) -> float:
    return math.log(min(share, 10 * FAR) + SLIGHT)


@compiled
def _distance(some: Members, others: Members, apart: Floats) -> float:
    least = np.inf
    for i in range(len(some)):
        for j in range(len(some) if some[i] else 0):
            if others[j]:
                least = min(least, apart[i, j])
    return least


@compiled
def _widest_gap(members: Members, apart: Floats) -> float:
    """Return how far the loneliest part of a group is from the rest of it."""
    widest = 0.0
    for i in range(len(members)):
        nearest = np.inf
        for j in range(len(members) if members[i] else 0):
            if members[j] and i != j:
                nearest = min(nearest, apart[i, j])
        if nearest < np.inf:
            widest = max(widest, nearest)
    return widest


@compiled
def _intrusion(box: Floats, others: Members, boxes: Floats) -> float:
    """Return how far any other part reaches into the box."""
    most = 0.0
    for part in range(len(others)):
        if others[part]:
            most = max(most, covered(boxes[part], box))
    return most
