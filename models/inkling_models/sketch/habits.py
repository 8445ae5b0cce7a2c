"""How people draw, by word and country. Only totals are kept, so a file may be of any size."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.spatial import ConvexHull

from inkling_models.compiled import compiled
from inkling_models.sketch.formats import Record
from inkling_models.sketch.ink import LIFT, Ink, Strokes, from_strokes
from inkling_models.sketch.simplify import BOX, bounds, centred

SIDE = 28  # Of the average drawing.
Z = 1.96  # Intervals hold 95%.
ENOUGH = 30  # Drawings. Fewer than this tell too little.
# A loop is a stroke that ends near its start or goes on past it, is not tiny, and is not thin.
WIDEST_GAP, LEAST_TURNS, SMALLEST_LOOP, THINNEST_LOOP = 0.35, 0.88, 0.15 * BOX, 0.25
# A loop's area over that of the largest four-sided shape in it: 1 for a square, 1.57 for an oval.
LEAST_ROUNDNESS = 1.27
LEAST_FULLNESS = 0.75  # Of its convex hull, that each turn encloses. A star's is less.
OUTLINE_POINTS = 48


class Estimate(Struct):
    count: int
    value: float
    low: float
    high: float


class Habits(Struct):
    """`word` is nothing for all words together, and `country` for everywhere, known or not."""

    word: str | None
    country: str | None
    drawings: int
    clockwise: Estimate | None  # Among the drawings with a loop, by the largest of each.
    starts: list[float]  # The share that begin in each ninth of the drawing, row by row.
    starts_high: Estimate  # The share that begin in its top third.
    strokes: Estimate | None
    seconds: Estimate | None
    average: bytes  # SIDE x SIDE, with 255 where there is most ink.


@dataclass
class _Totals:
    # Of loops that are clockwise, strokes and seconds: how many, their sum, and that of squares.
    moments: NDArray[np.float64] = field(default_factory=lambda: np.zeros((3, 3)))
    starts: NDArray[np.int64] = field(default_factory=lambda: np.zeros(9, np.int64))
    ink: NDArray[np.float32] = field(default_factory=lambda: np.zeros((SIDE, SIDE), np.float32))

    def include(self, other: "_Totals") -> None:
        self.moments += other.moments
        self.starts += other.starts
        self.ink += other.ink


def loop_direction(strokes: Strokes) -> Literal["clockwise", "anticlockwise"] | None:
    """Say which way the drawing's largest loop goes, if it has one and that is round."""
    loop = largest_loop(strokes)
    if not len(loop) or not _is_round(loop):
        return None
    return "clockwise" if _area(loop) > 0 else "anticlockwise"


def largest_loop(strokes: Strokes) -> Ink:
    """Return that stroke, with the drawing scaled to the box. It is empty if there is none."""
    ink = from_strokes(strokes)
    return _largest_loop(centred(ink)) if len(ink) else ink


