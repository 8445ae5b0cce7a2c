"""Areas of a photographed sheet that have a colour of their own: crayon, paint, or a hand."""

import cv2
import numpy as np

from inkling_models.sketch.tracing.filters import Pixels, disc, resized, rim, strongest
from inkling_models.sketch.tracing.sheet import LOGARITHM

SIDE = 200  # They are looked for at this size, where a line is too thin to count.
TINT = 26  # Levels of LOGARITHM from the paper's balance of colours. Shade changes it less.
OUTLINE = 60  # The least darkness of a pen's line through a coloured area.
FILL = 150


def flattened(darkness: Pixels, greys: Pixels, photo: Pixels) -> Pixels:
    """Replace each area's texture by the dark lines in it, or if it has none, by an even fill.

    `greys` is the darkness that all three channels share, of which bright colours have little.
    """
    logs = LOGARITHM[resized(photo, SIDE / max(photo.shape))].astype(np.float32)
    tints = logs - logs.mean(axis=2, keepdims=True)
    paper = np.median(tints[::4, ::4], axis=(0, 1))
    tinted = (strongest(np.abs(tints - paper)) > TINT).view(np.uint8)
    areas = cv2.morphologyEx(cv2.medianBlur(tinted, 5), cv2.MORPH_OPEN, disc(7))
    if not areas.any():
        return darkness
    areas = cv2.morphologyEx(areas, cv2.MORPH_CLOSE, disc(9))  # Crayon leaves streaks of paper.
    count, numbered = cv2.connectedComponents(cv2.dilate(areas, disc(5)))
    labels = np.asarray(numbered, np.int32)
    outside = np.isin(np.arange(count), rim(labels))  # A hand or the sky, coming in from the edge.
    dark = (greys > OUTLINE).view(np.uint8) * np.uint8(255)
    inked = cv2.resize(dark, areas.shape[::-1], interpolation=cv2.INTER_AREA) > 20
    bare = np.bincount(labels[inked], minlength=count) < 2 * np.sqrt(np.bincount(labels.ravel()))

    def enlarged(small: Pixels) -> Pixels:
        return cv2.resize(small.astype(np.uint8), darkness.shape[::-1])

    lines = cv2.subtract(
        greys, enlarged(np.where(outside, 1.5 * OUTLINE, OUTLINE / 2).take(labels))
    )
    filled = enlarged(255 * ((bare & ~outside).take(labels) & (areas > 0))) > 127
    return cv2.copyTo(
        np.maximum(lines, filled * np.uint8(FILL)), enlarged(labels > 0), darkness.copy()
    )
