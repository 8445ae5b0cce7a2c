"""Which pixels of a drawing on clean white are lines. A filled area counts by its edge."""

import cv2
import numpy as np
from numpy.typing import NDArray
from skimage.morphology import skeletonize

from inkling_models.sketch.tracing.filters import Pixels, closed, disc, strongest
from inkling_models.sketch.tracing.skeleton import Mask

# Ink is a filled area, and no line, past a width that is three of the drawing's usual lines, and
# within these shares of the drawing's size.
WIDEST_LINE = (0.035, 0.115)
FAINTEST = 0.16  # Of the strongest ink.
FAINTEST_NEIGHBOUR = 0.3  # Of the darkest ink nearby.
EDGE = 60  # The least change of colour, in levels, that is an edge between filled areas.


def find(drawing: Pixels) -> tuple[Mask, float]:
    """Return the lines, and the share of the picture that is shaded as a photo is.

    `drawing` is RGB, with a white margin.
    """
    darkness = strongest(255 - drawing)
    floor = FAINTEST * float(np.percentile(darkness[darkness >= darkness.max() / 8], 90))
    width = _usual_width(darkness > np.maximum(0.6 * _darkest_within(darkness, 9), floor))
    least, most = np.multiply(WIDEST_LINE, max(darkness.shape))
    fills = closed(drawing, int(np.clip(3 * width, least, most)))
    lines = _ridges(strongest(cv2.subtract(fills, drawing)), floor, width)
    filled = strongest(255 - fills) > 2 * floor
    shading = 0.0
    if filled.any():
        change = strongest(cv2.morphologyEx(drawing, cv2.MORPH_GRADIENT, disc(3)))
        shading = float((filled & (change > 2) & (change < EDGE / 2)).mean())
        edges = cv2.Canny(cv2.GaussianBlur(fills, (0, 0), 1), EDGE, 2 * EDGE, L2gradient=True)
        lines |= cv2.dilate(edges, disc(4)) > 0
    return _without_pinholes(lines, min(width, least / 2)), shading


def _darkest_within(darkness: Pixels, reach: int) -> NDArray[np.float32]:
    return cv2.dilate(darkness, np.ones((reach | 1, reach | 1), np.uint8)).astype(np.float32)


def _ridges(darkness: Pixels, floor: float, width: float) -> Mask:
    """Keep what is darker than its two sides, so that lines which blur together come apart."""
    nearby = _darkest_within(darkness, int(width) + 4)
    sides = cv2.GaussianBlur(darkness.astype(np.float32), (0, 0), 0.35 * (int(width) + 2))
    ridge = (darkness > sides) | (darkness > 0.9 * nearby)  # A wide line is flat in its middle.
    ridges: Mask = ridge & (darkness > np.maximum(FAINTEST_NEIGHBOUR * nearby, floor))
    return ridges


def _usual_width(mask: Mask) -> float:
    depths: Pixels = cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 3)
    return 2 * float(np.median(depths[skeletonize(mask)])) if mask.any() else 1.0


def _without_pinholes(mask: Mask, width: float) -> Mask:
    """Chalk and crayon miss the paper's pits, and thinning would draw a ring around each."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats((~mask).view(np.uint8), connectivity=4)
    small: NDArray[np.bool_] = stats[:, cv2.CC_STAT_AREA] < max(width * width / 2, 6)
    return mask | small.take(np.asarray(labels, np.int32))
