"""From a mask of lines to strokes: thin it, cut it at its junctions, and join the pieces up."""

import math
from collections import defaultdict
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from skimage.morphology import skeletonize

from inkling_models.compiled import compiled
from inkling_models.sketch.ink import Ink, join

Mask = NDArray[np.bool_]
Line = NDArray[np.float64]  # [points, 2]

# The eight neighbours in turn. Odd ones are diagonal, and opposites are four apart.
ACROSS = (1, 1, 0, -1, -1, -1, 0, 1)
DOWN = (0, 1, 1, 1, 0, -1, -1, -1)
# In line widths.
SPUR = 1.3  # Thinning leaves a branch this long at a corner or a blot.
CROSSING = 1.6  # Thinning turns a crossing into two junctions this far apart.
REACH = 2.5  # A branch's direction is taken over this length.
SHARPEST_TURN = -0.2  # The cosine of the sharpest turn that the pen takes through a junction.


def strokes(mask: Mask) -> Ink:
    """Return the middle of the mask's lines, in its pixels: the longest first, then the nearest."""
    skeleton = skeletonize(np.pad(mask, 1))
    if not skeleton.any():
        return np.empty((0, 3))
    width = np.count_nonzero(mask) / np.count_nonzero(skeleton)
    points, starts = _branches(skeleton)
    branches = np.split(points - 1, starts[1:])
    lines = _chained(branches, _junctions(branches, width), reach=int(REACH * width) + 2)
    return join(_in_order([_smoothed(line, int(width / 2) + 1) for line in lines]))


@compiled
def _links(skeleton: Mask) -> NDArray[np.uint8]:
    """Give each pixel a bit for each neighbour. A diagonal that only cuts a corner is left out."""
    links = np.zeros(skeleton.shape, np.uint8)
    for y in range(1, skeleton.shape[0] - 1):
        for x in range(1, skeleton.shape[1] - 1):
            for way in range(8 if skeleton[y, x] else 0):
                to_x, to_y = x + ACROSS[way], y + DOWN[way]
                if skeleton[to_y, to_x] and not (way % 2 and skeleton[y, to_x] | skeleton[to_y, x]):
                    links[y, x] |= 1 << way
    return links


@compiled
def _on_a_line(links: int) -> bool:
    """Say whether exactly two bits are set."""
    rest = links & (links - 1)
    return rest != 0 and rest & (rest - 1) == 0


@compiled
def _branches(skeleton: Mask) -> tuple[Line, NDArray[np.int64]]:
    """Return the pixels of each run between ends and junctions, and where each run starts."""
    links = _links(skeleton)
    unwalked = links.copy()
    rows, columns = np.nonzero(skeleton)
    points, starts = np.empty((8 * len(rows), 2)), np.empty(4 * len(rows), np.int64)
    count = runs = 0
    for loops in (False, True):  # What the first pass leaves has no end or junction.
        for i in range(len(rows)):
            first_x, first_y = columns[i], rows[i]
            if _on_a_line(links[first_y, first_x]) != loops:
                continue
            dot = not links[first_y, first_x]
            while dot or unwalked[first_y, first_x]:
                starts[runs], x, y, dot = count, first_x, first_y, False
                points[count, 0], points[count, 1] = x, y
                runs, count = runs + 1, count + 1
                while unwalked[y, x]:
                    way = 0
                    while not unwalked[y, x] >> way & 1:
                        way += 1
                    unwalked[y, x] ^= 1 << way
                    x, y = x + ACROSS[way], y + DOWN[way]
                    unwalked[y, x] ^= 1 << (way + 4) % 8
                    points[count, 0], points[count, 1] = x, y
                    count += 1
                    if not _on_a_line(links[y, x]):
                        break
    return points[:count], starts[:runs]


def _junctions(branches: list[Line], width: float) -> list[list[int]]:
    """Drop the branches that thinning made up, and return the ends that meet among the rest.

    Branch n has the ends 2n and 2n + 1.
    """
    places = [complex(*branch[side]) for branch in branches for side in (0, -1)]
    at: dict[complex, list[int]] = defaultdict(list)
    for end, place in enumerate(places):
        at[place].append(end)
    meeting = [at[place] for place in places]
    for number in sorted(range(len(branches)), key=lambda n: len(branches[n])):
        first, last = meeting[2 * number], meeting[2 * number + 1]
        spur = min(len(first), len(last)) == 1
        alone = len(first) + len(last) == (4 if first is last else 2)
        if alone or len(branches[number]) > (SPUR if spur else CROSSING) * width + 1:
            continue
        first.remove(2 * number)
        last.remove(2 * number + 1)
        if first is not last:
            first += last
            for end in last:
                meeting[end] = first
        meeting[2 * number] = meeting[2 * number + 1] = []
    return list({id(ends): ends for ends in meeting if ends}.values())


def _inwards(branches: list[Line], end: int) -> Line:
    return branches[end // 2][:: -1 if end % 2 else 1]


def _partners(branches: list[Line], junctions: list[list[int]], reach: int) -> dict[int, int]:
    """Pair the ends at each junction: the pen goes on along the branch that turns least."""

    def heading(end: int) -> complex:
        line = _inwards(branches, end)
        run = complex(*(line[min(reach, len(line) - 1)] - line[0]))
        return run / (abs(run) or 1)

    partner: dict[int, int] = {}
    for ends in junctions:
        if len(ends) == 2:
            partner[ends[0]], partner[ends[1]] = ends[1], ends[0]
        elif len(ends) > 2:
            headings = {end: heading(end) for end in ends[:8]}  # More meet only in a blot.
            pairs = combinations(headings, 2)
            turns = [(-(headings[a] * headings[b].conjugate()).real, a, b) for a, b in pairs]
            for cosine, a, b in sorted(turns, reverse=True):
                if cosine > SHARPEST_TURN and a not in partner and b not in partner:
                    partner[a], partner[b] = b, a
    return partner


def _chained(branches: list[Line], junctions: list[list[int]], reach: int) -> list[Line]:
    partner = _partners(branches, junctions, reach)
    lines, walked = [], set()
    # Free ends come first, so that only a closed loop is begun in its middle.
    for first in sorted((end for ends in junctions for end in ends), key=partner.__contains__):
        parts, end = [], first
        while end >= 0 and end // 2 not in walked:
            walked.add(end // 2)
            parts.append(_inwards(branches, end))
            end = partner.get(end ^ 1, -1)
        if parts:
            lines.append(np.concatenate(parts))
    return lines


@compiled
def _smoothed(line: Line, radius: int) -> Line:
    """Average away the steps of the pixel grid. The ends stay where they are."""
    smooth = np.zeros_like(line)
    for i in range(len(line)):
        near = min(radius, i, len(line) - 1 - i)
        for j in range(i - near, i + near + 1):
            smooth[i, 0] += line[j, 0] / (2 * near + 1)
            smooth[i, 1] += line[j, 1] / (2 * near + 1)
    return smooth


def _in_order(lines: list[Line]) -> list[Line]:
    """People begin with the outline. After it, long lines that are near the pen come first."""
    ends = np.array([[complex(*line[0]), complex(*line[-1])] for line in lines])
    lengths = np.array([len(line) for line in lines], float)
    ordered, pen = [], complex(ends.real.min(), ends.imag.min())
    for _ in lines:
        costs = np.abs(ends - pen) - lengths[:, None]
        number, side = divmod(int(costs.argmin()), 2)
        ordered.append(lines[number][:: -1 if side else 1])
        pen, lengths[number] = ends[number, 1 - side], -math.inf
    return ordered
