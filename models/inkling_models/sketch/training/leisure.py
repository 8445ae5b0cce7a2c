"""Ways in which drawings made at leisure, on paper or by children differ from the data set's.

Each function takes ink that fills the 255 box, and returns new ink.
"""

import math

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from inkling_models.sketch.ink import LIFT, Ink, join, split
from inkling_models.sketch.simplify import BOX, bounds, extent, fit
from inkling_models.sketch.tracing import skeleton
from inkling_models.sketch.training import augment
from inkling_models.sketch.training.augment import Line

TRACED_SHARE = 0.5


def varied(ink: Ink, other: Ink, rng: Generator) -> Ink:
    """Make a hurried drawing look like a careful one or a child's. `other` lends details."""
    if rng.random() < 0.25:
        ink = childlike(ink, rng)
    else:
        if rng.random() < 0.25:
            ink = tilted(ink, rng) if rng.random() < 0.5 else foreshortened(ink, rng)
        if rng.random() < 0.25:
            ink = softened(ink, rng)
        if rng.random() < 0.25:
            ink = outlined(ink, rng)
    if rng.random() < 0.45:
        ink = detailed(ink, rng, other)
    if rng.random() < 0.17:
        ink = retraced(ink, rng)
    if rng.random() < 0.35:
        hands = (scratchy, lifted, lifted, shaky)
        ink = hands[rng.integers(len(hands))](ink, rng)
    return traced(fit(ink), rng) if rng.random() < TRACED_SHARE else ink


def by_hand(ink: Ink, rng: Generator) -> Ink:
    """Copy a careful drawing freehand. Icons are too exact, and there are few of them."""
    strokes = split(ink)
    if len(strokes) > 4 and rng.random() < 0.5:
        left_out = rng.uniform(0, 0.6)
        ink = join([x for x in strokes if extent(x) > 70 or rng.random() > left_out] or strokes)
    ink = augment.warped(wobbly(fit(ink), rng), rng)
    if rng.random() < 0.4:
        ink = tilted(ink, rng) if rng.random() < 0.4 else foreshortened(ink, rng)
    if rng.random() < 0.4:
        ink = lifted(ink, rng)
    if rng.random() < 0.4:
        ink = misplaced(ink, rng, rng.uniform(0.5, 3))
    if rng.random() < 0.15:
        ink = retraced(ink, rng)
    if rng.random() < 0.15:
        ink = detailed(ink, rng, ink)
    if rng.random() < 0.35:
        return traced(fit(ink), rng)
    return augment.shuffled(ink, rng) if rng.random() < 0.4 else ink


def traced(ink: Ink, rng: Generator) -> Ink:
    """Draw it with a thick or thin pen and trace that, which loses order and merges lines."""
    side, pen = int(rng.integers(100, 190)), int(rng.choice([1, 2, 2, 2, 3, 4]))
    page = np.zeros((side + 8, side + 8), np.uint8)
    points = (16 * (ink[:, :LIFT] * (side / BOX) + 4)).astype(np.int32)
    lines = np.split(points, np.flatnonzero(ink[:-1, LIFT]) + 1)
    cv2.polylines(page, [x if len(x) > 1 else x[[0, 0]] for x in lines], False, 1, pen, shift=4)
    return skeleton.strokes(page.view(np.bool_))


def childlike(ink: Ink, rng: Generator) -> Ink:
    """Give the parts the wrong sizes and places, in an unsteady line, and perhaps colour one in."""
    ink = misplaced(ink, rng, rng.uniform(2, 9))
    ink = wobbly(fit(augment.warped(augment.warped(ink, rng), rng)), rng)
    return coloured_in(ink, rng) if rng.random() < 0.35 else ink


def misplaced(ink: Ink, rng: Generator, slip: float) -> Ink:
    """Move each stroke by about `slip`, and stretch it in proportion."""
    lines = [stroke[:, :LIFT] for stroke in split(ink)]
    moves = rng.normal(0, slip, (len(lines), 2))
    stretches = rng.normal(0, slip / 45, (len(lines), 2))
    changes = zip(lines, moves, stretches, strict=True)
    return join([x + move + (x - x.mean(axis=0)) * stretch for x, move, stretch in changes])


def wobbly(ink: Ink, rng: Generator) -> Ink:
    """Bend even straight lines, with a few short waves across the page."""
    runs = np.diff(ink, axis=0, append=ink[-1:]) * (1 - ink[:, LIFT:]) * (1, 1, 0)
    pieces = (np.hypot(runs[:, 0], runs[:, 1]) / 18).astype(int) + 1
    along = np.arange(pieces.sum()) - np.repeat(pieces.cumsum() - pieces, pieces)
    result = np.repeat(ink, pieces, axis=0)
    result += np.repeat(runs / pieces[:, None], pieces, axis=0) * along[:, None]
    waves = np.sin(result[:, :LIFT] @ rng.normal(0, 0.04, (2, 6)) + rng.random(6) * math.tau)
    result[:, :LIFT] += waves @ rng.normal(0, rng.uniform(0.5, 2.2), (6, 2))
    return result


def coloured_in(ink: Ink, rng: Generator) -> Ink:
    """Go back and forth between the two sides of one stroke."""
    strokes = split(ink)
    edge = _resample(strokes[rng.integers(len(strokes))], rng.uniform(7, 22))
    edge = np.roll(edge, rng.integers(len(edge)), axis=0)
    zigzag = np.stack([edge, edge[::-1]], axis=1).reshape(-1, 2)[: len(edge)]
    inside = zigzag + (edge.mean(axis=0) - zigzag) * rng.uniform(0, 0.35, (len(zigzag), 1))
    return join([*strokes, inside])


def foreshortened(ink: Ink, rng: Generator) -> Ink:
    """See it partly from one side, as in a drawing from a photo or a photo of a drawing."""
    middle = ink[:, :LIFT] / BOX - 0.5
    shear, stretch = rng.normal(0, (0.18, 0.2)).tolist()
    depth = 1 + middle @ rng.normal(0, 0.22, 2).clip(-0.5, 0.5)
    turned = middle @ [[math.exp(stretch), shear], [0, 1]] / depth[:, None]
    return fit(np.column_stack([turned, ink[:, LIFT]]))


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
