"""From a picture of a line drawing to its strokes.

A file's background is one colour, and only needs taking off. A photo has a table, light and
ruling to be removed first. From there both are lines on white, which are thinned into strokes.
"""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from inkling_models import images
from inkling_models.errors import InputError
from inkling_models.sketch.ink import LIFT, Ink, join, split
from inkling_models.sketch.simplify import bounds, extent, length, thin
from inkling_models.sketch.tracing import background, lines, paper, sheet, skeleton
from inkling_models.sketch.tracing.filters import Pixels, resized, strongest

PHOTO_SIDE = 1200  # A larger picture is brought down to this.
SIDE = 400  # The drawing itself is traced at this size.
MARGIN = 26
TOLERANCE = 0.5  # Pixels at SIDE.
MAX_POINTS = 4000
MAX_STROKES = 700
FAINTEST = 12  # Levels. With no darker mark, the sheet is blank.
# Beyond these, a picture is of something else.
MOST_SHORT_STROKES = 150  # With hardly a long one among them, they are print or texture.
LEAST_PAPER = 0.5  # Of a photo in which no whole sheet is seen.
MOST_ROUGHNESS = 16
FEW_PATCHES, MOST_PATCHES = 0.055, 0.35  # Between these, it may be a drawing that is coloured in.
MOST_SHADING = 0.2  # Of a file's drawing.


class NotADrawingError(InputError):
    def __init__(self) -> None:
        advice = "try one on plain paper, in full view"
        super().__init__(f"this does not look like a line drawing; {advice}", "notADrawing")


def trace(image: ArrayLike) -> Ink:
    """Return the strokes in the image's pixels. A slanted sheet's are straightened in place."""
    image = images.as_image(image)
    pixels = background.dark_on_light(background.opaque(_reduced(image)))
    drawing = background.taken_off(pixels)
    if drawing is not None and not paper.is_ruled(drawing):
        ink = _strokes(drawing, MOST_SHADING)
    else:
        ink = _from_photo(pixels)
    size = np.array(image.shape[1::-1])
    ink[:, :LIFT] = np.clip((ink[:, :LIFT] + 0.5) * size / pixels.shape[1::-1], 0, size).round(2)
    return ink


def _reduced(image: images.Image) -> Pixels:
    """Halving is several times quicker than averaging by any other factor."""
    small: Pixels = image
    while max(small.shape) >= 2 * PHOTO_SIDE and min(small.shape[:2]) > 1:
        height, width = small.shape[0] // 2, small.shape[1] // 2
        small = cv2.resize(
            small[: 2 * height, : 2 * width], (width, height), None, 0, 0, cv2.INTER_AREA
        )
    if images.has_alpha(small):
        return images.shrunk(image, PHOTO_SIDE)  # It weighs colours by their alpha.
    zoom = min(PHOTO_SIDE / max(small.shape[:2]), 1)
    return cv2.resize(small, [max(round(side * zoom), 1) for side in small.shape[1::-1]])


def _from_photo(pixels: Pixels) -> Ink:
    if min(pixels.shape[:2]) < max(32, max(pixels.shape) / 12):
        raise NotADrawingError
    found = sheet.find(pixels)
    if found.share < LEAST_PAPER:
        raise NotADrawingError
    patchy, patchy_margin = sheet.patchiness(found)
    if patchy > MOST_PATCHES or min(patchy, patchy_margin) > 2 * FEW_PATCHES:
        raise NotADrawingError
    clean = paper.cleaned(found)
    if clean.roughness > MOST_ROUGHNESS:
        raise NotADrawingError
    ink = _strokes(clean.drawing, 1)
    if patchy > FEW_PATCHES and not _has_long_lines(ink, 0.5):
        raise NotADrawingError
    return _placed(ink, found.to_photo @ clean.to_sheet, pixels.shape[1::-1]) if len(ink) else ink


def _has_long_lines(ink: Ink, share: float) -> bool:
    lengths = np.array([length(stroke) for stroke in split(ink)])
    return bool(len(ink) and lengths[lengths > 0.15 * extent(ink)].sum() > share * lengths.sum())


def _strokes(drawing: Pixels, most_shading: float) -> Ink:
    darkness = strongest(255 - drawing)
    if darkness.max() < FAINTEST:
        return np.empty((0, 3))
    left, top, width, height = cv2.boundingRect((darkness > darkness.max() / 6).view(np.uint8))
    cropped = _framed(drawing, 2)[top : top + height + 4, left : left + width + 4]
    scaled = resized(cropped, SIDE / max(cropped.shape))
    mask, shading = lines.find(_framed(scaled, MARGIN))
    if shading > most_shading or cv2.connectedComponents(mask.view(np.uint8))[0] > MAX_STROKES:
        raise NotADrawingError
    ink = skeleton.strokes(mask)
    count = ink[:, LIFT].sum()
    if count > MAX_STROKES or (count > MOST_SHORT_STROKES and not _has_long_lines(ink, 0.1)):
        raise NotADrawingError
    if not len(ink):
        return ink
    ink = thin(_without_dust(ink), TOLERANCE, MAX_POINTS)
    zoom = np.divide(scaled.shape[1::-1], cropped.shape[1::-1])
    ink[:, :LIFT] = (ink[:, :LIFT] - MARGIN + 0.5) / zoom - 0.5 + (left - 2, top - 2)
    return ink


def _framed(pixels: Pixels, width: int) -> Pixels:
    sides = (width,) * 4
    return cv2.copyMakeBorder(pixels, *sides, cv2.BORDER_CONSTANT, value=(255,) * 3)


def _without_dust(ink: Ink) -> Ink:
    """Drop a speck or two far from the rest. Many dots are meant, as in a drawing of rain."""
    strokes = split(ink)
    if not (large := [stroke for stroke in strokes if extent(stroke) > 0.02 * SIDE]):
        return ink
    left, top, width, height = bounds(np.concatenate(large))
    reach = np.array([width, height]) / 2 + 0.25 * max(width, height)
    middle = (left + width / 2, top + height / 2)
    near = [stroke for stroke in strokes if (np.abs(stroke[0, :LIFT] - middle) < reach).all()]
    return join(near) if len(strokes) - len(near) <= 3 else ink


def _placed(ink: Ink, to_photo: NDArray[np.floating], size: tuple[int, ...]) -> Ink:
    """Put the drawing where the photo has it, at the same size, but without the photo's slant."""
    points = ink[:, :LIFT]
    seen = cv2.perspectiveTransform(points[None].copy(), to_photo)[0]
    spread = np.linalg.norm(points.std(axis=0)) or 1
    room = np.min(np.divide(size, np.ptp(points, axis=0) + 1))
    moved = (points - points.mean(axis=0)) * min(np.linalg.norm(seen.std(axis=0)) / spread, room)
    centre = np.clip(seen.mean(axis=0), -moved.min(axis=0), size - moved.max(axis=0) - 1)
    return np.column_stack([moved + centre, ink[:, LIFT]])
