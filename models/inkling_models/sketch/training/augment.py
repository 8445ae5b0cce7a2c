"""Ways in which people's drawings differ from the data set's, which were made against a clock.

Each function takes ink that fills the 255 box, and returns new ink.
"""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from inkling_models.sketch.ink import LIFT, Ink, join, split
from inkling_models.sketch.simplify import BOX, bounds, extent, fit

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


def softened(ink: Ink, rng: Generator) -> Ink:
    """Take each corner in a curve, as a slow and flowing hand does."""
    points = ink[:, :LIFT]
    runs = np.diff(points, axis=0)
    lengths = np.hypot(runs[:, 0], runs[:, 1])[:, None]
    reach = runs * np.minimum(rng.uniform(8, 45) / (lengths + 1e-9), 0.45)
    corners = np.flatnonzero((ink[:-2, LIFT] == 0) & (ink[1:-1, LIFT] == 0)) + 1
    before, after = -reach[corners - 1], reach[corners]
    copies = np.ones(len(ink), int)
    copies[corners] = 3
    result, last = np.repeat(ink, copies, axis=0), np.cumsum(copies)[corners] - 1
    result[last - 2, :LIFT] += before
    result[last - 1, :LIFT] += (before + after) / 4
    result[last, :LIFT] += after
    return result


