"""Which marks on a sheet are the drawing, and which are its edge, its holes or dust."""

import cv2
import numpy as np

from inkling_models.sketch.tracing.filters import Pixels, disc
from inkling_models.sketch.tracing.skeleton import Mask

# In levels of darkness.
FAINTEST_INK = 18
DARKEST_EDGE = 50
STRONG = 0.45  # Of the usual ink. Each mark must be this dark somewhere.


def of_drawing(darkness: Pixels, inside: Mask, noise: float, whole: bool) -> Mask:
    """Return the marks that belong to the drawing. One stray speck would shrink all the rest.

    `whole` says that the sheet's edges were found and cut off.
    """
    side, floor = max(darkness.shape), max(4 * noise, FAINTEST_INK / 2)
    inked = darkness[darkness > max(1.5 * floor, FAINTEST_INK)]
    if len(inked) < side / 20:
        return np.zeros(darkness.shape, bool)
    usual = float(np.percentile(inked, 80))
    faint = darkness > max(floor, 0.22 * usual)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(faint.view(np.uint8))
    numbers = labels[faint]
    strong = np.bincount(numbers, darkness[faint] > max(1.5 * floor, STRONG * usual), count)
    # The sheet's own edge, punched holes, a spiral binding and the fingers that hold it.
    margin = np.ones((int(0.08 * side) | 1,) * 2, np.uint8)
    core = cv2.erode(inside.view(np.uint8), margin, borderValue=(0,)) > 0
    central = np.bincount(numbers, core[faint], count) > 0.2 * stats[:, cv2.CC_STAT_AREA]
    real = strong >= 3
    if not whole:
        for number in np.flatnonzero(stats[1:, 2:4].max(axis=1) > 0.2 * side) + 1:
            real[number] &= not _is_an_edge(labels == number, darkness)
    boxes = np.hstack([stats[:, :2], stats[:, :2] + stats[:, 2:4]])
    sizes = stats[:, 2:4].max(axis=1) * (real & central)
    # A small mark far from the middle is a punched hole, unless a drawing is near it.
    off_centre = np.abs((boxes[:, :2] + boxes[:, 2:]) / darkness.shape[::-1] - 1).max(axis=1)
    sizes *= sizes >= np.where(off_centre > 0.75, 0.05, 0.025) * side
    if not sizes.any():
        return np.zeros(darkness.shape, bool)
    kept = sizes >= 0.2 * sizes.max()
    for _ in range(3):  # Each pass takes in what is near: rays, whiskers, drops of rain.
        low, high = boxes[kept, :2].min(axis=0), boxes[kept, 2:].max(axis=0)
        gaps = np.maximum(low - boxes[:, 2:], boxes[:, :2] - high).max(axis=1)
        kept |= real & central & (gaps < np.minimum(0.3 * (high - low).max(), 4 * sizes))
    return cv2.dilate(kept[labels].view(np.uint8), disc(3)) > 0


def _is_an_edge(mark: Mask, darkness: Pixels) -> bool:
    """A white sheet on a white table shows only as a faint line, straighter than any hand's."""
    if np.median(darkness[mark]) > DARKEST_EDGE:
        return False
    slack = max(mark.shape) // 200 + 1
    outline = cv2.approxPolyDP(cv2.convexHull(cv2.findNonZero(mark.view(np.uint8))), slack, True)
    along = cv2.polylines(np.zeros_like(darkness), [outline], True, (1,), 4 * slack)
    return len(outline) <= 6 and bool(along[mark].mean() > 0.9)
