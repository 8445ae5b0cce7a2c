"""Keep an ending on the caller's canvas, and clear of what else is there."""

import copy
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from inkling_models.errors import InputError
from inkling_models.sketch.artist.frame import Frame
from inkling_models.sketch.ink import LIFT, MAX_COORDINATE, Ink

Size = tuple[float, float]
Box = tuple[float, float, float, float]  # Left, top, right and bottom.

MARGIN = 0.015  # Of the canvas, so that the pen's width stays on it too.
FILL = 0.7  # Of the canvas, for a drawing that has no start to take its size from.
GAP = 0.06  # Of a start's size: what is left free beside another thing.
NO_CANVAS = 255  # Such a drawing then fills Quick Draw's box.


class Canvas:
    """From 0 to a width and height, or without bounds."""

    def __init__(self, size: Size | None) -> None:
        self.bounded = size is not None
        if size is None:
            self.low, self.high = np.full(2, -np.inf), np.full(2, np.inf)
            self.middle = Frame(np.full(2, NO_CANVAS / 2), NO_CANVAS / 2)
            return
        if np.shape(size) != (2,) or not all(0 < side <= MAX_COORDINATE for side in size):
            raise InputError("canvas must be a width and a height, both above 0")
        sides = np.array(size, float)
        self.low, self.high = MARGIN * sides, (1 - MARGIN) * sides
        self.middle = Frame(sides / 2, FILL * min(size) / 2)

    def clear_of(self, boxes: Iterable[Box], start: Ink) -> "Canvas":
        """Return the part around the start that touches none of the boxes."""
        corners = _corners(boxes)
        if not len(corners):
            return self
        begun = start[:, :LIFT] if len(start) else self.middle.centre[None]
        least, most = begun.min(axis=0), begun.max(axis=0)
        gaps = np.hstack([least - corners[:, 1], corners[:, 0] - most])  # [boxes, sides]
        gaps -= np.minimum(GAP * (most - least).max(), gaps / 2)
        room = np.concatenate([least - self.low, self.high - most]).clip(max=MAX_COORDINATE)
        # The nearest first, since a side that is given up to one box may shut out others too.
        for gap in gaps[gaps.max(axis=1).argsort()]:
            if gap.max() > 0 and (gap < room).all():
                room[gap.argmax()] = gap.max()
        part = copy.copy(self)
        part.bounded, part.low, part.high = True, least - room[:2], most + room[2:]
        return part

    def overflow(self, low: NDArray[np.float64], high: NDArray[np.float64]) -> NDArray[np.float64]:
        """Return how far boxes, given by two corners [..., 2], reach past the edges."""
        return np.asarray(np.maximum(self.low - low, high - self.high).max(axis=-1).clip(min=0))

    def squeeze(self, added: Ink, start: Ink) -> Ink:
        """Press in what lies between the start and beyond an edge. The join does not move."""
        inside = added.copy()
        for axis, values in enumerate(added[:, :LIFT].T):
            low, high = self.low[axis], self.high[axis]
            least, most = values.min(), values.max()
            if low <= least and most <= high:
                continue
            # A start that touches the edge leaves no room beside it, so take a little of its own.
            room = (min(most, high) - max(least, low)) / 10
            begun = start[:, axis] if len(start) else self.middle.centre[[axis]]
            near = np.clip([begun.min(), begun.max()], low + abs(room), high - abs(room))
            reach = [min(least, low), *near, max(most, high)]
            inside[:, axis] = np.interp(values, reach, [low, *near, high]).clip(low, high)
        if len(start) and (added[0, :LIFT] == start[-1, :LIFT]).all():
            inside[0] = added[0]
        return inside


def _corners(boxes: Iterable[Box]) -> NDArray[np.float64]:
    """[boxes, least or most, axis]"""
    try:
        corners = np.array([np.reshape(box, (2, 2)) for box in boxes], float).reshape(-1, 2, 2)
    except (TypeError, ValueError) as error:
        raise InputError("avoid must be a list of boxes: left, top, right, bottom") from error
    if not np.isfinite(corners).all():
        raise InputError("the boxes to avoid must be finite")
    return np.sort(corners, axis=1)
