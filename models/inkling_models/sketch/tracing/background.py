"""What a drawing is on: nothing, a dark board, or one flat colour."""

from typing import Any

import cv2
import numpy as np

from inkling_models import images
from inkling_models.sketch.tracing.filters import Pixels, resized, rim, strongest, towards_middle

SAME = 4  # Levels within which a background is one colour.
WHITE = 254  # No photographed paper is this light.
CLEAR_LINE = 25  # Levels from its surroundings.
LIGHTEST_BOARD = 170
PALE = 200  # Ink this light would not show on white.


def opaque(image: images.Image) -> Pixels:
    """Lay the picture on white, or on black if it was drawn for a dark page."""
    colours: Pixels = cv2.cvtColor(image, cv2.COLOR_RGBA2RGB)
    if not images.has_alpha(image):
        return colours
    alpha = image[..., 3]
    solid = strongest(255 - colours)[alpha > alpha.max() / 2]
    pale_lines = 0 < solid.size < alpha.size / 2 and (solid > 255 - PALE).mean() < 0.002
    page = np.full_like(colours, 0 if pale_lines else 255)
    weights = alpha * np.float32(1 / 255)
    return cv2.blendLinear(colours, page, weights, 1 - weights)


def dark_on_light(pixels: Pixels) -> Pixels:
    """Turn chalk on a board into pen on paper."""
    return 255 - pixels if _has_light_lines(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)) else pixels


def _has_light_lines(grey: Pixels) -> bool:
    shade = np.median(rim(grey))
    same = (np.abs(grey[::4, ::4] - shade) <= SAME).mean()
    if same > (0.3 if shade >= WHITE else 0.75):  # A file, however thick its lines.
        return bool(grey.max() - shade > shade - grey.min())
    # Otherwise lines are what is narrow, and so what a median removes.
    small = resized(grey, min(400 / max(grey.shape), 1))
    around: Pixels = cv2.medianBlur(small, max(max(small.shape) // 8 | 1, 3))
    # The median is no guide where the surroundings change: at the sheet's edge, or a shadow's.
    steady = cv2.morphologyEx(around, cv2.MORPH_GRADIENT, np.ones((25, 25), np.uint8)) < 30
    lighter, weights = (small.astype(np.float32) - around) * steady, towards_middle(small.shape)
    shade = np.average(around, weights=weights)
    evidence = np.average(lighter * (np.abs(lighter) > CLEAR_LINE), weights=weights)
    if abs(evidence) < 0.02:  # With no lines to go by, a board is darker than what is around it.
        return bool(shade < min(0.9 * rim(around).mean(), 120) or shade < 70)
    return bool(evidence > 0 and shade < LIGHTEST_BOARD)


def taken_off(pixels: Pixels) -> Pixels | None:
    """Return the drawing on white if its background is one colour, as a file's is."""
    colour: Any = (*np.median(rim(pixels), axis=0).tolist(), 0)
    step = max(max(pixels.shape) // 300, 1)
    sample = np.ascontiguousarray(pixels[::step, ::step])
    same = (strongest(cv2.absdiff(sample, colour)) <= SAME).mean()
    lighter = (sample.mean(axis=2) > np.mean(colour[:3]) + 3 * SAME).mean()
    white = min(colour[:3]) >= WHITE
    framed = (rim(sample).mean(axis=1) < 0.6 * np.mean(colour[:3])).mean() > 0.2  # By a scanner.
    if same < (0.12 if white else 0.6) or lighter > 0.05 or (framed and not white):
        return None
    return cv2.bitwise_not(cv2.absdiff(pixels, colour))
