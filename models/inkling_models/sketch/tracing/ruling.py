"""Take the printed lines off ruled or squared paper."""

import math

import cv2
import numpy as np

from inkling_models.sketch.tracing.filters import Pixels, resized
from inkling_models.sketch.tracing.skeleton import Mask

FEWEST = 6  # Lines that must cross the sheet for it to count as ruled.
SPAN = 0.75  # Of the sheet, for a line to cross it.
RUN = 0.035  # Of the sheet: the length over which a printed line is straight.
DARKEST = 170  # Black lines from edge to edge are a closely cropped drawing of a fence.


def slope(darkness: Pixels, faintest: float) -> float | None:
    """Return the degrees, within 45, by which many long straight lines slope, if there are any."""
    zoom = min(400 / max(darkness.shape), 1)
    marks = resized((darkness > faintest).view(np.uint8) * np.uint8(255), zoom) > 60
    if marks.mean() > 0.5:
        return None
    found = cv2.HoughLines(marks.view(np.uint8), 1, math.pi / 180, int(0.3 * min(marks.shape)))
    if found is None or len(found) < FEWEST:
        return None
    angles = (np.degrees(found.reshape(-1, 2)[:24, 1]) + 45) % 90 - 45
    return float(np.sort(angles)[len(angles) // 2])


def printed(darkness: Pixels, inside: Mask, faintest: float, span: float = SPAN) -> Pixels | None:
    """Return the darkness that is due to level or upright ruling, if there is any."""
    across, count = _level_lines(darkness, inside, faintest, span)
    down, more = _level_lines(cv2.transpose(darkness), inside.T, faintest, span)
    return cv2.add(across, cv2.transpose(down)) if max(count, more) >= FEWEST else None


def _level_lines(
    darkness: Pixels, inside: Mask, faintest: float, span: float
) -> tuple[Pixels, int]:
    run = np.ones((1, int(RUN * max(darkness.shape)) | 1), np.uint8)
    # Thickened, so that a line which the page's curve or the camera has tipped still fits the run.
    thick = cv2.dilate(cv2.blur(darkness, (9, 1)), np.ones((3, 1), np.uint8))
    level = cv2.morphologyEx(thick, cv2.MORPH_OPEN, run)
    bridge = np.ones((1, 3 * run.size), np.uint8)
    marks = cv2.morphologyEx((level > 0.7 * faintest).view(np.uint8), cv2.MORPH_CLOSE, bridge)
    _, labels, stats, centres = cv2.connectedComponentsWithStats(marks)
    chords = inside.sum(axis=1)[np.nan_to_num(centres[:, 1]).astype(int)]
    crossing = stats[:, cv2.CC_STAT_WIDTH] > np.maximum(span * chords, 3 * run.size)
    ruled, count = np.zeros_like(darkness), 0
    for number in np.flatnonzero(crossing[1:]) + 1:
        left, top, width, height, _ = stats[number]
        box = np.s_[top : top + height, left : left + width]
        line = level[box] * (labels[box] == number)
        # Where a pen has run along the line, only the line's usual darkness is printed.
        usual = np.median(line.max(axis=0))
        if 0.9 * faintest < usual < DARKEST:
            ruled[box] = np.maximum(ruled[box], np.minimum(line, min(1.25 * usual, 255)))
            # A stroke along the ruling can join several lines into one mark.
            count += int(np.median((np.diff(line > 0, axis=0, prepend=False) & (line > 0)).sum(0)))
    return ruled, count
