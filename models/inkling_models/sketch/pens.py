"""The colours and widths of a drawing's strokes.

They are sent and stored as `Pens`: `[start, colour, width]` for each change of pen, in order.
What comes before the first is in the plain pen, so a drawing with no pens is all black.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from inkling_models.compiled import compiled_holding_gil
from inkling_models.errors import InputError
from inkling_models.sketch.ink import LIFT, Ink, Listed, Strokes, from_strokes, to_strokes
from inkling_models.sketch.simplify import thin

Change: TypeAlias = tuple[int, str | None, int]  # No colour is black, or white in a dark theme.
Pens: TypeAlias = list[Change]
Rows: TypeAlias = NDArray[np.float64]  # Ink, with two more columns.

PEN = 3  # The column of the pen's code.
PASSES = 4  # How closely the stroke was shaded before it was thinned, or 0.
WIDTH = 13  # The plain pen's, on a canvas of 1024.
MAX_WIDTH = 200
WIDTHS = 256  # A pen's code is its width, plus this many for each step of its colour.
COLOUR = re.compile("#[0-9a-fA-F]{6}")


def codes(pens: Sequence[Change], count: int) -> NDArray[np.float64]:
    """Check the pens of `count` points or strokes, and return a code for each of those."""
    coded, last = np.full(count, float(WIDTH)), -1
    for start, colour, width in pens:
        if not last < start < count:
            raise InputError(f"the pens' starts must rise, from 0 to under {count}")
        if colour is not None and not COLOUR.fullmatch(colour):
            raise InputError('a pen\'s colour must be null, or written like "#ff8800"')
        if not 1 <= width <= MAX_WIDTH:
            raise InputError(f"a pen's width must be from 1 to {MAX_WIDTH}")
        coded[start:] = (int(colour[1:], 16) + 1 if colour else 0) * WIDTHS + round(width)
        last = start
    return coded


class Picture(NamedTuple):
    """A drawing as people see it. Each stroke has the pen of its first point."""

    rows: Rows

    @classmethod
    def of(cls, strokes: Strokes, pens: Sequence[Change] | None = None) -> "Picture":
        ink = from_strokes(strokes)
        drawn = [len(stroke[0]) > 0 for stroke in strokes]
        coded = codes(pens or [], len(strokes))[drawn]
        return cls(np.column_stack([ink, coded[stroke_numbers(ink)], np.zeros(len(ink))]))

    @property
    def ink(self) -> Ink:
        return np.ascontiguousarray(self.rows[:, :PEN])

    @property
    def strokes(self) -> Listed:
        return to_strokes(self.rows)

    @property
    def pens(self) -> Pens:
        """Each change of pen, by the number of its first stroke."""
        coded = self.rows[stroke_starts(self.rows), PEN].astype(np.int64)
        pens: Pens = []
        for start in np.flatnonzero(np.diff(coded, prepend=WIDTH)).tolist():
            colour, width = divmod(int(coded[start]), WIDTHS)
            pens.append((start, f"#{colour - 1:06x}" if colour else None, width))
        return pens

    def thinned(self, tolerance: float, budget: int) -> "Picture":
        """Return it in at most `budget` points, rounded to whole units."""
        return Picture(thin_rows(self.rows, tolerance, budget)[0].round())


def stroke_starts(ink: Ink) -> NDArray[np.intp]:
    return np.flatnonzero(np.append(1, ink[:, LIFT])[:-1])


def stroke_numbers(ink: Ink) -> NDArray[np.intp]:
    """Return the number of each point's stroke."""
    return np.append(0, np.cumsum(ink[:, LIFT], dtype=np.intp))[:-1]


@compiled_holding_gil
def thin_rows(rows: Rows, tolerance: float, budget: int) -> tuple[Rows, NDArray[np.int64]]:
    """As `thin`, but keep the pens. Also return the row at which each point's stroke began."""
    ink = thin(rows, tolerance, budget)
    kept, origins = np.empty((len(ink), rows.shape[1])), np.empty(len(ink), np.int64)
    first = -1
    for i in range(len(ink)):
        if i == 0 or ink[i - 1, LIFT]:
            # Thinning keeps a stroke's first point, unless it drops the whole stroke.
            first += 1
            while (first and not rows[first - 1, LIFT]) or (
                rows[first, 0] != ink[i, 0] or rows[first, 1] != ink[i, 1]
            ):
                first += 1
        origins[i] = first
        for column in range(rows.shape[1]):
            kept[i, column] = ink[i, column] if column < PEN else rows[first, column]
    return kept, origins
