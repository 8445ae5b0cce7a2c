"""The model for linear pictures from a camera that it has never seen."""

from collections.abc import Sequence

import numpy as np
import torch

from inkling_models.balance.chroma import to_chroma
from inkling_models.balance.estimating import CAMERA_BINS
from inkling_models.balance.training import fourier
from inkling_models.balance.training.data import Scenes

PENALTY = 0.02
SENSOR_SPREAD = 0.12  # In log-chroma: how much sensors differ in their gains.


def examples(scenes: Scenes, rng: np.random.Generator | None = None) -> fourier.Examples:
    """With `rng`, each is seen through a sensor of its own, so no known one can be leant on."""
    gains = np.ones_like(scenes.lights)
    if rng:
        gains[:, ::2] = np.exp(rng.normal(0, SENSOR_SPREAD, (len(gains), 2)))
    images, lights = scenes.images * gains[:, None, None], scenes.lights * gains
    return fourier.examples(images, to_chroma(lights), np.zeros(len(lights), int), CAMERA_BINS)


def fit(sets: Sequence[Scenes]) -> fourier.Model:
    rng = np.random.default_rng(0)
    parts = zip(*(examples(scenes, rng) for scenes in sets), strict=True)
    train = fourier.Examples(*map(torch.cat, parts))
    return fourier.fit(fourier.Model(CAMERA_BINS, 1), train, PENALTY)
