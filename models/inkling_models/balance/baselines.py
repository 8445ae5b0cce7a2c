"""The classic estimates of the light, which learn nothing."""

import numpy as np

from inkling_models.balance.chroma import Floats

NORMS = {"gray-world": 1, "shades-of-gray": 6, "max-rgb": np.inf}


def baseline(image: Floats, name: str) -> Floats:
    """Return unit RGB. All three are a norm of each channel over the unmasked pixels."""
    light = np.linalg.norm(image[image.min(axis=2) > 0], NORMS[name], axis=0)
    return np.asarray(light / np.linalg.norm(light))
