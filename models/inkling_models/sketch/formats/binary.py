"""Quick Draw's .bin files."""

from collections.abc import Iterator
from io import BufferedIOBase

import numpy as np
from numpy.typing import NDArray

from inkling_models.compiled import compiled
from inkling_models.errors import InputError
from inkling_models.sketch.formats import Record, country
from inkling_models.sketch.ink import LIFT, MAX_POINTS, Ink

BLOCK = 1 << 20  # Holds any one drawing.
HEADER = 17  # Key id, country, recognised, timestamp, then two bytes of stroke count.


def records(file: BufferedIOBase, word: str) -> Iterator[Record]:
    rest, count = b"", 0
    while len(rest) < BLOCK and (block := file.read(BLOCK)):
        buffer = np.frombuffer(rest + block, np.uint8)
        start = 0
        while True:
            stop, points = _measure(buffer, start)
            if stop > len(buffer) or points > MAX_POINTS:
                break
            code = country(buffer[start + 8 : start + 10].tobytes().decode("latin-1"))
            yield Record(word, _unpack(buffer, start, points), code)
            start, count = stop, count + 1
        rest = buffer[start:].tobytes()
    if rest:
        raise InputError(f"drawing {count + 1} is cut short, or this is not a Quick Draw .bin file")


@compiled
def _count_at(buffer: NDArray[np.uint8], position: int) -> int:
    if position + 2 > len(buffer):
        return 0
    return int(buffer[position] + 256 * np.int64(buffer[position + 1]))


@compiled
def _measure(buffer: NDArray[np.uint8], start: int) -> tuple[int, int]:
    """Return where the drawing stops, which may be past the buffer, and its number of points."""
    stop, points = start + HEADER, 0
    for _ in range(_count_at(buffer, stop - 2)):
        count = _count_at(buffer, stop)
        stop, points = stop + 2 + 2 * count, points + count
    return stop, points


@compiled
def _unpack(buffer: NDArray[np.uint8], start: int, points: int) -> Ink:
    ink = np.empty((points, 3))
    position, row = start + HEADER, 0
    while row < points:
        count = _count_at(buffer, position)
        position += 2
        for i in range(count):
            ink[row, 0], ink[row, 1] = buffer[position + i], buffer[position + count + i]
            ink[row, LIFT] = i == count - 1
            row += 1
        position += 2 * count
    return ink
