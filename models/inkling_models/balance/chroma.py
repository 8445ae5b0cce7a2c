"""Log-chroma, u = log(g / r) and v = log(g / b), in which a change of light is only a shift."""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from inkling_models.compiled import compiled

Floats: TypeAlias = NDArray[np.float64]

# Lights lie near a line. This is its direction, from shade towards tungsten, and the one across it.
WARMER = np.array([-0.6, 0.8])
GREENER = np.array([0.8, 0.6])


class Bins(NamedTuple):
    """A square grid over u and v, which wraps round at its edges."""

    size: int
    width: float
    centre: tuple[float, float]

    def ticks(self) -> Floats:
        """Return the u of each row and the v of each column: [2, size]."""
        steps = (np.arange(self.size) - self.size // 2) * self.width
        return np.asarray(np.add.outer(self.centre, steps))


def to_chroma(rgb: Floats) -> Floats:
    return np.asarray(np.log(rgb[..., 1:2] / rgb[..., ::2]))


def to_rgb(chroma: Floats) -> Floats:
    """Return the unit RGB with this log-chroma."""
    rgb = np.exp(-np.insert(chroma, 1, 0, axis=-1))
    return np.asarray(rgb / np.linalg.norm(rgb, axis=-1, keepdims=True))


def angle(first: Floats, second: Floats) -> Floats:
    """Return the degrees between unit vectors."""
    return np.asarray(np.degrees(np.arccos((first * second).sum(axis=-1).clip(-1, 1))))


def histograms(image: Floats, weights: Floats, bins: Bins) -> NDArray[np.float32]:
    """Return, for each of [layers, height, width] weights, the root of a histogram that sums to 1.

    A pixel with a channel at zero has no chroma, and is left out.
    """
    first_u, first_v = bins.ticks()[:, 0]
    counts = _count(image, weights, bins.size, bins.width, first_u, first_v)
    counts /= np.maximum(counts.sum(axis=(1, 2), keepdims=True), 1e-30)
    return np.sqrt(counts)


@compiled
def _count(
    image: Floats, weights: Floats, count: int, width: float, first_u: float, first_v: float
) -> NDArray[np.float32]:
    counts = np.zeros((len(weights), count, count), np.float32)
    for y in range(image.shape[0]):
        for x in range(image.shape[1]):
            red, green, blue = image[y, x, 0], image[y, x, 1], image[y, x, 2]
            if min(red, green, blue) <= 1e-9:
                continue
            u = (math.log(green / red) - first_u) / width
            v = (math.log(green / blue) - first_v) / width
            for row in range(math.floor(u), math.floor(u) + 2):
                for column in range(math.floor(v), math.floor(v) + 2):
                    share = (1 - abs(u - row)) * (1 - abs(v - column))
                    for layer in range(len(weights)):
                        counts[layer, row % count, column % count] += share * weights[layer, y, x]
    return counts
