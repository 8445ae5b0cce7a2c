"""A palm's creases as Bezier curves, and their drawing.

Places are in the unit square, with y down and the fingers at the top.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias, get_args

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

SIDE = 128
FINER = 4  # Lines are drawn this much larger, since OpenCV's widths are whole pixels.
MAIN_WIDTHS = (2.4 / SIDE, 2.8 / SIDE)
WRINKLE_WIDTH = 0.75 / SIDE
WRINKLE_COUNTS = (5, 14)

Template: TypeAlias = Literal["normal", "bridge", "fork", "cross", "sydney"]
TEMPLATES: tuple[Template, ...] = get_args(Template)
Points: TypeAlias = NDArray[np.float64]  # [count, 2]
Plane: TypeAlias = NDArray[np.float32]  # [SIDE, SIDE]

# The lowest and highest (x, y) at which the head line ends. The paper keeps it level; in real
# crops it slopes towards the wrist.
HEAD_ENDS: dict[Template, tuple[tuple[float, float], tuple[float, float]]] = {
    "normal": ((0.5, 0.3), (0.8, 0.65)),
    "bridge": ((0.6, 0.35), (1, 0.6)),
    "fork": ((0.48, 0.28), (0.52, 0.45)),
    "cross": ((0.99, 0.25), (1, 0.35)),
    "sydney": ((0.9, 0.4), (1, 0.6)),
}


class Crease(NamedTuple):
    """A Bezier curve's three control points, or any longer line point by point."""

    points: Points
    width: float

    def line(self) -> Points:
        return _along(self.points, np.linspace(0, 1, 24)) if len(self.points) == 3 else self.points


def main_lines(template: Template, rng: Generator) -> list[Crease]:
    """Return the creases that name a template, with the thumb on the left."""
    between = rng.uniform
    # The released code lets the life line start mid-palm; a real one starts at the edge.
    life = _bowed(
        between((0, 0.25), (0.05, 0.35)), between((0.4, 0.9), (0.6, 1)), between(0.1, 0.25)
    )
    head = _bowed(
        between((0, 0.25), (0.05, 0.3)), between(*HEAD_ENDS[template]), between(0.05, 0.1)
    )
    heart = _bowed(
        between((0.2, 0.05), (0.6, 0.15)), between((0.99, 0.25), (1, 0.3)), between(-0.1, -0.05)
    )
    whole = [life, head] if template == "cross" else [life, head, heart]
    curves = [_trimmed(each, between(0, 0.1), between(0.9, 1)) for each in whole]
    # These two start on the lines as trimmed, so that they really join them.
    if template == "bridge":
        ends = (
            _along(curves[2], between(0.2, 0.4, 1))[0],
            _along(curves[1], between(0.5, 0.6, 1))[0],
        )
        curves.append(_bowed(*ends, between(-0.12, -0.1)))
    if template == "fork":
        end = between((0.7, 0.3), (0.95, 0.45))
        curves.append(_bowed(curves[1][-1], end, between(-0.12, -0.1)))
    return [Crease(each, between(*MAIN_WIDTHS)) for each in curves]


def wrinkles(rng: Generator) -> list[Crease]:
    found = []
    for _ in range(rng.integers(*WRINKLE_COUNTS, endpoint=True)):
        start, angle = rng.random(2), rng.uniform(0, 2 * np.pi)
        end = start + rng.uniform(0.1, 0.5) * np.array([np.cos(angle), np.sin(angle)])
        bow, place = np.clip(rng.normal((0, 0.5), 0.4), (-0.6, 0.3), (0.6, 0.7))
        found.append(Crease(_bowed(start, end, bow, place), WRINKLE_WIDTH))
    return found


def mirrored(creases: Sequence[Crease]) -> list[Crease]:
    return [Crease(each.points * (-1, 1) + (1, 0), each.width) for each in creases]


def draw(creases: Sequence[Crease]) -> Plane:
    """Return dark lines on white, from -1 to 1."""
    side = SIDE * FINER
    sheet = np.full((side, side), 255, np.uint8)
    for crease in creases:
        line = np.rint(crease.line() * side).astype(np.int32)
        cv2.polylines(sheet, [line], False, 0, max(round(crease.width * side), 1))
    small = cv2.resize(sheet, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    return small.astype(np.float32) / 127.5 - 1


def _bowed(start: ArrayLike, end: ArrayLike, bow: float, place: float = 0.5) -> Points:
    """A positive `bow` lifts a line that runs from left to right."""
    start, end = np.asarray(start), np.asarray(end)
    across, down = end - start
    return np.array([start, place * start + (1 - place) * end + (bow * down, -bow * across), end])


def _along(curve: Points, shares: NDArray[np.float64]) -> Points:
    return _blend(curve, shares[:, None], shares[:, None])


def _trimmed(curve: Points, first: float, last: float) -> Points:
    """Return the control points of the part between two shares of a curve."""
    ends = np.array([[first], [first], [last]]), np.array([[first], [last], [last]])
    return _blend(curve, *ends)


def _blend(curve: Points, one: NDArray[np.float64], other: NDArray[np.float64]) -> Points:
    """The curve's polar form: a point on it for equal shares, and a control point otherwise."""
    middle = one + other - 2 * one * other
    blend: Points = (1 - one) * (1 - other) * curve[0] + middle * curve[1] + one * other * curve[2]
    return blend
