"""A drawing that arrives piece by piece, and whose next guess costs no more as it grows."""

from collections.abc import Sequence

import numpy as np

from inkling_models.sketch import colouring
from inkling_models.sketch.ink import LIFT, Ink
from inkling_models.sketch.pens import PASSES, Change, Picture, Rows, codes, thin_rows
from inkling_models.sketch.simplify import BOX, BUDGET, FINE_TOLERANCE, extent

BLOCK = 512


class Pad:
    """Keeps every raw point, for undo, and after each full block a thinned copy of all so far."""

    def __init__(self) -> None:
        self._blocks: list[Rows] = []
        self._summaries: list[Rows] = [np.empty((0, PASSES + 1))]
        self._tail: Rows = np.empty((0, PASSES + 1))

    def __len__(self) -> int:
        return len(self._blocks) * BLOCK + len(self._tail)

    def write(self, keep: int, points: Ink, pens: Sequence[Change] = ()) -> bool:
        """Keep the first `keep` points, which must exist, and append `points`, drawn with `pens`.

        Say whether the drawing may look different. It does not after a pen that rests or lifts.
        """
        rows = np.column_stack([points, codes(pens, len(points)), np.zeros(len(points))])
        if keep == len(self) and not len(points):
            return False
        changed = keep < len(self) or not self._rests(points)
        whole, part = divmod(keep, BLOCK)
        if whole < len(self._blocks):
            self._tail = self._blocks[whole]
            del self._blocks[whole:], self._summaries[whole + 1 :]
        self._tail = np.concatenate([self._tail[:part], rows])
        while len(self._tail) >= BLOCK:
            block, self._tail = self._tail[:BLOCK].copy(), self._tail[BLOCK:]
            self._blocks.append(block)
            self._summaries.append(_summary(np.concatenate([self._summaries[-1], block])))
        return changed

    def _rests(self, points: Ink) -> bool:
        if not len(self._tail):
            return False
        rows = self._tail[-1:, : LIFT + 1].tolist() + points.tolist()
        return all(row == [*rows[-1][:LIFT], 0] for row in rows[:-1])

    def picture(self) -> Picture:
        """Return the drawing to show, in a bounded number of points. It is a copy."""
        return Picture(np.concatenate([self._summaries[-1], self._tail]))

    def ink(self) -> Ink:
        """Return the lines to guess at, without their colouring, in a bounded number of points."""
        return colouring.lines(self.picture().rows)


def _summary(rows: Rows) -> Rows:
    """Shading has a budget of its own, so that minutes of it do not wear down the lines."""
    tolerance = FINE_TOLERANCE * extent(rows) / BOX
    rows, _ = thin_rows(rows, tolerance, len(rows))
    if len(rows) <= BUDGET:
        return rows
    rows[:, PASSES] = colouring.shading(rows)  # Once thinned, it may no longer look like shading.
    parts, origins = [], []
    for chosen in map(np.flatnonzero, (rows[:, PASSES] == 0, rows[:, PASSES] > 0)):
        part, starts = thin_rows(rows[chosen], tolerance, BUDGET)
        parts.append(part)
        origins.append(chosen[starts])
    return np.concatenate(parts)[np.concatenate(origins).argsort(kind="stable")]


def warm_up() -> None:
    """Run the hot loops once, so that no player waits for them to be compiled or loaded."""
    pad = Pad()
    pad.write(0, np.array([(0, 0, 0), (99, 99, 1), *[(9, 9, 0), (90, 9, 0)] * BLOCK], float))
    pad.ink()
