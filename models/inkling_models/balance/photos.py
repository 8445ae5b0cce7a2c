"""How a finished photo is looked at, in training and in serving alike."""

from typing import Literal, TypeAlias

import numpy as np

from inkling_models.balance import channels, rendering
from inkling_models.balance.chroma import Floats
from inkling_models.balance.estimating import Belief
from inkling_models.images import Image

Obstacle: TypeAlias = Literal["tiny", "black", "plain", "grey"]

TINY = 24  # Pixels a side.
BLACK = 12
GRAIN = 4  # Levels that noise or compression alone can make.
SAMPLES = 3 * channels.SIDE  # Along the longer side.
OPAQUE = 128
# The chances of a cast at which correcting begins, and at which it is whole. Between them it eases
# in, so that two frames of one scene never come out far apart.
DOUBT, CERTAINTY = 0.4, 0.7


def samples(image: Image) -> Image:
    """Return an even grid of the picture's own pixels."""
    scale = max(max(image.shape[:2]) / SAMPLES, 1)
    counts = [max(round(side / scale), 1) for side in image.shape[:2]]
    rows, columns = (
        (2 * np.arange(n) + 1) * side // (2 * n)
        for n, side in zip(counts, image.shape[:2], strict=True)
    )
    return np.asarray(image[rows[:, None], columns])


def thumbnail(sampled: Image) -> Floats:
    return channels.thumbnail(rendering.to_camera(sampled) * (sampled[..., 3:] >= OPAQUE))


def decide(belief: Belief) -> Floats:
    """Return the cast to take out, which is exactly none for a photo that is probably fine."""
    return belief.mean() * float(np.clip((1 - belief.fine - DOUBT) / (CERTAINTY - DOUBT), 0, 1))


def obstacle(image: Image, sampled: Image) -> Obstacle | None:
    """Say why a picture gives nothing to go on, if it does not."""
    colours = sampled[sampled[..., 3] >= OPAQUE][:, :3]
    if min(image.shape[:2]) < TINY or len(colours) < TINY**2:
        return "tiny"
    if np.quantile(colours.max(axis=1), 0.99) < BLACK:
        return "black"
    if colours.std(axis=0).max() < GRAIN or (colours.max(axis=1) < rendering.CLIPPED).mean() < 0.02:
        return "plain"
    return "grey" if np.quantile(np.ptp(colours, axis=1), 0.995) <= GRAIN else None
