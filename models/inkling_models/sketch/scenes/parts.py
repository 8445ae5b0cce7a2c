"""Gather the strokes that plainly belong together, by their boxes alone, in one pass."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from inkling_models.compiled import compiled
from inkling_models.sketch.ink import LIFT, Ink
from inkling_models.sketch.simplify import BOX, bounds, extent, fit, length, thin

Floats: TypeAlias = NDArray[np.float64]
Numbers: TypeAlias = NDArray[np.int64]

MOST_PARTS = 40  # Past this the nearest are joined unasked, which bounds the time.
MOST_POINTS = 160  # Of a part, as the recogniser reads it.
SAMPLES = 24  # Points along a part, to measure how near its ink comes to another's.
# Shares of a box that another covers.
TOUCHING, INSIDE, WELL_INSIDE = 0.3, 0.6, 0.8
THINNEST = 0.02  # A level line has no area, so a box is at least this share of its length thick.
# The ground and the sky are wide, as a share of the picture, and either flat or coloured in.
WIDE, FLAT = 0.4, 0.3
COLOURING = 3.5  # A stroke that travels this many times its width plus its height.


@dataclass(frozen=True)
class Parts:
    """In the order begun. A box is its left, top, right and bottom."""

    owners: Numbers  # For each stroke, its part.
    inks: list[Ink]
    boxes: Floats  # [parts, 4]
    lengths: Floats
    distances: Floats  # [parts, parts], between the nearest ink.

    @classmethod
    def of(cls, ink: Ink) -> "Parts":
        ink = fit(ink)
        stops = np.flatnonzero(ink[:, LIFT]) + 1
        found, colouring = _gather(ink, stops)
        _, firsts, inverse = np.unique(found, return_index=True, return_inverse=True)
        owners = firsts.argsort().argsort()[inverse]
        # Colouring in would hide from the recogniser what a part is.
        by_point = np.repeat(np.where(colouring, -1, owners), np.diff(stops, prepend=0))
        lines = (ink[by_point == part] for part in range(len(firsts)))
        inks = [thin(each, extent(each) / BOX, MOST_POINTS) for each in lines]
        boxes = np.array([_box(each) for each in inks])
        points = np.concatenate([_samples(each) for each in inks])
        apart = cdist(points, points).reshape(len(inks), SAMPLES, len(inks), SAMPLES)
        lengths = np.array([length(each) for each in inks])
        return cls(owners, inks, boxes, lengths, apart.min(axis=(1, 3)))

    def __len__(self) -> int:
        return len(self.inks)


def _samples(ink: Ink) -> Floats:
    steps = np.hypot(*np.diff(ink[:, :LIFT], axis=0).T) * (1 - ink[:-1, LIFT])
    along = np.append(0, (steps + 1e-9).cumsum())
    stops = np.linspace(0, along[-1], SAMPLES)
    return np.column_stack([np.interp(stops, along, axis) for axis in ink[:, :LIFT].T])


@compiled
def _gather(ink: Ink, stops: Numbers) -> tuple[Numbers, NDArray[np.bool_]]:
    """Return a number for each stroke's part, and whether it only colours that part in."""
    picture_width = bounds(ink)[2]
    parents, colouring = np.arange(len(stops)), np.zeros(len(stops), np.bool_)
    # For each part: its box, its first stroke, and whether it may be the ground or the sky.
    boxes, firsts = np.zeros((MOST_PARTS + 1, 4)), np.zeros(MOST_PARTS + 1, np.int64)
    backdrops = np.zeros(MOST_PARTS + 1, np.bool_)
    count, latest = 0, -1
    for number in range(len(stops)):
        stroke = ink[stops[number - 1] if number else 0 : stops[number]]
        box = _box(stroke)
        width, height = box[2] - box[0], box[3] - box[1]
        dense = length(stroke) > COLOURING * (width + height)
        backdrop = width >= WIDE * picture_width and (dense or height < FLAT * width)
        part = _home(box, backdrop, boxes[:count], backdrops, latest)
        if part < 0:
            part, count = count, count + 1
            firsts[part], backdrops[part] = number, backdrop
            boxes[part] = box
        else:
            parents[number] = firsts[part]
            colouring[number] = dense and covered(box, boxes[part]) >= INSIDE
            if not colouring[number]:
                boxes[part] = around(boxes[part], box)
        latest = part
        if count > MOST_PARTS:
            kept, gone = _nearest(boxes)
            parents[max(firsts[kept], firsts[gone])] = min(firsts[kept], firsts[gone])
            firsts[kept] = min(firsts[kept], firsts[gone])
            boxes[kept] = around(boxes[kept], boxes[gone])
            count, latest = count - 1, kept if gone == part else gone
            boxes[gone], firsts[gone], backdrops[gone] = boxes[part], firsts[part], backdrop
    for number in range(len(stops)):
        parents[number] = parents[parents[number]]
    return parents, colouring


@compiled
def _home(
    box: Floats, backdrop: bool, boxes: Floats, backdrops: NDArray[np.bool_], latest: int
) -> int:
    """Return the part that a stroke plainly belongs to, or -1."""
    best, most = -1, WELL_INSIDE if backdrop else INSIDE
    for part in range(len(boxes)):
        share = covered(box, boxes[part])
        if share >= most and not backdrops[part] and (best != latest or share > most or best < 0):
            best, most = part, share
    if best >= 0 or backdrop or latest < 0 or backdrops[latest]:
        return best
    touching = max(covered(box, boxes[latest]), covered(boxes[latest], box)) >= TOUCHING
    return latest if touching else -1


@compiled
def _nearest(boxes: Floats) -> tuple[int, int]:
    """Return the two boxes of which the larger would grow least by taking in the other."""
    least, pair = np.inf, (0, 1)
    for second in range(len(boxes)):
        for first in range(second):
            one, other = boxes[first], boxes[second]
            both = max(one[2], other[2]) - min(one[0], other[0])
            both += max(one[3], other[3]) - min(one[1], other[1])
            growth = both - max(
                one[2] - one[0] + one[3] - one[1], other[2] - other[0] + other[3] - other[1]
            )
            if growth < least:
                least, pair = growth, (first, second)
    return pair


@compiled
def _box(ink: Ink) -> Floats:
    left, top, width, height = bounds(ink)
    return np.array([left, top, left + width, top + height])


@compiled
def around(one: Floats, other: Floats) -> Floats:
    """Return the box that holds both."""
    left, top = min(one[0], other[0]), min(one[1], other[1])
    return np.array([left, top, max(one[2], other[2]), max(one[3], other[3])])


@compiled
def covered(box: Floats, by: Floats) -> float:
    """Return the share of a box that lies in another."""
    share, thinnest = 1.0, THINNEST * max(box[2] - box[0], box[3] - box[1]) + 1e-9
    for axis in range(2):
        middle = (box[axis] + box[axis + 2]) / 2
        half = max(box[axis + 2] - box[axis], thinnest) / 2
        inside = min(middle + half, by[axis + 2]) - max(middle - half, by[axis])
        share *= max(inside, 0.0) / (2 * half)
    return share