def _is_round(loop: Ink) -> bool:
    hull = ConvexHull(loop[:, :LIFT])
    corners = hull.points[hull.vertices]
    corners = corners[:: -(-len(corners) // OUTLINE_POINTS)]
    xs, ys = (corners[:, None] - corners).transpose(2, 0, 1)
    # For each diagonal, the triangles that it makes with every other corner: [from, to, corner].
    triangles = (xs[:, :, None] * ys[:, None] - ys[:, :, None] * xs[:, None]) / 2
    four_sided = np.ptp(triangles, axis=2).max()
    fullness = abs(_area(loop)) / max(abs(_turns(loop)), 1) / hull.volume
    return bool(hull.volume >= LEAST_ROUNDNESS * four_sided and fullness >= LEAST_FULLNESS)


def measure(records: Iterable[Record], least: int = 1) -> list[Habits]:
    """Return the habits of each word in each country, of each word, and of each country."""
    each: dict[tuple[str, str | None], _Totals] = defaultdict(_Totals)
    for word, ink, country, seconds in records:
        if len(ink):
            totals = each[word, country]
            time = math.nan if seconds is None else seconds
            _count(centred(ink), time, totals.moments, totals.starts, totals.ink)
    groups: dict[tuple[str | None, str | None], _Totals] = defaultdict(_Totals)
    while each:
        (word, country), totals = each.popitem()
        for key in {(word, country), (word, None), (None, country), (None, None)}:
            groups[key].include(totals)
    found = (_habits(*key, totals) for key, totals in groups.items())
    kept = (habits for habits in found if habits.drawings >= least)
    return sorted(kept, key=lambda x: (x.word or "", x.country is not None, -x.drawings))


def _habits(word: str | None, country: str | None, totals: _Totals) -> Habits:
    (loops, clockwise, _), strokes, seconds = totals.moments.tolist()
    count = int(totals.starts.sum())
    return Habits(
        word,
        country,
        count,
        _share(int(clockwise), int(loops)) if loops else None,
        (totals.starts / count).round(3).tolist(),
        _share(int(totals.starts[:3].sum()), count),
        _mean(*strokes),
        _mean(*seconds),
        (255 * totals.ink / totals.ink.max()).round().astype(np.uint8).tobytes(),
    )


def _share(part: int, count: int) -> Estimate:
    """With Wilson's interval, which holds for small counts and shares near 0 or 1."""
    middle = (part + Z**2 / 2) / (count + Z**2)
    reach = Z * math.sqrt(part * (count - part) / count + Z**2 / 4) / (count + Z**2)
    return Estimate(count, *(round(x, 4) for x in (part / count, middle - reach, middle + reach)))


def _mean(count: float, total: float, squares: float) -> Estimate | None:
    if count < 2:
        return None
    mean = total / count
    reach = Z * math.sqrt(max(squares / count - mean**2, 0) / (count - 1))
    return Estimate(int(count), *(round(x, 3) for x in (mean, max(mean - reach, 0), mean + reach)))


@compiled
def _largest_loop(ink: Ink) -> Ink:
    largest, most, start = ink[:0], 0.0, 0
    for stop in range(1, len(ink) + 1):
        if stop == len(ink) or ink[stop - 1, LIFT]:
            stroke, start = ink[start:stop], stop
            _, _, width, height = bounds(stroke)
            size, area = max(width, height), abs(_area(stroke))
            if size < SMALLEST_LOOP or area < THINNEST_LOOP * size**2 or area <= most:
                continue
            gap = math.hypot(stroke[0, 0] - stroke[-1, 0], stroke[0, 1] - stroke[-1, 1])
            if gap <= WIDEST_GAP * size or abs(_turns(stroke)) >= LEAST_TURNS:
                largest, most = stroke, area
    return largest


@compiled
def _area(stroke: Ink) -> float:
    """Return what it encloses, which is positive if it goes clockwise on a screen."""
    area = 0.0
    for i in range(len(stroke)):
        area += (stroke[i - 1, 0] * stroke[i, 1] - stroke[i, 0] * stroke[i - 1, 1]) / 2
    return area


@compiled
def _turns(stroke: Ink) -> float:
    """Return how many times it goes round the middle of its box."""
    left, top, width, height = bounds(stroke)
    xs, ys = stroke[:, 0] - left - width / 2, stroke[:, 1] - top - height / 2
    angle = 0.0
    for i in range(1, len(stroke)):
        across = xs[i - 1] * ys[i] - ys[i - 1] * xs[i]
        angle += math.atan2(across, xs[i - 1] * xs[i] + ys[i - 1] * ys[i])
    return angle / math.tau


@compiled
def _count(
    ink: Ink,
    seconds: float,
    moments: NDArray[np.float64],
    starts: NDArray[np.int64],
    picture: NDArray[np.float32],
) -> None:
    area = _area(_largest_loop(ink))
    values = ((np.sign(area) + 1) / 2 if area else math.nan, ink[:, LIFT].sum(), seconds)
    for row in range(3):
        if not math.isnan(values[row]):
            for power in range(3):
                moments[row, power] += values[row] ** power
    left, top, width, height = bounds(ink)
    across = (ink[0, 0] - left) / width if width else 0.5
    down = (ink[0, 1] - top) / height if height else 0.5
    starts[3 * min(int(3 * down), 2) + min(int(3 * across), 2)] += 1
    scale = (SIDE - 1) / BOX
    for i in range(len(ink)):
        after = i if ink[i, LIFT] else i + 1
        dx, dy = (ink[after, 0] - ink[i, 0]) * scale, (ink[after, 1] - ink[i, 1]) * scale
        length = math.hypot(dx, dy)
        steps = int(2 * length) + 1
        for step in range(steps):
            x, y = ink[i, 0] * scale + dx * step / steps, ink[i, 1] * scale + dy * step / steps
            picture[int(y + 0.5), int(x + 0.5)] += max(length / steps, 0.01)
