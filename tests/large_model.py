"""The real large model, downloaded once for all runs of the tests."""

import functools

import platformdirs

from running import inkling
from shapes import arc, line

HEART = [arc(35, 35, 15, stop=200), arc(65, 35, 15, start=-20, stop=180)]
HEART += [line((21, 40), (50, 85), (79, 40))]
VOLCANO = [line((5, 95), (38, 45), (45, 49), (55, 49), (62, 45), (95, 95), (5, 95))]
VOLCANO += [line((46, 42), (38, 22), (28, 16)), line((50, 42), (50, 8))]
VOLCANO += [line((54, 42), (62, 22), (72, 16))]
VOLCANO += [line((33, 53), (39, 66), (44, 57), (50, 72), (56, 57), (61, 65), (67, 53))]
_LETTERS = {
    "A": [line((0, 20), (6, 0), (12, 20)), line((3, 12), (9, 12))],
    "C": [arc(7, 10, 7, 10, 50, 310)],
    "E": [line((11, 0), (0, 0), (0, 20), (11, 20)), line((0, 10), (9, 10))],
    "H": [line((0, 0), (0, 20)), line((11, 0), (11, 20)), line((0, 10), (11, 10))],
    "L": [line((0, 0), (0, 20), (11, 20))],
    "N": [line((0, 20), (0, 0), (12, 20), (12, 0))],
    "O": [arc(6, 10, 7, 10)],
    "R": [line((0, 20), (0, 0), (9, 1), (11, 6), (8, 10), (0, 11), (11, 20))],
    "T": [line((0, 0), (12, 0)), line((6, 0), (6, 20))],
    "V": [line((0, 0), (6, 20), (12, 0))],
}


def written(word):
    return [
        [[x + 17 * place for x in xs], ys]
        for place, letter in enumerate(word.upper())
        for xs, ys in _LETTERS[letter]
    ]


@functools.cache
def folder():
    """For INKLING_LARGE_MODEL."""
    kept = platformdirs.user_cache_path("inkling-tests") / "large-model"
    done = inkling("download", "large-model", INKLING_LARGE_MODEL=kept)
    assert done.returncode == 0, done.stderr
    return kept
