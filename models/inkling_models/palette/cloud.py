"""Reduce a picture of any size to a small, weighted cloud of its colours."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inkling_models.compiled import compiled
from inkling_models.errors import InputError
from inkling_models.images import Image
from inkling_models.palette.colour import Floats

SIDE = 256  # The size at which the paper's energy is measured.
SAMPLES = 3  # Each way, in each pixel of that size: enough to average out a sensor's noise.
OPAQUE = 128
CELL_WIDTHS = (4, 6, 8, 10, 13, 16, 20, 26, 32, 43, 64)

Bytes = NDArray[np.uint8]


class Cloud(NamedTuple):
    colours: Floats  # [count, 3]
    shares: Floats  # [count], adding up to 1


class Sample(NamedTuple):
    """Both are [count, 3], and leave out what is transparent."""

    averaged: Bytes
    exact: Bytes  # Pixels as they are, since an average may be a colour that is nowhere.


def sample(image: Image) -> Sample:
    """A picture with nothing opaque, such as a faint wash, is judged by whatever shows."""
    for least_alpha in (OPAQUE, 1):
        averaged, exact = _shrink(image, least_alpha)
        if len(exact):
            return Sample(averaged, exact)
    shown = image[image[..., 3] > 0][:, :3]  # Too thin for the samples to have met it.
    if not len(shown):
        raise InputError("the picture is wholly transparent", "transparent")
    return Sample(shown, shown)


@compiled
def _shrink(image: Image, least_alpha: int) -> tuple[Bytes, Bytes]:
    height, width = image.shape[0], image.shape[1]
    scale = max(max(height, width) / SIDE, 1.0)
    rows, columns = max(round(height / scale), 1), max(round(width / scale), 1)
    taps = SAMPLES if scale > 1 else 1
    averaged = np.empty((rows * columns, 3), np.uint8)
    exact = np.empty((rows * columns, 3), np.uint8)
    across = np.empty(columns * taps, np.int64)
    for i in range(len(across)):
        across[i] = (2 * i + 1) * width // (2 * len(across))
    count = 0
    for row in range(rows):
        for column in range(columns):
            red = green = blue = seen = y_seen = x_seen = 0
            for down in range(row * taps, (row + 1) * taps):
                y = (2 * down + 1) * height // (2 * rows * taps)
                for i in range(column * taps, (column + 1) * taps):
                    x = across[i]
                    if image[y, x, 3] >= least_alpha:
                        red, green = red + image[y, x, 0], green + image[y, x, 1]
                        blue, seen, y_seen, x_seen = blue + image[y, x, 2], seen + 1, y, x
            if seen:
                for channel, total in enumerate((red, green, blue)):
                    averaged[count, channel] = int(total / seen + 0.5)
                    exact[count, channel] = image[y_seen, x_seen, channel]
                count += 1
    return averaged[:count], exact[:count]


def totals(groups: NDArray[np.integer], amounts: Floats) -> Floats:
    """Add up the amounts in each group."""
    return np.asarray(np.bincount(groups, amounts), np.float64)


def gather(cloud: Cloud, most: int) -> tuple[Cloud, NDArray[np.int64]]:
    """Merge colours on the finest grid that leaves at most `most`. Also say where each went."""
    if len(cloud.colours) <= most:
        return cloud, np.arange(len(cloud.colours))
    for width in CELL_WIDTHS:
        cells, count = _number_cells(cloud.colours, width, most)
        if count <= most:
            break
    shares = totals(cells, cloud.shares)
    sums = [totals(cells, cloud.shares * channel) for channel in cloud.colours.T]
    return Cloud(np.column_stack(sums) / shares[:, None], shares), cells


@compiled
def _number_cells(colours: Floats, width: int, most: int) -> tuple[NDArray[np.int64], int]:
    """Number the occupied cells, giving up once there are too many."""
    side, scale = 255 // width + 1, 255.0 / width
    numbers = np.zeros(side**3, np.int32)
    cells, count = np.empty(len(colours), np.int64), 0
    for i in range(len(colours)):
        red, green = int(colours[i, 0] * scale), int(colours[i, 1] * scale)
        cell = (red * side + green) * side + int(colours[i, 2] * scale)
        if not numbers[cell]:
            numbers[cell] = count = count + 1
            if count > most:
                break
        cells[i] = numbers[cell] - 1
    return cells, count


def of_pixels(pixels: Bytes) -> Cloud:
    return Cloud(pixels / 255, np.full(len(pixels), 1 / len(pixels)))


def distinct(pixels: Bytes) -> Cloud:
    """Return each colour that is there, once."""
    packed = (
        pixels[:, 0].astype(np.uint32) << 16 | pixels[:, 1].astype(np.uint32) << 8 | pixels[:, 2]
    )
    codes, counts = np.unique(packed, return_counts=True)
    colours = np.column_stack([codes >> 16, codes >> 8 & 255, codes & 255]) / 255
    return Cloud(colours, counts / len(pixels))
