"""The stroke format, and the way into it from what callers pass.

Inside the library a drawing is `Ink`: one row (x, y, lift) for each point, in drawing order.
`lift` is 1 on the last point of a stroke and 0 elsewhere. The last row always ends a stroke,
whatever its flag says, so any leading part of a drawing is a drawing.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from inkling_models.errors import InputError

Ink: TypeAlias = NDArray[np.float64]
Strokes: TypeAlias = Sequence[Sequence[Sequence[float]]]
Listed: TypeAlias = list[list[list[float]]]  # Strokes as JSON holds them.

LIFT = 2
MAX_POINTS = 200_000  # Five minutes of a 240 Hz stylus is 72,000.
MAX_COORDINATE = 1e15  # Beyond this, doubles no longer tell neighbouring pixels apart.


def too_many_points() -> InputError:
    return InputError(
        "a drawing may have at most {most:,} points", "tooManyPoints", most=MAX_POINTS
    )


def from_strokes(strokes: Strokes) -> Ink:
    """Check Quick Draw's `[[xs, ys], ...]` and turn it into ink. Times are ignored."""
    xs: list[float] = []
    ys: list[float] = []
    ends: list[int] = []
    try:
        for number, stroke in enumerate(strokes, 1):
            if len(stroke) not in (2, 3) or len(stroke[0]) != len(stroke[1]):
                raise InputError(f"stroke {number} is not [xs, ys] with as many xs as ys")
            if len(xs) + len(stroke[0]) > MAX_POINTS:
                raise too_many_points()
            if len(stroke[0]):
                xs.extend(stroke[0])
                ys.extend(stroke[1])
                ends.append(len(xs) - 1)
        ink = np.zeros((len(xs), 3))
        ink[:, 0] = xs
        ink[:, 1] = ys
    except InputError:
        raise
    except (TypeError, ValueError, LookupError, OverflowError) as error:
        raise InputError("strokes must be lists of numbers: [[xs, ys], ...]") from error
    if not np.abs(ink).max(initial=0) <= MAX_COORDINATE:  # Written so that NaN fails too.
        raise InputError(f"coordinates must be finite numbers within ±{MAX_COORDINATE:.0e}")
    ink[ends, LIFT] = 1
    return ink


def to_strokes(ink: Ink) -> Listed:
    """Turn ink back into Quick Draw's `[[xs, ys], ...]`."""
    return [stroke[:, :LIFT].T.tolist() for stroke in split(ink)]


def split(ink: Ink) -> list[Ink]:
    """Return each stroke's rows, as views."""
    if not len(ink):
        return []
    starts = [0, *(np.flatnonzero(ink[:-1, LIFT]) + 1).tolist(), len(ink)]
    return [ink[start:stop] for start, stop in pairwise(starts)]


def join(strokes: Sequence[NDArray[np.float64]]) -> Ink:
    """Make one drawing of non-empty strokes, each [points, 2 or more]."""
    ink = np.zeros((sum(map(len, strokes)), 3))
    stop = 0
    for stroke in strokes:
        start, stop = stop, stop + len(stroke)
        ink[start:stop, :LIFT] = stroke[:, :LIFT]
        ink[stop - 1, LIFT] = 1
    return ink
