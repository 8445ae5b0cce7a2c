"""A drawing that arrives piece by piece, and whose next guess costs no more as it grows."""

import numpy as np

from inkling_models.sketch.ink import LIFT, Ink
from inkling_models.sketch.simplify import BOX, BUDGET, FINE_TOLERANCE, extent, thin

BLOCK = 512


class Pad:
    """Keeps every raw point, for undo, and after each full block a thinned copy of all so far."""

    def __init__(self) -> None:
        self._blocks: list[Ink] = []
        self._summaries: list[Ink] = [np.empty((0, 3))]
        self._tail: Ink = np.empty((0, 3))

    def __len__(self) -> int:
        return len(self._blocks) * BLOCK + len(self._tail)

    def write(self, keep: int, points: Ink) -> bool:
        """Keep the first `keep` points, which must exist, and append `points`.

        Say whether the drawing may look different. It does not after a pen that rests or lifts.
        """
        if keep == len(self) and not len(points):
            return False
        changed = keep < len(self) or not self._rests(points)
        whole, part = divmod(keep, BLOCK)
        if whole < len(self._blocks):
            self._tail = self._blocks[whole]
            del self._blocks[whole:], self._summaries[whole + 1 :]
        self._tail = np.concatenate([self._tail[:part], points])
        while len(self._tail) >= BLOCK:
            block, self._tail = self._tail[:BLOCK].copy(), self._tail[BLOCK:]
            ink = np.concatenate([self._summaries[-1], block])
            self._blocks.append(block)
            self._summaries.append(thin(ink, FINE_TOLERANCE * extent(ink) / BOX, BUDGET))
        return changed

    def _rests(self, points: Ink) -> bool:
        if not len(self._tail):
            return False
        rows = self._tail[-1:].tolist() + points.tolist()
        return all(row == [*rows[-1][:LIFT], 0] for row in rows[:-1])

    def ink(self) -> Ink:
        """Return the whole drawing, in a bounded number of points."""
        return np.concatenate([self._summaries[-1], self._tail])
