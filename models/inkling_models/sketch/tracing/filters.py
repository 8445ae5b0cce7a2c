"""The few image operations that the steps of tracing share."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

# Bytes, [height, width] or with three colours. OpenCV's type stubs do not keep the element type.
Pixels = NDArray[Any]


def disc(diameter: int) -> Pixels:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (diameter | 1, diameter | 1))


def closed(pixels: Pixels, width: int) -> Pixels:
    """Remove what is dark and narrower than `width`. A square is far quicker than a disc."""
    square = np.ones((width | 1, width | 1), np.uint8)
    return cv2.morphologyEx(pixels, cv2.MORPH_CLOSE, square)


def strongest(colours: Pixels) -> Pixels:
    """Return each pixel's highest channel, since yellow crayon is dark only in blue."""
    red, green, blue = cv2.split(colours)
    return cv2.max(cv2.max(red, green), blue)


def resized(pixels: Pixels, zoom: float) -> Pixels:
    size = [max(round(side * zoom), 1) for side in pixels.shape[1::-1]]
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    return cv2.resize(pixels, size, interpolation=method)


def rim(pixels: Pixels) -> Pixels:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def towards_middle(shape: tuple[int, ...]) -> NDArray[np.float64]:
    """Return weights that fall from the middle to the border, since people aim at their drawing."""
    return np.outer(*(np.hanning(side + 2)[1:-1] for side in shape[:2]))
