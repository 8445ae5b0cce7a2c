"""Augmented channels: images that bring in a pixel's surroundings, yet shift with the light.

Each is non-negative, and scaling a colour channel scales it alike. Masked pixels are zero.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inkling_models.balance.chroma import Bins, Floats, histograms
from inkling_models.compiled import compiled

SIDE = 48  # The longer side of the thumbnail that the models see.
LAYERS = 10


class Augmented(NamedTuple):
    sharpened: Floats
    blurred: Floats  # By a 4-norm, which leans to the brightest neighbour.
    deviation: Floats  # The local standard deviation.
    edges: Floats  # The mean difference from the neighbours, as FFCC has it.


def augment(image: Floats) -> Augmented:
    return Augmented(*_surroundings(image * (image.min(axis=2, keepdims=True) > 0)))


@compiled
def _surroundings(image: Floats) -> Floats:
    height, width = image.shape[0], image.shape[1]
    result = np.zeros((4, height, width, 3))
    for y in range(height):
        for x in range(width):
            for channel in range(3 if image[y, x, 1] else 0):
                own = image[y, x, channel]
                count = total = squares = fourths = differences = 0.0
                for near_y in range(max(y - 1, 0), min(y + 2, height)):
                    for near_x in range(max(x - 1, 0), min(x + 2, width)):
                        value = image[near_y, near_x, channel]
                        if value:
                            count, total, squares = count + 1, total + value, squares + value**2
                            fourths, differences = (
                                fourths + value**4,
                                differences + abs(value - own),
                            )
                mean = total / count
                result[0, y, x, channel] = max(2 * own - mean, 0.0)
                result[1, y, x, channel] = np.sqrt(np.sqrt(fourths / count))
                result[2, y, x, channel] = np.sqrt(max(squares / count - mean**2, 0.0))
                result[3, y, x, channel] = differences / count
    return result


def layers(image: Floats, bins: Bins) -> NDArray[np.float32]:
    """Return what our models filter: [LAYERS, count, count].

    Beyond CCC's channels, the image is counted several times over, by brightness and by how far
    from the top: a highlight says more about the light than a shadow does, and a sky misleads.
    """
    image = image / max(image.max(), 1e-30)
    sharpened, blurred, deviation, edges = augment(image)
    bright = image[..., 1] / max(image[..., 1].max(), 1e-30)
    down = np.linspace(0, 1, len(image))[:, None]
    strength = edges[..., 1] / max(edges[..., 1].max(), 1e-30)
    weighted = (
        (image, [bright**0, bright, bright**6, bright * down**3]),
        (sharpened, [bright**2]),
        (blurred, [blurred[..., 1] ** 3]),
        (deviation, [strength**0.5]),
        (edges, [strength**0, strength, strength**3]),
    )
    return np.concatenate([histograms(each, np.array(weights), bins) for each, weights in weighted])


@compiled
def thumbnail(image: Floats) -> Floats:
    """Average down to SIDE, leaving out pixels that have a channel at zero."""
    height, width = image.shape[0], image.shape[1]
    scale = max(max(height, width) / SIDE, 1.0)
    rows, columns = max(round(height / scale), 1), max(round(width / scale), 1)
    small, counts = np.zeros((rows, columns, 3)), np.zeros((rows, columns))
    for y in range(height):
        for x in range(width):
            if min(image[y, x, 0], image[y, x, 1], image[y, x, 2]) > 0:
                row, column = y * rows // height, x * columns // width
                counts[row, column] += 1
                for channel in range(3):
                    change = image[y, x, channel] - small[row, column, channel]
                    small[row, column, channel] += change / counts[row, column]
    return small
