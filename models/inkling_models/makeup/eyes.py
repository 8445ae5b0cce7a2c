"""The warp that carries eye shadow from one eye to another, shape and all.

Every eye is laid on one chart. Across it, 0 is the inner corner and 1 the outer. Up it, 0 is the
lashes and 1 the brow, and the lower lid lies below 0. A wing stays a wing on any eye.
"""

import cv2
import numpy as np

from inkling_models.makeup.faces import Floats
from inkling_models.makeup.portrait import LOWER_LIDS, UNDER_BROWS, UPPER_LIDS, Portrait, ramp

COLUMNS, ROWS = 96, 72
ACROSS, UP = np.meshgrid(
    np.linspace(-0.35, 1.55, COLUMNS, dtype=np.float32),
    np.linspace(-0.75, 1, ROWS, dtype=np.float32),
)
BELOW = 0.5  # Eye widths that one unit of the chart covers under the eye.
# Where there can be eye shadow. It fades before the brow, the nose and the temple.
WINDOW = ramp(np.hypot((ACROSS - 0.68) / 0.85, UP / np.where(UP > 0, 1.05, 0.42)), 1, 0.55)


class Eye:
    def __init__(self, portrait: Portrait, side: int) -> None:
        self._shape = portrait.pixels.shape[:2]
        upper, lower, brow = (
            portrait.points[x[side]] for x in (UPPER_LIDS, LOWER_LIDS, UNDER_BROWS)
        )
        self._origin, outwards = upper[0], upper[-1] - upper[0]
        self.width = float(np.linalg.norm(outwards))
        upwards = np.array([outwards[1], -outwards[0]]) * (1 if side else -1)
        self._axes = np.array([outwards, upwards], np.float32)
        self._lines = [self._local(line) for line in (lower, upper, brow)]

    def to_chart(self, planes: Floats) -> Floats:
        bottom, top, span = self._heights(ACROSS)
        height = np.where(UP >= 0, top + UP * span, bottom + UP * BELOW)
        places = np.dstack([ACROSS, height]) @ self._axes + self._origin - 0.5
        return _sampled(planes, places, cv2.BORDER_REPLICATE)

    def from_chart(self, chart: Floats) -> Floats:
        """Return the chart laid on the portrait, with zeros beyond it."""
        pixels = np.moveaxis(np.indices(self._shape, np.float32)[::-1], 0, -1) + 0.5
        across, height = np.moveaxis(self._local(pixels), -1, 0)
        bottom, top, span = self._heights(across)
        up = np.maximum(height - top, 0) / span + np.minimum(height - bottom, 0) / BELOW
        column = (across - ACROSS[0, 0]) / (ACROSS[0, 1] - ACROSS[0, 0])
        row = (up - UP[0, 0]) / (UP[1, 0] - UP[0, 0])
        return _sampled(chart, np.dstack([column, row]), cv2.BORDER_CONSTANT)

    def _local(self, places: Floats) -> Floats:
        local: Floats = (places - self._origin) @ self._axes.T / (self.width**2 + 1e-6)
        return local

    def _heights(self, across: Floats) -> tuple[Floats, Floats, Floats]:
        """Return the lower lid, the upper lid, and the way from that to the brow, in eye widths."""
        bottom, top, brow = (
            np.interp(across, *x[x[:, 0].argsort()].T).astype("f") for x in self._lines
        )
        return np.minimum(bottom, top), top, np.maximum(brow - top, 0.2)


def _sampled(planes: Floats, places: Floats, border: int) -> Floats:
    x, y = np.moveaxis(places.astype(np.float32), -1, 0)
    return np.asarray(cv2.remap(planes, x.copy(), y.copy(), cv2.INTER_LINEAR, None, border))
