"""The two views that the network takes of simplified ink, in training and in serving alike."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inkling_models.compiled import compiled, compiled_holding_gil
from inkling_models.sketch.ink import LIFT, Ink
from inkling_models.sketch.simplify import BOX, TOLERANCE, bounds, thin

SIDE = 32
MARGIN = 1.0
ORIENTATIONS = 6
ENDS = ORIENTATIONS  # Starts and ends share a channel, so that direction cannot be seen.
CORNERS = ORIENTATIONS + 1
CHANNELS = ORIENTATIONS + 2
SAMPLES_PER_PIXEL = 1.5
FULL = 1.5  # More ink than this in one place adds nothing: a retraced line is still a line.

MAX_STEPS = 128
END_OF_DRAWING = (0, 0, 0, 0, 1)


def both(inks: Sequence[Ink]) -> dict[str, NDArray[np.float32]]:
    """Return the network's inputs for a batch."""
    if len(inks) == 1:  # Stacking and padding would add a twentieth to the time of a guess.
        return {"picture": picture(inks[0])[None], "steps": sequence(inks[0])[None]}
    return {"picture": np.stack([picture(ink) for ink in inks]), "steps": sequences(inks)}


def sequence(ink: Ink) -> NDArray[np.float32]:
    """Return sketch-rnn's steps (x, y, p1, p2, p3), centred within -1..1: [steps, 5].

    p1 keeps the pen down and p2 lifts it. p3 marks the rows after the drawing, of which there
    are two, so that the encoder's stride never leaves out a point.
    """
    return _steps(thin(ink, TOLERANCE, MAX_STEPS) if len(ink) > MAX_STEPS else ink)


def sequences(inks: Sequence[Ink]) -> NDArray[np.float32]:
    """[drawings, steps, 5], padded with the end of the drawing."""
    each = [sequence(ink) for ink in inks]
    padded = np.full((len(each), max(map(len, each)), 5), END_OF_DRAWING, np.float32)
    for row, steps in zip(padded, each, strict=True):
        row[: len(steps)] = steps
    return padded


@compiled_holding_gil
def _steps(ink: Ink) -> NDArray[np.float32]:
    left, top, width, height = bounds(ink)
    steps = np.zeros((len(ink) + 2, 5), np.float32)
    for i in range(len(ink)):
        steps[i, 0] = (2 * (ink[i, 0] - left) - width) / BOX
        steps[i, 1] = (2 * (ink[i, 1] - top) - height) / BOX
        steps[i, 3 if ink[i, LIFT] else 2] = 1
    steps[-2, 4] = steps[-1, 4] = 1
    return steps


@compiled_holding_gil
def picture(ink: Ink) -> NDArray[np.float32]:
    """Return a view that no order or direction of strokes can change: [SIDE, SIDE, CHANNELS].

    Ink is shared between the two nearest line orientations, and between the four nearest
    pixels, which keeps far more than a bitmap of this size would.
    """
    image = np.zeros((SIDE, SIDE, CHANNELS), np.float32)
    left, top, width, height = bounds(ink)
    zoom = (SIDE - 1 - 2 * MARGIN) / BOX
    shift_x = (SIDE - 1) / 2 - (left + width / 2) * zoom
    shift_y = (SIDE - 1) / 2 - (top + height / 2) * zoom
    heading = 0.0
    for i in range(len(ink)):
        x, y = ink[i, 0] * zoom + shift_x, ink[i, 1] * zoom + shift_y
        starts = i == 0 or ink[i - 1, LIFT] > 0
        if starts:
            _splat(image, x, y, ENDS, 1.0)
        if ink[i, LIFT] or i == len(ink) - 1:
            _splat(image, x, y, ENDS, 1.0)
            continue
        run_x, run_y = (ink[i + 1, 0] - ink[i, 0]) * zoom, (ink[i + 1, 1] - ink[i, 1]) * zoom
        previous, heading = heading, math.atan2(run_y, run_x)
        if not starts:
            _splat(image, x, y, CORNERS, (1 - math.cos(heading - previous)) / 2)
        _line(image, x, y, run_x, run_y, heading)
    return image


@compiled
def _line(
    image: NDArray[np.float32], x: float, y: float, run_x: float, run_y: float, heading: float
) -> None:
    length = math.hypot(run_x, run_y)
    samples = int(length * SAMPLES_PER_PIXEL) + 1
    orientation = (heading / math.pi + 1) * ORIENTATIONS
    lower = int(orientation)
    share = orientation - lower
    amount = length / samples
    for sample in range(samples):
        along = (sample + 0.5) / samples
        at_x, at_y = x + along * run_x, y + along * run_y
        _splat(image, at_x, at_y, lower % ORIENTATIONS, amount * (1 - share))
        _splat(image, at_x, at_y, (lower + 1) % ORIENTATIONS, amount * share)


@compiled
def _splat(image: NDArray[np.float32], x: float, y: float, channel: int, amount: float) -> None:
    column, row = int(x), int(y)
    for down in range(2):
        for across in range(2):
            share = (1 - abs(x - column - across)) * (1 - abs(y - row - down))
            total = image[row + down, column + across, channel] + amount * share
            image[row + down, column + across, channel] = min(total, FULL)
