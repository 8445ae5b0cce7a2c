"""Tell a painted sky, sea or ground from the lines of a picture, by its pen, shape and place."""

import numpy as np

from inkling_models.sketch.ink import LIFT
from inkling_models.sketch.pens import PEN, WIDTH, WIDTHS, Rows
from inkling_models.sketch.simplify import bounds, length

# Shares of the canvas's side.
EDGE = 0.15  # A sky begins so near the top, and the ground ends so near the bottom.
ACROSS = 0.8  # So wide a patch need not reach either.
BROAD = 0.4  # The least width of a patch in a wide pen. Another must go across.
# Heights, as shares of the stroke's width.
BAND, FLAT = 0.5, 0.2
PASSES = 1.25  # Its length over its box's perimeter, which is at most 1 for a simple outline.


def painted(strokes: list[Rows], side: float) -> list[list[int]]:
    """Return the strokes of each background. Those that go on in its pen, within it, are in it."""
    found: list[list[int]] = []
    reach = np.zeros(2)  # From the top to the bottom of the last one.
    for number, stroke in enumerate(strokes):
        pen, heights = stroke[0, PEN], stroke[:, LIFT - 1]
        goes_on = bool(found) and found[-1][-1] == number - 1 and strokes[number - 1][0, PEN] == pen
        low, high = heights.min(), heights.max()
        if _is_background(stroke, side):
            if not (goes_on and low <= reach[1] and high >= reach[0]):
                found.append([])
                reach = np.array([low, high])
            margin = 2 * (pen % WIDTHS)
            reach = np.array([min(reach[0], low - margin), max(reach[1], high + margin)])
            found[-1].append(number)
        elif goes_on and reach[0] <= low and high <= reach[1]:
            found[-1].append(number)
    return found


def _is_background(stroke: Rows, side: float) -> bool:
    _, top, width, height = bounds(stroke)
    colour, breadth = divmod(stroke[0, PEN], WIDTHS)
    wide, across = breadth > 2 * WIDTH, width >= ACROSS * side
    at_edge = top <= EDGE * side or top + height >= (1 - EDGE) * side
    if not (colour or wide) or width < BROAD * side or height > BAND * width:
        return False
    if length(stroke) >= PASSES * 2 * (width + height):
        return bool((wide and at_edge) or (across and (wide or at_edge)))
    return bool(colour and wide and across and at_edge and height <= FLAT * width)
