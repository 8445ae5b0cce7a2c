"""What the judge is fitted to: doodles, careful drawings, writing and scribbles, all embedded."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from inkling_models.sketch.ink import Ink
from inkling_models.sketch.large.embedding import Embedder
from inkling_models.sketch.large.fitted import Floats
from inkling_models.sketch.large.training import writing
from inkling_models.sketch.simplify import fit
from inkling_models.sketch.training import augment, scribbles
from inkling_models.sketch.training.corpus import Corpus

DOODLE, CAREFUL, WRITING, SCRIBBLE = range(4)
NO_WORD = -1
DOODLES_PER_WORD = 24
CAREFUL_PER_WORD = 40
WRITINGS_PER_WORD = 5
SCRIBBLES_PER_WORD = 2


class Example(NamedTuple):
    kind: int
    label: int  # In the whole list of words, which begins with the corpus's.
    ink: Ink


class Embedded(NamedTuple):
    kinds: NDArray[np.int64]
    labels: NDArray[np.int64]
    embeddings: Floats


def examples(
    corpus: Corpus, words: Sequence[str], fonts: Sequence[Path], rng: Generator
) -> Iterator[Example]:
    """The doodles are held out ones, since the small model is too sure of those that it learned."""
    for label, numbers in enumerate(corpus.held_out):
        for number in numbers[:DOODLES_PER_WORD]:
            yield Example(DOODLE, label, corpus.store[number])
        for number in rng.permutation(corpus.careful[label])[:CAREFUL_PER_WORD]:
            yield Example(CAREFUL, label, corpus.store[number])
    for label in rng.integers(len(words), size=WRITINGS_PER_WORD * len(corpus.words)).tolist():
        ink = writing.written(words[label], fonts[int(rng.integers(len(fonts)))], rng)
        if rng.random() < 0.65:
            other = scribbles.scribble(rng) if rng.random() < 0.5 else corpus.draw(None, rng)
            ink = writing.beside(ink, other, rng)
        yield Example(WRITING, label, ink)
    for _ in range(SCRIBBLES_PER_WORD * len(corpus.words)):
        ink = fit(scribbles.scribble(rng))
        yield Example(SCRIBBLE, NO_WORD, augment.prefix(ink, rng.uniform(0.2, 1.5)))


def embed(made: Iterable[Example], model: Embedder) -> Embedded:
    kinds, labels, inks = zip(*made, strict=True)
    return Embedded(np.array(kinds), np.array(labels), np.array(list(map(model.drawing, inks))))
