"""Score every light for a thumbnail, with trained filters."""

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from inkling_models.balance import channels
from inkling_models.balance.chroma import Bins, Floats

WEIGHTS = Path(__file__).with_name("weights")
CAMERA_BINS = Bins(64, 1 / 32, (0.45, 0.6))
PHOTO_BINS = Bins(64, 1 / 28, (0.0, 0.0))
CLOSE = 0.1  # In log-chroma, which is about three degrees.


class Belief(NamedTuple):
    bins: Bins
    histogram: Floats  # [u, v], of the picture's colours
    chances: Floats  # [u, v], of the light. With `fine`, they add up to 1.
    fine: float  # The chance that a finished photo has no cast at all.

    def mean(self) -> Floats:
        """Return the light's log-chroma, supposing that there is a cast."""
        marginals = np.stack([self.chances.sum(axis=1), self.chances.sum(axis=0)])
        return np.asarray((marginals * self.bins.ticks()).sum(axis=1) / self.chances.sum())

    def neutral(self) -> Floats:
        """Return what is white in the picture as shown: a raw file is developed for its light."""
        return np.zeros(2) if self.bins == PHOTO_BINS else self.mean()

    def confidence(self, chroma: Floats) -> float:
        """Return the chance that the light is close to this one."""
        across, down = self.bins.ticks() - chroma[:, None]
        near = self.chances[np.hypot(across[:, None], down) <= CLOSE].sum()
        return float(near + self.fine * (np.hypot(*chroma) <= CLOSE))


def believe(thumbnail: Floats, model: str) -> Belief:
    """`model` is "camera" or "photo"."""
    bins, weights = PHOTO_BINS if model == "photo" else CAMERA_BINS, _weights(model)
    layers = channels.layers(thumbnail, bins)
    spectrum = (np.fft.rfft2(layers) * weights["filters"]).sum(axis=0) + weights["bias"]
    scores = np.fft.irfft2(spectrum).astype(np.float64)
    fine = (
        float((layers * weights["fine"]).sum() + weights["fine_bias"])
        if model == "photo"
        else -np.inf
    )
    top = max(scores.max(), fine)
    chances, fine = np.exp((scores - top).clip(min=-300)), np.exp(fine - top)
    total = chances.sum() + fine
    return Belief(bins, layers[0].astype(np.float64), chances / total, float(fine / total))


@functools.cache
def _weights(model: str) -> dict[str, np.ndarray]:
    with np.load(WEIGHTS / f"{model}.npz") as saved:
        return dict(saved)
