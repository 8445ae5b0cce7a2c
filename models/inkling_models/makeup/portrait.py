"""One face at a working size, with its regions, and which of its pixels are really skin.

Colours here are `tones`: logs of sRGB. A change of light then adds the same to all of them, and
pigment that is added keeps the shading and the pores beneath it.
"""

from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from inkling_models.images import Image
from inkling_models.makeup.faces import Face, Floats

LARGEST = 420  # Pixels from brow to chin. Only the change is enlarged again.
MARGIN = 0.08
FLOOR = 12  # Added before the log, so that noise in the blacks does not count for much.
WARMER = np.array([0.707, 0, -0.707], np.float32)

# fmt: off
OVAL = [10, 338, 297, 332, 284, 251, 389, 356, 454, 323, 361, 288, 397, 365, 379, 378, 400, 377,
        152, 148, 176, 149, 150, 136, 172, 58, 132, 93, 234, 127, 162, 21, 54, 103, 67, 109]
# Lines across the mouth, from corner to corner: the top of the upper lip, down to the bottom.
LIP_LINES = (
    [61, 185, 40, 39, 37, 0, 267, 269, 270, 409, 291],
    [78, 191, 80, 81, 82, 13, 312, 311, 310, 415, 308],
    [78, 95, 88, 178, 87, 14, 317, 402, 318, 324, 308],
    [61, 146, 91, 181, 84, 17, 314, 405, 321, 375, 291],
)
# For each side, from the nose outwards.
UPPER_LIDS = ([133, 173, 157, 158, 159, 160, 161, 246, 33],
              [362, 398, 384, 385, 386, 387, 388, 466, 263])
LOWER_LIDS = ([133, 155, 154, 153, 145, 144, 163, 7, 33],
              [362, 382, 381, 380, 374, 373, 390, 249, 263])
UNDER_BROWS = ([55, 65, 52, 53, 46], [285, 295, 282, 283, 276])
OVER_BROWS = ([107, 66, 105, 63, 70], [336, 296, 334, 293, 300])
APPLES = ([50, 117, 123, 205], [280, 346, 352, 425])
# Places that are seldom under hair, a beard or makeup: the nose, and beside and above it.
BARE = [6, 197, 195, 5, 9, 151, 108, 337, 36, 266, 142, 371, 101, 330, 100, 329, 205, 425]
# fmt: on


class Frame(NamedTuple):
    """A part of the photo, in its pixels."""

    left: int
    top: int
    width: int
    height: int

    def of(self, image: Image) -> Image:
        return image[self.top : self.top + self.height, self.left : self.left + self.width]


def to_tones(pixels: ArrayLike) -> Floats:
    tones: Floats = np.log(np.asarray(pixels, np.float32) + FLOOR)
    return tones


def from_tones(tones: Floats) -> Floats:
    pixels: Floats = (np.exp(tones) - FLOOR).clip(0, 255)
    return pixels


def ramp(values: ArrayLike, zero: float, one: float) -> Floats:
    """Go smoothly from 0 to 1 as the values go from `zero` to `one`."""
    share = np.clip((np.asarray(values, np.float32) - zero) / (one - zero), 0, 1)
    smooth: Floats = share * share * (3 - 2 * share)
    return smooth


def blur(planes: NDArray[np.floating], sigma: float) -> Floats:
    planes = planes.astype(np.float32, copy=False)
    if sigma < 6:
        return np.asarray(cv2.GaussianBlur(planes, (0, 0), max(sigma, 0.3)))
    box = (int(sigma) * 2 + 1,) * 2  # Three boxes come close, at a cost that does not grow.
    return np.asarray(cv2.blur(cv2.blur(cv2.blur(planes, box), box), box))


def blur_within(planes: Floats, weights: Floats, sigma: float) -> Floats:
    """Blur, taking in only what has weight. Where nothing near has, give the overall mean."""
    near, mean = blur(weights, sigma)[..., None], average(planes, weights)
    blurred: Floats = (blur(planes * weights[..., None], sigma) + 1e-3 * mean) / (near + 1e-3)
    return blurred