def tilted(ink: Ink, rng: Generator) -> Ink:
    """Turn the whole thing, as people with time do for tools and aeroplanes."""
    angle = rng.normal(0, 0.45)
    cos, sin = math.cos(angle), math.sin(angle)
    return fit(ink @ [[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])


def shaky(ink: Ink, rng: Generator) -> Ink:
    """Draw with an unsteady hand, or so small that the screen's pixels show."""
    tremor, pixel = rng.uniform(0.3, 1.8), rng.uniform(1, 6)
    result = join([_resample(stroke, 9) for stroke in split(ink)])
    moved = result[:, :LIFT] + rng.normal(0, tremor, (len(result), 2))
    result[:, :LIFT] = np.round(moved / pixel) * pixel
    return result


def retraced(ink: Ink, rng: Generator) -> Ink:
    """Go over some strokes again, a little off."""
    lines: list[Line] = []
    share, slip = rng.uniform(0.3, 1), rng.uniform(1.5, 5)
    for stroke in split(ink):
        line = stroke[:, :LIFT]
        lines.append(line)
        for _ in range(rng.binomial(2, share * 0.6)):
            line = line[::-1]
            again = line + rng.normal(0, slip, 2) + rng.normal(0, slip / 2, line.shape)
            if rng.random() < 0.3:
                lines[-1] = np.concatenate([lines[-1], again])
            else:
                lines.append(again)
    return join(lines)


def scratchy(ink: Ink, rng: Generator) -> Ink:
    """Build each line from short strokes that overlap."""
    lines: list[Line] = []
    reach, slip = int(rng.integers(4, 14)), rng.uniform(0.5, 3)
    for stroke in split(ink):
        line = _resample(stroke, 8)
        start = 0
        while start < max(len(line) - 1, 1):
            step = 2 + int(rng.random() * reach)
            piece = line[start : start + step + 1 + int(rng.random() * 3)]
            lines.append(piece + rng.normal(0, slip, 2))
            start += step
    result = join(lines)
    result[:, :LIFT] += rng.normal(0, slip / 3, (len(result), 2))
    return result


def lifted(ink: Ink, rng: Generator) -> Ink:
    """Draw the same lines, lifting the pen at other places."""
    breaks = (rng.random(len(ink)) < rng.uniform(0.05, 0.4)) & (ink[:, LIFT] == 0)
    breaks[0] = False
    breaks[1:] &= ink[:-1, LIFT] == 0
    result = np.repeat(ink, 1 + breaks, axis=0)
    result[np.cumsum(1 + breaks)[breaks] - 2, LIFT] = 1
    return result


def outlined(ink: Ink, rng: Generator) -> Ink:
    """Give some lines a thickness, as people with time do for legs and handles."""
    lines: list[Line] = []
    share, half_width = rng.uniform(0.3, 1), rng.uniform(2.5, 8)
    for stroke in split(ink):
        if extent(stroke) < 25 or rng.random() > share:
            lines.append(stroke)
            continue
        line = _resample(stroke, 12)
        way = np.gradient(line, axis=0)
        aside = way[:, ::-1] * (1, -1) * half_width / (np.hypot(*way.T)[:, None] + 1e-6)
        sides = [line + aside, (line - aside)[::-1]]
        closed = math.dist(line[0], line[-1]) < 20
        lines += sides if closed else [np.concatenate([*sides, sides[0][:1]])]
    return join(lines)


def detailed(ink: Ink, rng: Generator, other: Ink) -> Ink:
    """Add small parts taken from another drawing, and perhaps shading, texture or the ground."""
    left, top, width, height = bounds(ink)

    def somewhere() -> NDArray[np.float64]:
        # Between two points of the drawing, which is usually inside it.
        first, second = ink[rng.integers(len(ink), size=2), :LIFT]
        return np.asarray(first + (second - first) * rng.uniform(0.15, 0.85))

    def part(size: float) -> Line:
        stroke = parts[int(rng.random() * len(parts))]
        line = stroke[:, :LIFT]
        return np.asarray(np.asarray(line - line.mean(axis=0)) * (size / max(extent(stroke), size)))

    parts, lines = split(other), split(ink)
    lines += [part(rng.uniform(10, 75)) + somewhere() for _ in range(rng.integers(1, 6))]
    if rng.random() < 0.3:
        mark = part(rng.uniform(6, 24))
        lines += [mark + somewhere() for _ in range(rng.integers(4, 16))]
    if rng.random() < 0.35:
        lines += _hatching(somewhere(), rng)
    if rng.random() < 0.15:
        ground = np.column_stack(
            [np.linspace(-0.15, 1.15, 5) * width + left, np.full(5, top + height)]
        )
        lines.append(ground + rng.normal(0, 4, (5, 2)))
    return join(lines)


def false_start(ink: Ink, rng: Generator, other: Ink) -> Ink:
    """Begin with a stroke of another drawing, and leave it there."""
    stroke = split(other)[0][: rng.integers(2, 14)]
    line = stroke[:, :LIFT] - stroke[:, :LIFT].mean(axis=0)
    line *= min(1, rng.uniform(40, 200) / max(extent(stroke), 1))
    left, top, width, height = bounds(ink)
    place = (left, top) + rng.uniform(-0.1, 1.1, 2) * (width, height)
    return join([line + place, *split(ink)])


def _hatching(centre: NDArray[np.float64], rng: Generator) -> list[Line]:
    count, angle = int(rng.integers(3, 12)), rng.random() * math.pi
    along = np.array([math.cos(angle), math.sin(angle)]) * rng.uniform(0.03, 0.14) * BOX
    across = np.array([-math.sin(angle), math.cos(angle)]) * rng.uniform(4, 12)
    middles = centre + (np.arange(count) - count / 2)[:, None] * across
    lines = np.stack([middles - along, middles + along], axis=1) + rng.normal(0, 2, (count, 2, 2))
    return [lines.reshape(-1, 2)] if rng.random() < 0.5 else list(lines)


def _resample(stroke: Ink, spacing: float) -> Line:
    """Space points evenly along a stroke."""
    runs = stroke[1:] - stroke[:-1]
    distance = np.zeros(len(stroke))
    np.cumsum(np.hypot(runs[:, 0], runs[:, 1]), out=distance[1:])
    steps = int(distance[-1] / spacing) + 1
    stops = np.arange(steps + 1) * (distance[-1] / steps)
    return np.column_stack([np.interp(stops, distance, stroke[:, axis]) for axis in (0, 1)])
