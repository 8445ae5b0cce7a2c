"""Which copy of a round's drawing is kept, when tabs, timers and servers each send their own.

Until the round is decided, the newest ink is kept. From then on the drawing may be completed but
not replaced: a later copy is kept only if it carries on from the ink that decided the round.
"""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from inkling_models.sketch.ink import LIFT, Listed, from_strokes
from inkling_models.sketch.pens import Pens

SAMPLES = 64
NEAR = 5  # Canvas units. Two thinned copies of one line lie closer than this.
NEARLY_ALL = 0.97
RETOUCHED = 0.5  # The share that must remain of a drawing that is still recognised.


@dataclass(frozen=True)
class Copy:
    strokes: Listed
    won: bool  # The round is won, and this ink is recognised.
    author: str  # The connection that held it.
    inked_at: float
    # The ink that decided the round. A copy that arrives after the decision gives its own.
    core: Listed | None = None
    pens: Pens = field(default_factory=list)


def to_keep(kept: Copy, new: Copy) -> Copy | None:
    """Return what to store in place of `kept`, or nothing to leave it as it is."""
    if new.won and not kept.won:
        return new
    if new.inked_at < kept.inked_at:
        return None
    if not (kept.core or kept.won or new.core):
        return new
    core, length = kept.core or kept.strokes, _length(new.strokes) / NEARLY_ALL
    # Less ink from the same connection is an undo. From another, it is a tab that is behind.
    if length < _length(core if new.author == kept.author else kept.strokes):
        return None
    if _share_within(core, new.strokes) < (RETOUCHED if new.won else NEARLY_ALL):
        return None
    return replace(new, won=kept.won, core=core)


def _segments(strokes: Listed) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return each point, and the step to the next one in its stroke."""
    ink = from_strokes(strokes)
    starts = ink[:, :LIFT]
    return starts, (np.roll(starts, -1, axis=0) - starts) * (1 - ink[:, LIFT:])


def _length(strokes: Listed) -> float:
    return float(np.hypot(*_segments(strokes)[1].T).sum())


def _share_within(part: Listed, whole: Listed) -> float:
    """Return how much of `part`, by length, lies on the lines of `whole`."""
    starts, steps = _segments(part)
    weights = np.hypot(*steps.T) + 1  # So that a dot counts too.
    ends = weights.cumsum()
    along = (np.arange(SAMPLES) + 0.5) * ends[-1] / SAMPLES
    index = np.searchsorted(ends, along)
    samples = starts[index] + steps[index] * (1 - (ends[index] - along) / weights[index])[:, None]

    starts, steps = _segments(whole)
    offsets = samples[:, None] - starts  # [samples, segments, 2]
    shares = ((offsets * steps).sum(2) / np.maximum((steps**2).sum(1), 1e-9)).clip(0, 1)
    distances = np.linalg.norm(offsets - shares[..., None] * steps, axis=2).min(1)
    return float((distances <= NEAR).mean())
