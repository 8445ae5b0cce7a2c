"""Draw the gallery that ships: `python -m inkling_models.sketch.artist.training.gallery`."""

from itertools import islice

from inkling_models import sketch
from inkling_models.sketch.gallery.shelves import SHIPPED, Shelf
from inkling_models.sketch.ink import from_strokes

CREDIT = "Drawn by Inkling’s own model"  # noqa: RUF001
EACH = 16
TRIES = 40
TEMPERATURES = (0.25, 0.4, 0.55)


def drawings_of(word: str) -> list[sketch.Drawing]:
    endings = (
        sketch.finish([], word, seed, temperature=TEMPERATURES[seed % 3], candidates=6).strokes
        for seed in range(TRIES)
    )
    named = (each for each in endings if sketch.recognises(each, word))
    return [sketch.Drawing(word, from_strokes(each)) for each in islice(named, EACH)]


if __name__ == "__main__":
    Shelf.of([each for word in sketch.words() for each in drawings_of(word)], CREDIT).save(SHIPPED)
