"""What the decoder is told at each point, in training and in sampling alike.

Step 0 comes before any ink, and step n follows point n. At each step the decoder says what the
pen does there (stays down, lifts, or ends the drawing), and where it goes if down or if lifted.
The paper chooses the pen before seeing where it lands; here a loop can end because it closed.
"""

import math

import numpy as np
from numpy.typing import NDArray

from inkling_models.compiled import compiled
from inkling_models.sketch.ink import LIFT, Ink

DOWN, UP, END = range(3)
PADDING = -100  # In training, the state of the steps after a drawing. Cross-entropy ignores it.

# Columns of a step.
PLACE = 0  # x, y
HOME = 2  # x, y of the stroke's first point
OFFSET = 4  # x, y, length, and heading as x, y
WAY_HOME = 9  # x, y, length
STARTS = 12
BLANK = 13
COUNT = 14
WAVES = 15  # Sine and cosine of x and y, at each octave
OCTAVES = 4
MAP = WAVES + 4 * OCTAVES  # Where there is ink so far, which an LSTM is slow to learn to recall.
MAP_SIDE = 8
FEATURES = MAP + MAP_SIDE**2


@compiled
def steps(ink: Ink) -> NDArray[np.float32]:
    """Return step 0 and the step after each point: [points + 1, FEATURES]."""
    rows = np.zeros((len(ink) + 1, FEATURES), np.float32)
    rows[0, BLANK] = 1
    for i in range(len(ink)):
        for column in range(FEATURES):
            rows[i + 1, column] = rows[i, column]
        move(rows[i + 1], ink[i, 0], ink[i, 1], i == 0 or ink[i - 1, LIFT] > 0)
    return rows


@compiled
def move(step: NDArray[np.float32], x: float, y: float, starts: bool) -> None:
    """Turn one step into the next, in place. `starts` if the pen came here lifted."""
    run_x, run_y = x - step[PLACE], y - step[PLACE + 1]
    length = math.hypot(run_x, run_y)
    if starts:
        step[HOME], step[HOME + 1] = x, y
    else:
        samples = int(length * MAP_SIDE) + 1
        for sample in range(samples):
            back = (sample + 0.5) / samples
            _mark(step, x - back * run_x, y - back * run_y, 3 * length / samples)
    step[PLACE], step[PLACE + 1] = x, y
    step[OFFSET], step[OFFSET + 1], step[OFFSET + 2] = 3 * run_x, 3 * run_y, 3 * length
    step[OFFSET + 3], step[OFFSET + 4] = run_x / (length + 0.01), run_y / (length + 0.01)
    home_x, home_y = step[HOME] - x, step[HOME + 1] - y
    distance = math.hypot(home_x, home_y)
    # Large when near home, since that is where it decides whether a loop is closed.
    step[WAY_HOME], step[WAY_HOME + 1] = home_x / (distance + 0.1), home_y / (distance + 0.1)
    step[WAY_HOME + 2] = 0.2 / (distance + 0.1)
    step[STARTS], step[BLANK] = 2 * starts, 0
    step[COUNT] += 0.02
    for octave in range(OCTAVES):
        pitch, column = math.pi * 2**octave * 0.75, WAVES + 4 * octave
        step[column], step[column + 1] = math.sin(pitch * x), math.cos(pitch * x)
        step[column + 2], step[column + 3] = math.sin(pitch * y), math.cos(pitch * y)


@compiled
def _mark(step: NDArray[np.float32], x: float, y: float, amount: float) -> None:
    across = min(max((x + 1) / 2, 0.0), 0.999) * (MAP_SIDE - 1)
    down = min(max((y + 1) / 2, 0.0), 0.999) * (MAP_SIDE - 1)
    for row in range(int(down), int(down) + 2):
        for column in range(int(across), int(across) + 2):
            cell = MAP + row * MAP_SIDE + column
            share = (1 - abs(across - column)) * (1 - abs(down - row))
            step[cell] = min(step[cell] + amount * share, 1.0)
