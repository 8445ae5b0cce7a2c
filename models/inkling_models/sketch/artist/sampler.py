"""Turn one decoder step's outputs into the next point of each drawing in a batch."""

import math

import numpy as np
from numpy.typing import NDArray

from inkling_models.compiled import compiled
from inkling_models.sketch.artist import layout, pen
from inkling_models.sketch.ink import LIFT

Floats = NDArray[np.float32]

EDGE = 1.15  # The pen may stray this far from the frame's centre.


@compiled
def advance(
    outputs: Floats,
    steps: Floats,
    luck: NDArray[np.float64],
    temperatures: tuple[float, float],
    may_end: bool,
    points: NDArray[np.float64],
) -> int:
    """Move each row of `steps` on, in place, and return how many drawings ended instead.

    A row of `points` becomes the new x and y, and the pen's state on the way there.
    A row of `luck` is two uniform numbers, then two Gaussian ones.
    """
    choosing, placing = temperatures
    ended = 0
    for row in range(len(steps)):
        logits = outputs[row]
        states = layout.PEN_STATES if may_end else pen.END
        state = _choose(logits, 0, 1, states, choosing, luck[row, 0])
        state = pen.UP if steps[row, pen.BLANK] else state
        points[row, LIFT] = state
        if state == pen.END:
            ended += 1
            continue
        first = layout.PEN_STATES + state * layout.COMPONENTS * layout.COMPONENT
        chosen = _choose(logits, first, layout.COMPONENT, layout.COMPONENTS, choosing, luck[row, 1])
        component = logits[first + chosen * layout.COMPONENT :]
        x, y = _place(component, placing * luck[row, 2], placing * luck[row, 3])
        points[row, 0], points[row, 1] = x, y
        pen.move(steps[row], x, y, state == pen.UP)
    return ended


@compiled
def _choose(
    logits: Floats, first: int, stride: int, count: int, temperature: float, luck: float
) -> int:
    top, total = -math.inf, 0.0
    for i in range(count):
        top = max(top, logits[first + i * stride])
    for i in range(count):
        total += math.exp((logits[first + i * stride] - top) / temperature)
    left = luck * total
    for i in range(count):
        left -= math.exp((logits[first + i * stride] - top) / temperature)
        if left < 0:
            return i
    return count - 1


@compiled
def _place(component: Floats, across: float, down: float) -> tuple[float, float]:
    correlation = layout.MOST_CORRELATION * math.tanh(component[layout.CORRELATION])
    down = correlation * across + math.sqrt(1 - correlation**2) * down
    x = component[layout.MEAN_X] + across * _spread(component[layout.LOG_SPREAD_X])
    y = component[layout.MEAN_Y] + down * _spread(component[layout.LOG_SPREAD_Y])
    return min(max(x, -EDGE), EDGE), min(max(y, -EDGE), EDGE)


@compiled
def _spread(raw: float) -> float:
    return math.exp(min(raw + layout.LOG_USUAL_SPREAD, 2.0)) + layout.LEAST_SPREAD
