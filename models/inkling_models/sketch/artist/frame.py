"""The frame in which the artist draws: a whole drawing is centred, and its longer side is -1..1.

A start does not say how large its drawing will be. So the artist first chooses where the start
sits in the frame, its *placement*, and only then draws.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from inkling_models.sketch.ink import LIFT, Ink
from inkling_models.sketch.simplify import BOX, BUDGET, bounds, fit, thin

TOLERANCE = 3 * 2 / BOX  # Half as coarse again as the data set: a fifth fewer steps to sample.
MAX_POINTS = 100
SMALLEST_START = 0.03  # As a share of the whole drawing.
# Coarse enough that a start's smoothness does not give away its size in the data set.
OUTLINE_TOLERANCE = 6.0


@dataclass(frozen=True)
class Frame:
    """Where the frame lies in a caller's coordinates."""

    centre: NDArray[np.float64]
    radius: float

    @classmethod
    def around(cls, ink: Ink) -> "Frame":
        left, top, width, height = bounds(ink)
        return cls(np.array([left + width / 2, top + height / 2]), max(width, height) / 2)

    def enter(self, ink: Ink) -> Ink:
        inside = ink.copy()
        inside[:, :LIFT] = (ink[:, :LIFT] - self.centre) / (self.radius or 1)
        return inside

    def leave(self, ink: Ink) -> Ink:
        outside = ink.copy()
        outside[:, :LIFT] = ink[:, :LIFT] * self.radius + self.centre
        return outside


def framed(ink: Ink) -> Ink:
    """Put a whole drawing in the frame, as coarse as the artist draws."""
    fitted = fit(ink)
    return thin(Frame.around(fitted).enter(fitted), TOLERANCE, BUDGET)


def outline(start: Ink) -> Ink:
    """Return the start as the encoder reads it to choose a placement."""
    return thin(fit(start), OUTLINE_TOLERANCE, MAX_POINTS)


def placement(start: Ink) -> NDArray[np.float64]:
    """Return the log of the size, and the centre, of a start that is in the frame."""
    own = Frame.around(start)
    return np.array([np.log(max(own.radius, SMALLEST_START)), *own.centre])
