"""From a sheet as it was photographed to its ink alone, on clean white."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from skimage.morphology import reconstruction

from inkling_models.sketch.tracing import colouring, marks, ruling
from inkling_models.sketch.tracing.filters import Pixels, closed, disc, resized, strongest
from inkling_models.sketch.tracing.sheet import Sheet

WIDEST_PEN = 0.022  # Of the sheet. Anything wider is a shadow, unless it is dark and enclosed.
FILL = 0.5  # How much darker than the paper around it an area must be to have been filled in.
PALE = 40  # Levels of colour that printed ruling may have.


class Cleaned(NamedTuple):
    drawing: Pixels  # RGB.
    roughness: float  # How far the usual pixel is below its surroundings, in levels.
    to_sheet: NDArray[np.floating]  # A homography.


def is_ruled(drawing: Pixels) -> bool:
    """Say whether a drawing on white has printed lines, as a clean scan or a notes app's has."""
    darkness = strongest(255 - drawing)
    # A file is often cropped to its drawing, so here ruling must come nearer to the edges.
    printed = ruling.printed(darkness, np.ones(darkness.shape, bool), faintest=8, span=0.94)
    return min(darkness.shape) > 200 and printed is not None


def cleaned(sheet: Sheet) -> Cleaned:
    """Return the sheet without its light, grain and ruling."""
    pixels = cv2.GaussianBlur(sheet.pixels, (3, 3), 0.7)
    size = pixels.shape[1::-1]
    inside = cv2.resize(sheet.inside.view(np.uint8), size, interpolation=cv2.INTER_NEAREST)
    light = _light(pixels)
    # Deep shade multiplies the sensor's noise along with the ink, so the gain has a limit.
    colours: Pixels = cv2.divide(cv2.subtract(light, pixels), np.maximum(light, 70), scale=255)
    darkness, roughness, noise = _above_grain(strongest(colours), inside)
    greys, _, grey_noise = _above_grain(255 - strongest(255 - colours), inside)
    darkness = colouring.flattened(darkness, greys, pixels) * inside
    turn = np.eye(3)
    if ruled := _ruling(darkness, inside, 2 * noise + 2):
        printed, turn = ruled
        # Most ruling is a pale colour, and pencil is grey. Strong colours are still ink.
        noise = grey_noise
        darkness, greys, inside = (_turned(x, turn, printed) for x in (darkness, greys, inside))
        on_ruling = (printed > 0) & (darkness >= 0.6 * printed)
        grey_share = np.median(greys[on_ruling] / darkness[on_ruling]) if on_ruling.any() else 1
        coloured = np.maximum(_without(darkness, printed, 1.15), PALE) - PALE
        darkness = np.maximum(_without(greys, printed, 1.15 * grey_share + 0.1), coloured)
    kept = marks.of_drawing(darkness, inside > 0, noise, sheet.whole)
    drawing = cv2.cvtColor(255 - darkness * kept, cv2.COLOR_GRAY2RGB)
    return Cleaned(drawing, roughness, np.linalg.inv(turn))


def _light(pixels: Pixels) -> Pixels:
    """Return what the sheet would look like with nothing drawn on it."""
    light = closed(pixels, int(WIDEST_PEN * max(pixels.shape)))
    small = resized(light, 96 / max(light.shape))
    darkest = small.max(axis=2)
    flooded = np.pad(np.full_like(darkest[1:-1, 1:-1], 255), 1)
    around = reconstruction(np.maximum(flooded, darkest), darkest, "erosion")
    if not (filled := darkest < (1 - FILL) * around).any():
        return light
    filled = cv2.dilate(filled.view(np.uint8), disc(7))
    size = light.shape[1::-1]
    painted = cv2.resize(cv2.inpaint(small, filled, 2, cv2.INPAINT_TELEA), size)
    where = cv2.resize(filled, size, interpolation=cv2.INTER_NEAREST)
    return cv2.copyTo(painted, where, light)


def _above_grain(darkness: Pixels, inside: Pixels) -> tuple[Pixels, float, float]:
    """Return the darkness less that of bare paper, then that, and how much it varies."""
    low, middle = np.percentile(darkness[::4, ::4][inside[::4, ::4] > 0], (16, 50)).tolist()
    # Shade is grainier. The limit keeps a filled area from being taken for grain.
    local = np.minimum(cv2.medianBlur(darkness[::8, ::8].copy(), 21), int(2 * middle) + 2)
    grain = cv2.resize(local, darkness.shape[::-1])
    return cv2.multiply(cv2.subtract(darkness, grain), inside), middle, max(middle - low, 1)


def _ruling(
    darkness: Pixels, inside: Pixels, faintest: float
) -> tuple[Pixels, NDArray[np.float64]] | None:
    """Return the ruling on the sheet when it is turned level, and that turn."""
    if (degrees := ruling.slope(darkness, faintest)) is None:
        return None
    turn, size = _levelling(darkness.shape, degrees)
    level, level_inside = (cv2.warpAffine(x, turn[:2], size) for x in (darkness, inside))
    printed = ruling.printed(level, level_inside > 0, faintest)
    return None if printed is None else (printed, turn)


def _turned(pixels: Pixels, turn: NDArray[np.float64], like: Pixels) -> Pixels:
    return cv2.warpAffine(pixels, turn[:2], like.shape[::-1])


def _without(darkness: Pixels, printed: Pixels, weight: float) -> Pixels:
    rest = cv2.addWeighted(darkness, 1, printed, -weight, 0)
    # A faint line that crosses the ruling has lost a few pixels to it.
    mended = cv2.min(cv2.morphologyEx(rest, cv2.MORPH_CLOSE, disc(11)), darkness)
    return cv2.copyTo(mended, printed, rest)


def _levelling(shape: tuple[int, ...], degrees: float) -> tuple[NDArray[np.float64], list[int]]:
    """Return the turn, and the size that holds all of the turned sheet."""
    size = np.array(shape[::-1])
    turn = cv2.getRotationMatrix2D((size / 2).tolist(), degrees, 1)
    grown = np.abs(turn[:, :2]) @ size
    turn[:, 2] += (grown - size) / 2
    return np.vstack([turn, (0, 0, 1)]), grown.astype(int).tolist()
