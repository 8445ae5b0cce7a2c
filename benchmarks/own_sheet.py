"""The contact sheet in the docs: starts of our own making, and the first ending of each."""

import sys

import numpy as np

from benchmarks.sheets import write_sheet
from inkling_models import sketch
from inkling_models.sketch.ink import from_strokes
from tests.shapes import arc, line

STARTS = [
    [arc(500, 500, 150)],
    [arc(500, 500, 260, 130)],
    [line((300, 400), (304, 620), (700, 624), (696, 398), (300, 400))],
    [arc(500, 500, 220, 170, 0, 180)],
    [line((420, 300), (414, 700)), line((560, 296), (568, 702))],
]
COLUMNS = 8


def main(path):
    """In each row, half the words are the best guesses for the start, and half are random."""
    rng, cells = np.random.default_rng(0), []
    for start in STARTS:
        likely = [guess.word for guess in sketch.guess(start, COLUMNS // 2)]
        for word in [*likely, *rng.choice(sketch.words(), COLUMNS // 2).tolist()]:
            ending = sketch.finish(start, word, seed=0)
            cells.append((word, from_strokes(start), from_strokes(ending.strokes)))
    write_sheet(path, cells, COLUMNS)


if __name__ == "__main__":
    main(sys.argv[1])
