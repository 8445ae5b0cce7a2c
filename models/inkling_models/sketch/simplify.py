"""Quick Draw's simplification: fit the ink to a box, then drop the points that add no shape."""

import math

import numpy as np
from numpy.typing import NDArray

from inkling_models.compiled import compiled, compiled_holding_gil
from inkling_models.sketch.ink import LIFT, Ink

BOX = 255.0
TOLERANCE = 2.0  # In units of the box, as in the data set.
FINE_TOLERANCE = 0.25  # For thinning early, without changing what the last pass keeps.
BUDGET = 1024  # Bounds the cost of a guess. 99% of drawings simplify to 120 points or fewer.
RUN = 2048  # Ramer-Douglas-Peucker is quadratic at worst, so longer strokes are taken in runs.


def simplified(ink: Ink) -> Ink:
    """Return the drawing as the data set would store it."""
    ink = fit(ink)
    if len(ink) > RUN:  # Each run leaves a point of its own, which only a second pass can drop.
        ink = thin(ink, FINE_TOLERANCE, RUN)
    return thin(ink, TOLERANCE, BUDGET)


def centred(ink: Ink) -> Ink:
    """Return the drawing in the middle of the box, for showing."""
    ink = fit(ink)
    ink[:, :LIFT] += (BOX - ink[:, :LIFT].max(axis=0, initial=0)) / 2
    return ink


@compiled
def bounds(ink: Ink) -> tuple[float, float, float, float]:
    """Return left, top, width and height of ink that has at least one point."""
    left = right = ink[0, 0]
    top = bottom = ink[0, 1]
    for i in range(len(ink)):
        left, right = min(left, ink[i, 0]), max(right, ink[i, 0])
        top, bottom = min(top, ink[i, 1]), max(bottom, ink[i, 1])
    return left, top, right - left, bottom - top


@compiled_holding_gil
def extent(ink: Ink) -> float:
    """Return the longer side of the drawing."""
    _, _, width, height = bounds(ink)
    return max(width, height)


@compiled
def length(ink: Ink) -> float:
    """Return how far the pen travels while it is down."""
    total = 0.0
    for i in range(len(ink) - 1):
        if not ink[i, LIFT]:
            total += math.hypot(ink[i + 1, 0] - ink[i, 0], ink[i + 1, 1] - ink[i, 1])
    return total


@compiled_holding_gil
def fit(ink: Ink) -> Ink:
    """Move the drawing to the top-left corner and scale its longer side to the box."""
    left, top, width, height = bounds(ink)
    side = max(width, height) or 1.0
    fitted = ink.copy()
    for i in range(len(ink)):
        fitted[i, 0] = (ink[i, 0] - left) / side * BOX
        fitted[i, 1] = (ink[i, 1] - top) / side * BOX
    fitted[-1, LIFT] = 1
    return fitted


@compiled_holding_gil
def thin(ink: Ink, tolerance: float, budget: int) -> Ink:
    """Keep the points that bend a stroke by more than `tolerance`: at most `budget` of them.

    Over budget, the slightest bends and the smallest strokes go first.
    """
    weights = _weigh(ink, tolerance)
    cutoff, ties = _cutoff(weights, budget)
    kept = np.empty((min(len(ink), budget), 3))
    count = 0
    for i in range(len(ink)):
        tied = weights[i] == cutoff and ties > 0
        if weights[i] > cutoff or tied:
            ties -= tied
            kept[count, 0], kept[count, 1], kept[count, LIFT] = ink[i, 0], ink[i, 1], 0
            count += 1
        if ink[i, LIFT] and count:
            kept[count - 1, LIFT] = 1
    return kept[:count]


@compiled
def _cutoff(weights: NDArray[np.float64], budget: int) -> tuple[float, int]:
    """Return the weight that a point must exceed, and how many just below that also fit."""
    if _count_above(weights, 0.0) <= budget:
        return 0.0, 0
    # Bisection compiles in a fraction of the time that a sort does, and is linear too.
    low, high = 0.0, 0.0
    for weight in weights:
        high = max(high, weight)
    for _ in range(24):
        middle = (low + high) / 2
        if _count_above(weights, middle) > budget:
            low = middle
        else:
            high = middle
    cutoff = 0.0
    for weight in weights:
        if weight <= high:
            cutoff = max(cutoff, weight)
    return cutoff, budget - _count_above(weights, cutoff)


@compiled
def _count_above(weights: NDArray[np.float64], cutoff: float) -> int:
    count = 0
    for i in range(len(weights)):
        count += weights[i] > cutoff
    return count


@compiled
def _weigh(ink: Ink, tolerance: float) -> NDArray[np.float64]:
    """Give each point the tolerance at which it would be dropped, or 0 if it is dropped now."""
    weights = np.zeros(len(ink))
    pending = np.empty((RUN + 1, 2), np.int64)
    first = 0
    for last in range(len(ink)):
        if not ink[last, LIFT] and last < len(ink) - 1:
            continue
        size = extent(ink[first : last + 1])
        # Ends outweigh every bend between them, and a dot counts for a little.
        weights[first] = weight = 2 * size + tolerance + 1e-9
        for start in range(first, last if size else first, RUN):
            stop = min(start + RUN, last)
            weights[stop] = weight
            _weigh_bends(ink, start, stop, tolerance, weights, pending)
        first = last + 1
    return weights


@compiled
def _weigh_bends(
    ink: Ink,
    start: int,
    stop: int,
    tolerance: float,
    weights: NDArray[np.float64],
    pending: NDArray[np.int64],
) -> None:
    pending[0, 0], pending[0, 1] = start, stop
    depth = 1
    while depth:
        depth -= 1
        start, stop = pending[depth, 0], pending[depth, 1]
        bend, distance = _farthest(ink, start, stop)
        if distance > tolerance:
            weights[bend] = min(distance, weights[start], weights[stop])
            pending[depth, 1] = pending[depth + 1, 0] = bend
            pending[depth + 1, 1] = stop
            depth += 2


@compiled
def _farthest(ink: Ink, start: int, stop: int) -> tuple[int, float]:
    """Find the point farthest from the segment. The line through it would miss a retrace."""
    run_x, run_y = ink[stop, 0] - ink[start, 0], ink[stop, 1] - ink[start, 1]
    inverse = 1 / max(run_x * run_x + run_y * run_y, 1e-12)
    farthest, greatest = start, 0.0
    for i in range(start + 1, stop):
        x, y = ink[i, 0] - ink[start, 0], ink[i, 1] - ink[start, 1]
        along = min(max((x * run_x + y * run_y) * inverse, 0.0), 1.0)
        x, y = x - along * run_x, y - along * run_y
        if x * x + y * y > greatest:
            farthest, greatest = i, x * x + y * y
    return farthest, math.sqrt(greatest)