def average(tones: NDArray[np.floating], weights: ArrayLike) -> Floats:
    """Return the weighted mean colour. Where nothing has weight, everything counts alike."""
    shares = np.ravel(weights).astype(np.float32) + np.float32(1e-9)
    mean: Floats = shares @ tones.reshape(-1, 3) / shares.sum()
    return mean


def lightness(tones: Floats) -> Floats:
    """The channels' mean. As a product it is far faster than along so short an axis."""
    mean: Floats = tones @ np.full(3, 1 / 3, np.float32)
    return mean


def hue(tones: Floats) -> Floats:
    """What is left of tones without their lightness."""
    left: Floats = tones - lightness(tones)[..., None]
    return left


class Portrait:
    def __init__(self, image: Image, face: Face) -> None:
        left, top, width, height = face.box
        corners = np.array([[left, top], [left + width, top + height]])
        corners += MARGIN * face.size * np.array([[-1], [1]])
        low, high = corners.round().clip([[0], [1]], np.subtract(image.shape[1::-1], [[1], [0]]))
        self.frame = Frame(*low.astype(int).tolist(), *(high - low).astype(int).tolist())
        scale = min(LARGEST / face.size, 1)
        size = np.maximum(np.rint((high - low) * scale), 1).astype(int).tolist()
        resized = cv2.resize(self.frame.of(image), size, interpolation=cv2.INTER_AREA)
        self.pixels: Image = np.ascontiguousarray(resized[..., :3])
        self.tones = to_tones(self.pixels)
        self.points = ((face.points[:, :2] - low) * scale).astype(np.float32)
        self.size = face.size * scale

    def region(self, outline: list[int], grow: float = 0, soften: float = 0.004) -> Floats:
        """Return a mask that never passes its outline, once grown. Sizes are shares of the face."""
        mask = np.zeros(self.pixels.shape[:2], np.uint8)
        cv2.fillPoly(mask, [np.rint((self.points[outline] - 0.5) * 8).astype(np.int32)], 1, shift=3)
        inside = np.asarray(cv2.distanceTransform(mask, cv2.DIST_L2, 3), np.float32)
        if grow > 0:
            inside -= cv2.distanceTransform(1 - mask, cv2.DIST_L2, 3)
        return ramp(inside + grow * self.size, 0, max(2 * soften * self.size, 1.5))

    def between(
        self, one: list[int], other: list[int], grow: float = 0, soften: float = 0.004
    ) -> Floats:
        return self.region(one + other[::-1], grow, soften)

    def spot(self, around: list[int], radius: float) -> Floats:
        rows, columns = np.indices(self.pixels.shape[:2], np.float32)
        x, y = self.points[around].mean(axis=0)
        return ramp(np.hypot(columns - x, rows - y), radius * self.size, 0)

    @cached_property
    def oval(self) -> Floats:
        return self.region(OVAL, soften=0.025)

    @cached_property
    def eyeballs(self) -> Floats:
        """With any of their whites that the mesh has left outside the lids."""
        difference = self.tones - self.complexion
        white = ramp(difference[..., 2], 0.1, 0.25) * ramp(difference @ WARMER, -0.1, -0.18)
        return np.maximum(self.around_eyes(0.004, 0.002), white * self.around_eyes(0.018, 0.002))

    @cached_property
    def brows(self) -> Floats:
        left, right = (
            self.between(*x, 0.015, 0.008) for x in zip(UNDER_BROWS, OVER_BROWS, strict=True)
        )
        return np.maximum(left, right)

    @cached_property
    def lips(self) -> tuple[Floats, Floats]:
        """The upper and the lower, less any teeth that the mesh has taken for lip."""
        top, over_teeth, under_teeth, bottom = LIP_LINES
        whole = self.between(top, bottom, 0.002, 0.006)
        opening = self.between(over_teeth, under_teeth)
        redness = self.tones[..., 0] - self.tones[..., 1]
        usual = np.average(redness, weights=whole * (1 - opening) + 1e-9)
        near_teeth = self.between(over_teeth, under_teeth, 0.02) * (
            opening.sum() > 0.06 * whole.sum()
        )
        whole *= (1 - opening) * (1 - near_teeth * ramp(redness, 0.7 * usual, 0.45 * usual))
        upper = self.between(top, over_teeth, 0.008, 0.002)
        upper *= 1 - self.between(under_teeth, bottom, 0, 0.002)
        return whole * upper, whole * (1 - upper)

    @cached_property
    def complexion(self) -> Floats:
        """The skin's own tones, from the better lit of the bare places."""
        places = (
            np.rint(self.points[BARE]).astype(int).clip(0, np.subtract(self.tones.shape[1::-1], 1))
        )
        found = blur(self.tones, 0.01 * self.size)[places[:, 1], places[:, 0]]
        order = np.argsort(found.sum(axis=1))
        return np.asarray(np.median(found[order[len(order) // 3 : -2]], axis=0), np.float32)

    def skinlike(self, tolerance: float = 1) -> Floats:
        """From 1 for skin, in light or in shade, to 0 for hair, glasses and the like."""
        off_hue, dark, strands = self._oddness
        coloured = ramp(off_hue / tolerance, 0.22, 0.1) * ramp(dark / tolerance**0.5, -1.3, -0.85)
        return coloured * ramp(strands, 0.17, 0.07)

    @cached_property
    def _oddness(self) -> tuple[Floats, Floats, Floats]:
        difference = blur(self.tones, 0.003 * self.size) - self.complexion
        dark = lightness(difference)
        # Skin turns warmer in shade, so the darker it is, the warmer it may be.
        warmth = (difference @ WARMER).clip(0, -0.6 * np.minimum(dark, 0))
        unexplained = hue(difference) - warmth[..., None] * WARMER
        off_hue = np.sqrt(np.einsum("ijk,ijk->ij", unexplained, unexplained))
        reach = 2 * max(round(0.025 * self.size), 1) + 1
        smooth = to_tones(cv2.medianBlur(self.pixels, reach))
        strands = blur(lightness(np.abs(self.tones - smooth)), 0.004 * self.size)
        return off_hue + 0.08 * np.minimum(dark, 0), dark, strands

    def around_eyes(self, grow: float, soften: float) -> Floats:
        sides = zip(UPPER_LIDS, LOWER_LIDS, strict=True)
        left, right = (self.between(*lids, grow, soften) for lids in sides)
        return np.maximum(left, right)

    @cached_property
    def skin(self) -> Floats:
        """Where foundation goes."""
        mouth = self.between(LIP_LINES[0], LIP_LINES[-1], 0.02, 0.008)
        features = np.maximum.reduce([self.eyeballs, self.brows, mouth])
        # Hair that is the colour of skin still differs from it in being full of lines.
        roughness = lightness(np.abs(self.tones - blur(self.tones, 0.006 * self.size)))
        smooth = ramp(blur(roughness, 0.015 * self.size), 0.06, 0.035)
        skin: Floats = self.oval * (1 - features) * self.skinlike() * smooth
        return skin

    @cached_property
    def light(self) -> Floats:
        """The bare skin's tones as they slowly change across the face."""
        return blur_within(self.tones, self.skin, 0.09 * self.size)

    @cached_property
    def shade(self) -> Floats:
        """How much less light each place gets than its match on the other side of the face."""
        light = lightness(self.light)
        left, right = (self.points[each].mean(axis=0) for each in APPLES)
        normal = (right - left) / (np.linalg.norm(right - left) + 1e-6)
        flip = np.eye(2) - 2 * np.outer(normal, normal)
        mirror = np.column_stack([flip, normal * ((left + right) @ normal)])
        other = cv2.warpAffine(light, mirror, light.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        less: Floats = np.minimum(light - other, 0)[..., None]
        return less
