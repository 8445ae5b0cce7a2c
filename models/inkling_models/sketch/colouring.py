"""Tell the lines of a drawing from its colouring in, which the recogniser should not see.

Shading is ink that goes over one patch again and again: back and forth, round and round, or in
parallel strokes. Tornadoes and zigzags do that too, so shading counts as colouring only if there
are other lines that it belongs to. `benchmarks.colouring` measures the thresholds.
"""

import math

import numpy as np
from numpy.typing import NDArray

from inkling_models.compiled import compiled_holding_gil
from inkling_models.sketch import recogniser
from inkling_models.sketch.ink import LIFT, Ink
from inkling_models.sketch.pens import (
    PASSES,
    PEN,
    WIDTH,
    WIDTHS,
    Rows,
    stroke_numbers,
    stroke_starts,
)
from inkling_models.sketch.simplify import bounds, extent, length

Mask = NDArray[np.bool_]

# Passes are a patch's length over its perimeter: 1 for a circle, and 2 for two turns of one.
SHADING_PASSES = 1.4
SURE_PASSES = 2.0
SMALLEST = 0.1  # Of the lines' size. A smaller blot, such as an eye, is a mark of its own.
LARGEST = 1.4  # For a filling, which may go over the lines.
BACKDROP = 4.0  # For sky or grass. Beside a larger patch, the lines are only a detail of it.
INSIDE = 0.3  # The share of a patch that lines must surround.
# In the lines' own pen, a little shading is a part of the drawing, such as a panda's eyes. It is
# colouring once what lies inside is longer than the lines, and so many times their size.
FILLED = 16.0
DOUBTFUL = 3.0  # From here up to that, the recogniser decides:
CLEARER = 2.0  # it must be so many times as sure without the shading.
WHOLE = 2.5  # Lines so many times as long as they are wide are a drawing, and not a stem.
TREMOR = 3.0  # Canvas units. Shorter steps are the screen's pixels, not the hand's path.
GRID = 40
SURROUNDED = 6  # Of the compass points, since outlines have gaps.
COMPASS = np.array([(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)])
AXES = np.array([(math.cos(turn), math.sin(turn)) for turn in np.arange(8) * math.pi / 8])


def lines(rows: Rows) -> Ink:
    """Return the drawing without its colouring."""
    return rows[:, :PEN].compress(~find(rows), axis=0)


def find(rows: Rows) -> Mask:
    """Say which points are colouring. It is never the whole drawing, nor a part of a stroke."""
    passes = shading(rows)
    if not passes.any():
        return passes > 0
    pens = rows[stroke_starts(rows), PEN][stroke_numbers(rows)]
    # An outline in one long stroke can look a little like shading.
    begun = np.logical_or.accumulate((passes >= SURE_PASSES) | (pens != pens[0]))
    shaded = (passes > 0) & begun
    outline = rows[~shaded]
    if not (len(outline) and (size := extent(outline))):
        return np.zeros_like(shaded)
    inside, sizes, lengths = _measure(rows, bounds(outline), _walls(outline))
    own_pen = pens == pens[np.argmax((sizes + 1) * ~shaded)]
    total = lengths[~shaded].sum()

    apart = (total >= WHOLE * size) & (sizes <= BACKDROP * size)
    colouring: Mask = shaded & ~own_pen & (sizes >= SMALLEST * size) & ((inside >= INSIDE) | apart)
    # Until the pen is changed, the dabs that fill the last gaps are colouring too.
    turns = np.cumsum(np.diff(pens, prepend=0) != 0)
    colouring |= (np.bincount(turns, colouring)[turns] > 0) & (inside >= INSIDE)

    filling = shaded & own_pen & (inside > 0.5) & (sizes <= LARGEST * size)
    breadth = np.sqrt(np.maximum(pens % WIDTHS / WIDTH, 1))  # A wide pen fills in fewer passes.
    filled = np.sum(lengths * breadth * (2 * inside - 1), where=filling)
    both: Mask = colouring | (shaded & own_pen)
    if filled < max(DOUBTFUL * size, total):
        return colouring
    if filled >= FILLED * size or _sureness(rows[~both]) >= CLEARER * _sureness(rows[~colouring]):
        return both
    return colouring


def _sureness(rows: Rows) -> float:
    return float(recogniser.load().read(rows[:, :PEN].copy()).probabilities.max())


@compiled_holding_gil
def shading(rows: Rows) -> NDArray[np.float64]:
    """Return, for each point, the passes of its patch if that is shading, and otherwise 0."""
    found, start, turn_end, together = np.zeros(len(rows)), 0, 0, 0.0
    while start < len(rows):
        if start >= turn_end:
            # After a change of pen, strokes that make a solid area are shading in any arrangement.
            turn_end = start
            while turn_end < len(rows) and rows[turn_end, PEN] == rows[start, PEN]:
                turn_end = _stroke_end(rows, turn_end)
            changed = rows[start, PEN] != rows[0, PEN]
            together = _passes(rows[start:turn_end], 2.0) if changed else 0.0
        stop = _patch_end(rows, start)
        passes = max(_passes(rows[start:stop], 0.5), rows[start, PASSES], together)
        for i in range(start, stop if passes >= SHADING_PASSES else start):
            found[i] = passes
        start = stop
    return found


