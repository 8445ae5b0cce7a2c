"""Choose an ending that the recogniser names, of a likely size and with a usual amount of ink."""

import math
import statistics
from collections.abc import Sequence

import numpy as np

from inkling_models.compiled import compiled
from inkling_models.sketch.artist import layout
from inkling_models.sketch.artist.canvas import Canvas
from inkling_models.sketch.artist.sampler import Floats
from inkling_models.sketch.ink import LIFT, Ink
from inkling_models.sketch.recogniser import Recogniser
from inkling_models.sketch.simplify import extent, length

# In nats, beside the recogniser's log-probability.
OVERFLOW_COST = 12.0  # For reaching past the edge by the drawing's own size.
SIZE_COST = 0.5  # For a size that is less likely by a factor of e.
INK_COST = 0.3  # For differing from the others by a factor of e. The recogniser likes any detail.
SLIGHT = 0.1  # A gain that is not worth another look.
MORE_INK = 0.3  # The log of what the median lacks, since the longest endings are never waited for.
NEAR_SIZE = math.log(1.5)
LEAST_CHANCE = 0.02


class Chooser:
    """Holds the best ending so far. The recogniser looks only at those that could beat it."""

    def __init__(
        self, judge: Recogniser, label: int, start: Ink, placements: Floats | None, canvas: Canvas
    ) -> None:
        self._judge, self._label, self._placements, self._canvas = judge, label, placements, canvas
        self._start_size = extent(start) if len(start) else 0
        self._amounts: list[float] = []
        self.score, self.whole, self.given = -math.inf, start, len(start)

    def consider(self, wholes: Sequence[Ink], given: int) -> None:
        """Each of `wholes` begins with `given` points of the start."""
        sizes = [extent(each) or 1e-300 for each in wholes]
        added = (length(each[max(given - 1, 0) :]) for each in wholes)
        amounts = [math.log(each + 0.02 * max(sizes)) for each in added]
        self._amounts += amounts
        hopes = -INK_COST * (np.array(amounts) - statistics.median(self._amounts) - MORE_INK) ** 2
        if self._placements is not None and self._start_size:
            hopes += SIZE_COST * _size_fit(
                np.log(self._start_size / np.array(sizes)), self._placements
            )
        if self._canvas.bounded:
            hopes -= OVERFLOW_COST * np.array([self._overflow(x[given:]) for x in wholes]) / sizes
        for number in np.argsort(-hopes).tolist():
            if hopes[number] < self.score + SLIGHT:
                break
            score = hopes[number] + self._judge.glance([wholes[number]])[0, self._label]
            if score > self.score:
                self.score, self.whole, self.given = score, wholes[number], given

    def _overflow(self, added: Ink) -> float:
        return float(
            self._canvas.overflow(added[:, :LIFT].min(axis=0), added[:, :LIFT].max(axis=0))
        )


@compiled
def _size_fit(log_shares: Ink, placements: Floats) -> Ink:
    """Return the log-chance that the start is about each share of the whole, less the best."""
    chances = np.full(len(log_shares), LEAST_CHANCE)
    weights = np.exp(placements[:, 0] - placements[:, 0].max())
    for component, weight in zip(placements, weights / weights.sum()):  # noqa: B905 - numba lacks it.
        spread = math.exp(component[4] + layout.LOG_USUAL_SPREAD) + layout.LEAST_PLACEMENT_SPREAD
        for i in range(len(chances)):
            off, scale = log_shares[i] - component[1], spread * math.sqrt(2)
            above, below = math.erf((off + NEAR_SIZE) / scale), math.erf((off - NEAR_SIZE) / scale)
            chances[i] += weight * (above - below) / 2
    return np.asarray(np.log(chances / chances.max()))
