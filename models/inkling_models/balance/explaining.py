"""A picture of why: the photo's colours, and where the light is thought to be among them."""

import numpy as np
import PIL.Image

from inkling_models.balance.chroma import Floats, to_rgb
from inkling_models.balance.estimating import Belief
from inkling_models.images import Image, as_image

SIDE = 448
NATS = 8.0  # Scores are shown down to this far below the best.
RINGS = 4


def explain(belief: Belief) -> Image:
    """Rows are u and columns v. Each bin has its own colour, and rings join equal scores."""
    centre = belief.neutral()
    ticks = (np.linspace(axis[0], axis[-1], SIDE) for axis in belief.bins.ticks() - centre[:, None])
    tint = to_rgb(np.stack(np.meshgrid(*ticks, indexing="ij"), axis=-1))
    colours = _enlarged(belief.histogram / belief.histogram.max().clip(min=1e-9)).clip(0, 1) ** 0.6
    picture = tint / tint.max(axis=2, keepdims=True) * (0.16 + 0.84 * colours[..., None])
    height = _enlarged(np.log(belief.chances / belief.chances.max()) / NATS + 1) * RINGS
    steepness = np.hypot(*np.gradient(height)) + 1e-6
    ring = (1.3 - np.abs(height % 1 - 0.5) / steepness).clip(0, 1) * (height > 0)
    shown = (
        picture + (1 - picture) * (ring * (0.45 + height.clip(0) / RINGS / 2)).clip(0, 1)[..., None]
    )
    return as_image((255 * shown).astype(np.uint8))


def _enlarged(values: Floats) -> Floats:
    small = PIL.Image.fromarray(values.astype(np.float32))
    return np.asarray(small.resize((SIDE, SIDE), PIL.Image.Resampling.BICUBIC), np.float64)
