"""Ways in which one hurried drawing differs from another of the same thing.

Each function takes ink that fills the 255 box, and returns new ink.
"""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from inkling_models.sketch.ink import LIFT, Ink, join, split
from inkling_models.sketch.simplify import bounds, extent

Line = NDArray[np.float64]  # [points, 2]


def prefix(ink: Ink, share: float) -> Ink:
    """Cut after a share of the points, in the middle of a segment if need be."""
    position = max(share * (len(ink) - 1), 0.3)
    last = int(position)
    if last >= len(ink) - 1:
        return ink
    cut = ink[: last + 2].copy()
    if cut[last, LIFT]:
        return cut[:-1]
    cut[-1] += (cut[-2] - cut[-1]) * (last + 1 - position)
    cut[-1, LIFT] = 1
    return cut


def backwards(ink: Ink) -> Ink:
    """Reverse every stroke, and their order."""
    return join([stroke[::-1] for stroke in reversed(split(ink))])


def shuffled(ink: Ink, rng: Generator) -> Ink:
    strokes = split(ink)
    order = rng.permutation(len(strokes))
    return join([strokes[i][:: -1 if rng.random() < 0.5 else 1] for i in order])


def skewed(ink: Ink, rng: Generator, mirror: bool) -> Ink:
    boldness = 2.5 if rng.random() < 0.08 else 1
    turn, shear, stretch = (boldness * rng.normal(0, (0.06, 0.05, 0.08))).tolist()
    wide = math.exp(stretch) * (-1 if mirror else 1)
    return np.asarray(ink @ [[wide, turn, 0], [shear - turn, 1, 0], [0, 0, 1]])


def warped(ink: Ink, rng: Generator) -> Ink:
    """Change the proportions of the parts with one slow wave along each axis."""
    waves = np.sin(ink[:, :LIFT] @ rng.normal(0, 0.014, (2, 2)) + rng.random(2) * math.tau)
    result = ink.copy()
    result[:, :LIFT] += waves * rng.normal(0, 9, 2)
    return result


def rounded(ink: Ink, rng: Generator) -> Ink:
    """Bow each segment, giving back the curves and tremor that simplifying took out."""
    points = ink[:, :LIFT]
    down = ink[:-1, LIFT] == 0
    runs = np.diff(points, axis=0) * down[:, None]
    lengths = np.hypot(runs[:, 0], runs[:, 1])[:, None]
    headings = runs / np.maximum(lengths, 1e-9)
    gentle = (headings[1:] * headings[:-1]).sum(axis=1, keepdims=True) > 0.4
    turns = (headings[1:] - headings[:-1]) * gentle
    bow = rng.normal(0, 4, runs.shape)
    bow[1:] -= turns * lengths[1:]
    bow[:-1] -= turns * lengths[:-1]
    doubled = np.zeros((2 * len(ink) - 1, 3))
    doubled[::2] = ink
    doubled[1::2, :LIFT] = points[:-1] + runs / 2 + np.clip(bow / 14, -2, 2)
    keep = np.ones(len(doubled), bool)
    keep[1::2] = down
    return doubled[keep]


def false_start(ink: Ink, rng: Generator, other: Ink) -> Ink:
    """Begin with a stroke of another drawing, and leave it there."""
    stroke = split(other)[0][: rng.integers(2, 14)]
    line = stroke[:, :LIFT] - stroke[:, :LIFT].mean(axis=0)
    line *= min(1, rng.uniform(40, 200) / max(extent(stroke), 1))
    left, top, width, height = bounds(ink)
    place = (left, top) + rng.uniform(-0.1, 1.1, 2) * (width, height)
    return join([line + place, *split(ink)])
