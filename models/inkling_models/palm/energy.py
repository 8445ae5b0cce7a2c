"""PCEM, the fixed filters that turn a palm into its crease energy. Sizes are half the paper's."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from inkling_models import images
from inkling_models.errors import InputError
from inkling_models.palm.creases import SIDE, Plane

DIRECTIONS = 6
REACH = 15  # Pixels along each line.
BLUR = 2.5
CREASE_SHARE = 0.1
SMALLEST = 32


def line_kernels(size: int) -> NDArray[np.float32]:
    """Gaussian-MFRAT, [DIRECTIONS, size, size]: lines that end at two sigma, and sum to 1."""
    reach = size // 2
    steps = np.arange(-reach, reach + 1)
    kernels = np.zeros((DIRECTIONS, size, size), np.float32)
    for kernel, angle in zip(kernels, np.arange(DIRECTIONS) * np.pi / DIRECTIONS, strict=True):
        rows, columns = np.rint(np.outer([np.sin(angle), np.cos(angle)], steps)).astype(int) + reach
        np.add.at(kernel, (rows, columns), np.exp(-2 * (steps / reach) ** 2))
    normalised: NDArray[np.float32] = kernels / kernels.sum(axis=(1, 2), keepdims=True)
    return normalised


KERNELS = line_kernels(REACH)


def crop(pixels: ArrayLike) -> NDArray[np.uint8]:
    """Return the middle square of a grey or colour picture, as grey [SIDE, SIDE]."""
    array = np.asarray(pixels)
    image = images.as_image(np.dstack([array] * 3) if array.ndim == 2 else array)
    height, width = image.shape[:2]
    side = min(height, width)
    if side < SMALLEST:
        raise InputError(
            "a palm crop must be at least {least} pixels each way", "tinyPalm", least=SMALLEST
        )
    square = image[(height - side) // 2 :, (width - side) // 2 :][:side, :side]
    grey = cv2.cvtColor(square, cv2.COLOR_RGBA2GRAY)
    smoothly = cv2.INTER_AREA if side > SIDE else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(grey, (SIDE, SIDE), interpolation=smoothly))


def extract(palm: NDArray[np.uint8]) -> Plane:
    """Return -1 on the tenth of the palm that is most like a dark line, and 1 elsewhere."""
    grey = palm.astype(np.float32)
    darkness = cv2.GaussianBlur(grey, (REACH, REACH), BLUR) - grey
    response = np.max([cv2.filter2D(darkness, -1, kernel) for kernel in KERNELS], axis=0)
    # The floor keeps rounding errors on a blank picture from passing for creases.
    least = max(np.quantile(response, 1 - CREASE_SHARE), 0.01)
    return np.where(response > least, np.float32(-1), np.float32(1))