@compiled_holding_gil
def _passes(patch: Rows, strictness: float) -> float:
    """They count for less where paper shows between them, and the more so the stricter."""
    travelled, x, y = 0.0, patch[0, 0], patch[0, 1]
    for i in range(1, len(patch)):
        step = math.sqrt((patch[i, 0] - x) ** 2 + (patch[i, 1] - y) ** 2)
        if patch[i - 1, LIFT] or step >= TREMOR:
            travelled += 0 if patch[i - 1, LIFT] else step
            x, y = patch[i, 0], patch[i, 1]
    if travelled < 2 * SHADING_PASSES * extent(patch) or not travelled:
        return 0.0
    widths, perimeter = np.empty(len(AXES)), 0.0
    for axis in range(len(AXES)):
        low, high = np.inf, -np.inf
        for i in range(len(patch)):
            along = patch[i, 0] * AXES[axis, 0] + patch[i, 1] * AXES[axis, 1]
            low, high = min(low, along), max(high, along)
        widths[axis] = high - low
        perimeter += math.pi * widths[axis] / len(AXES)  # Cauchy's formula.
    area = np.inf
    for axis in range(len(AXES) // 2):
        area = min(area, widths[axis] * widths[axis + len(AXES) // 2])
    covered = min(travelled * (patch[0, PEN] % WIDTHS) / (area + 1), 1.0)
    return float(travelled / perimeter * covered**strictness)


@compiled_holding_gil
def _patch_end(rows: Rows, start: int) -> int:
    """A patch is a stroke, with those after it that each run close beside the one before."""
    stop = _stroke_end(rows, start)
    while stop < len(rows):
        end = _stroke_end(rows, stop)
        if not _beside(rows[start:stop], rows[stop:end]):
            break
        start, stop = stop, end
    return stop


@compiled_holding_gil
def _stroke_end(rows: Rows, start: int) -> int:
    while start < len(rows) - 1 and not rows[start, LIFT]:
        start += 1
    return start + 1


@compiled_holding_gil
def _beside(first: Rows, second: Rows) -> bool:
    run_x, run_y = first[-1, 0] - first[0, 0], first[-1, 1] - first[0, 1]
    run, reach = math.hypot(run_x, run_y), 2 * max(first[0, PEN] % WIDTHS, WIDTH)
    if first[0, PEN] != second[0, PEN] or run < 0.7 * extent(first) or not run:
        return False
    middle = 0.0
    for end in (0, -1):
        x, y = second[end, 0] - first[0, 0], second[end, 1] - first[0, 1]
        middle += (x * run_x + y * run_y) / run / 2
        if abs(x * run_y - y * run_x) / run > reach:
            return False
    return 0 < middle < run and length(second) < 2 * extent(second)


@compiled_holding_gil
def _walls(outline: Rows) -> NDArray[np.int64]:
    """For each cell of a grid over the lines, count the compass points in which one lies."""
    left, top, width, height = bounds(outline)
    zoom = (GRID - 2) / max(width, height)
    inked = np.zeros((GRID, GRID), np.bool_)
    for i in range(len(outline) - 1):
        if outline[i, LIFT]:
            continue
        x, y = (outline[i, 0] - left) * zoom, (outline[i, 1] - top) * zoom
        run_x, run_y = (outline[i + 1, 0] - left) * zoom - x, (outline[i + 1, 1] - top) * zoom - y
        steps = int(max(abs(run_x), abs(run_y))) + 1
        for step in range(steps + 1):
            row, column = int(y + run_y * step / steps), int(x + run_x * step / steps)
            inked[row, column] = inked[row, column + 1] = True  # So no diagonal slips through.
    walls = np.zeros((GRID, GRID), np.int64)
    for way in range(len(COMPASS)):
        across, down = COMPASS[way, 0], COMPASS[way, 1]
        ahead = inked.copy()
        for i in range(GRID - abs(down)):
            row = GRID - 2 - i if down > 0 else i - down
            for j in range(GRID - abs(across)):
                column = GRID - 2 - j if across > 0 else j - across
                ahead[row, column] |= ahead[row + down, column + across]
        for row in range(GRID):
            for column in range(GRID):
                walls[row, column] += ahead[row, column]
    return walls


@compiled_holding_gil
def _measure(
    rows: Rows, box: tuple[float, float, float, float], walls: NDArray[np.int64]
) -> NDArray[np.float64]:
    """For each point: how much of its patch is surrounded, that patch's size, and its step."""
    left, top, width, height = box
    zoom, found, start = (GRID - 2) / max(width, height), np.zeros((3, len(rows))), 0
    while start < len(rows):
        stop, inside, total = _patch_end(rows, start), 0.0, 0.0
        for i in range(start, stop):
            ahead = i if rows[i, LIFT] or i == stop - 1 else i + 1
            run_x, run_y = rows[ahead, 0] - rows[i, 0], rows[ahead, 1] - rows[i, 1]
            found[2, i] = step = math.sqrt(run_x * run_x + run_y * run_y) + 1e-9
            for along in (0.17, 0.5, 0.83):
                x, y = rows[i, 0] + along * run_x - left, rows[i, 1] + along * run_y - top
                total += step
                if 0 <= x <= width and 0 <= y <= height:
                    inside += step * (walls[int(y * zoom), int(x * zoom)] >= SURROUNDED)
        size = extent(rows[start:stop])
        for i in range(start, stop):
            found[0, i], found[1, i] = inside / total, size
        start = stop
    return found
