"""Nearest neighbours between two small sets of colours, and k-means on top of that."""

import numpy as np
from numpy.typing import NDArray

from inkling_models.compiled import compiled
from inkling_models.palette.colour import Floats

Indices = NDArray[np.int32]

INDEX_BITS = 13  # So each set may hold up to 8,192 colours.
INDEX = (1 << INDEX_BITS) - 1
ROUNDS = 12


@compiled
def nearest(first: Floats, second: Floats) -> tuple[Indices, Indices]:
    """Return, for each of `first`, the nearest of `second`, and the other way round.

    Positive floats sort as their bits do. So with an index in a distance's low bits, a search
    is an integer minimum, which the compiler does many at a time. That errs by 0.1% of a distance.
    """
    planes = np.empty((3, len(second)), np.float32)
    for j in range(len(second)):
        planes[0, j], planes[1, j], planes[2, j] = second[j, 0], second[j, 1], second[j, 2]
    xs, ys, zs = planes[0], planes[1], planes[2]
    of_first = np.empty(len(first), np.int32)
    of_second = np.full(len(second), 2**31 - 1, np.int32)
    for i in range(len(first)):
        x, y, z = np.float32(first[i, 0]), np.float32(first[i, 1]), np.float32(first[i, 2])
        best = np.int32(2**31 - 1)
        for j in range(len(second)):
            across, up, deep = xs[j] - x, ys[j] - y, zs[j] - z
            bits = np.float32(across * across + up * up + deep * deep).view(np.int32) & ~INDEX
            best = min(best, np.int32(bits | j))
            of_second[j] = min(of_second[j], np.int32(bits | i))
        of_first[i] = best & INDEX
    for j in range(len(second)):
        of_second[j] &= INDEX
    return of_first, of_second


def k_means(points: Floats, weights: Floats, count: int) -> tuple[Floats, Indices]:
    """Return centres, and each point's. It is the same every time, and leaves no centre empty."""
    seeds = [int(weights.argmax())]
    gaps = np.full(len(points), np.inf)
    for _ in range(min(count, len(points)) - 1):
        gaps = np.minimum(gaps, np.square(points - points[seeds[-1]]).sum(axis=1))
        seeds.append(int((gaps * np.sqrt(weights)).argmax()))
    return _settle(np.ascontiguousarray(points), weights, points[seeds])


@compiled
def _settle(points: Floats, weights: Floats, centres: Floats) -> tuple[Floats, Indices]:
    owners = nearest(centres, points)[1]
    for _ in range(ROUNDS):
        sums = np.zeros((len(centres), 4))
        for i in range(len(points)):
            for axis in range(3):
                sums[owners[i], axis] += weights[i] * points[i, axis]
            sums[owners[i], 3] += weights[i]
        for k in range(len(centres)):
            for axis in range(3 if sums[k, 3] else 0):
                centres[k, axis] = sums[k, axis] / sums[k, 3]
        closest, owners = nearest(centres, points)
        for k in range(len(centres)):
            owners[closest[k]] = k
    return centres, owners
