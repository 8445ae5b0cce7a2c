"""A Playful Palette's dish: eight blobs (r, g, b, u, v) that blend where they overlap."""

import numpy as np
from numpy.typing import ArrayLike

from inkling_models.compiled import compiled
from inkling_models.errors import InputError
from inkling_models.images import Image
from inkling_models.palette.colour import Floats, to_bytes

BLOBS = 8
PLACE = 3  # The column of u. v follows it.
RADIUS = 0.25
THRESHOLD = 0.4  # The dish is where the blobs' weights add up to this.
SIZE = 48  # The paper's rendering.
MARGIN = 0.15  # A blob this far from the edge shows whole.


def as_blobs(blobs: ArrayLike) -> Floats:
    """Check blobs from a caller."""
    try:
        rows = np.array(blobs, np.float64)
    except (TypeError, ValueError):
        rows = np.empty(0)
    if rows.shape != (BLOBS, 5) or not ((rows >= 0) & (rows <= 1)).all():
        raise InputError(f"blobs must be {BLOBS} rows of r, g, b, u, v, each from 0 to 1")
    return rows


@compiled
def falloff(reach: float) -> float:
    """A blob's weight, at a squared distance in radii."""
    return 1 - reach * (22 - reach * (17 - 4 * reach)) / 9 if reach < 1 else 0.0


@compiled
def falloff_slope(reach: float) -> float:
    return -(22 - reach * (34 - 12 * reach)) / 9 if reach < 1 else 0.0


@compiled
def weigh(blobs: Floats, places: Floats) -> Floats:
    """Return each blob's weight at each place: [blobs, places]. Places are [2, places]."""
    weights = np.empty((len(blobs), places.shape[1]))
    for k in range(len(blobs)):
        u, v = blobs[k, PLACE], blobs[k, PLACE + 1]
        for i in range(places.shape[1]):
            weights[k, i] = falloff(((places[0, i] - u) ** 2 + (places[1, i] - v) ** 2) / RADIUS**2)
    return weights


def grid(size: int) -> Floats:
    """Return the centres of size x size pixels, row by row: [2, places]."""
    ticks = (np.arange(size) + 0.5) / size
    return np.stack(np.meshgrid(ticks, ticks)).reshape(2, -1)


def blend(blobs: Floats, places: Floats) -> tuple[Floats, Floats]:
    """Return the colour at each place, and the weight of paint there."""
    weights = weigh(blobs, places)
    total = weights.sum(axis=0)
    return weights.T @ blobs[:, :PLACE] / np.maximum(total, 1e-12)[:, None], total


def colours(blobs: ArrayLike, size: int = SIZE) -> Floats:
    """Return every colour in the dish: [count, 3]."""
    blended, total = blend(as_blobs(blobs), grid(size))
    return blended[total >= THRESHOLD]


def render(blobs: ArrayLike, size: int = 1024) -> Image:
    """Return a picture of the dish, with a smooth edge, on a transparent ground."""
    blended, total = blend(as_blobs(blobs), grid(size))
    cover = ((total - THRESHOLD) * size / 6 + 0.5).clip(0, 1)  # The weight falls by 6 a side.
    pixels = np.column_stack([blended * (cover > 0)[:, None], cover])
    return to_bytes(pixels.clip(0, 1)).reshape(size, size, 4)
