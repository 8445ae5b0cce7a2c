"""Pictures and SVGs, each of one drawing, which is traced."""

import io
from collections.abc import Iterator

from inkling_models import images, vectors
from inkling_models.sketch import tracing
from inkling_models.sketch.formats import Record

SVG_SIDE = 800  # Pixels.


def picture(file: io.BufferedReader, word: str) -> Iterator[Record]:
    yield Record(word, tracing.trace(images.read(file.read(images.MAX_BYTES + 1))))


def svg(file: io.BufferedReader, word: str) -> Iterator[Record]:
    """It is traced as it is shown, because many programs save a pen's line as a filled shape."""
    yield Record(word, tracing.trace(vectors.render(file.read(vectors.MAX_BYTES + 1), SVG_SIDE)))
