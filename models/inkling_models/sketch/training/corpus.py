"""Labelled drawings held in memory at three bytes a point, with a validation split."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from inkling_models.errors import InputError
from inkling_models.sketch import files
from inkling_models.sketch.ink import Ink
from inkling_models.sketch.simplify import simplified

MIN_PER_WORD = 10
MAX_HELD_OUT = 100  # For each word, and never more than a tenth of its drawings.


@dataclass(frozen=True)
class Corpus:
    words: list[str]
    training: list[list[bytes]]  # For each word, its packed drawings.
    held_out: list[list[bytes]]

    def draw(self, label: int | None, rng: np.random.Generator) -> Ink:
        """Pick a training drawing of one word, or of any."""
        drawings = self.training[int(rng.integers(len(self.words))) if label is None else label]
        return unpack(drawings[int(rng.random() * len(drawings))])

    def validation(self) -> tuple[list[Ink], NDArray[np.int64]]:
        """Return the held-out drawings and their labels."""
        inks = [unpack(packed) for drawings in self.held_out for packed in drawings]
        return inks, np.repeat(np.arange(len(self.words)), list(map(len, self.held_out)))


def unpack(packed: bytes) -> Ink:
    return np.frombuffer(packed, np.uint8).reshape(-1, 3).astype(np.float64)


def load(paths: Iterable[Path], per_file: int | None = None) -> Corpus:
    """Read and simplify the drawings in these files."""
    by_word: dict[str, list[bytes]] = defaultdict(list)
    for path in paths:
        for word, ink in islice(files.read(path), per_file):
            if len(ink):
                by_word[word].append(simplified(ink).round().astype(np.uint8).tobytes())
    if len(by_word) < 2:
        raise InputError(f"training needs drawings of at least 2 words, and found {len(by_word)}")
    corpus = Corpus(sorted(by_word, key=str.casefold), [], [])
    for word in corpus.words:
        drawings = by_word[word]
        if len(drawings) < MIN_PER_WORD:
            raise InputError(f"{word!r} has {len(drawings)} drawings; it needs {MIN_PER_WORD}")
        # The leading ones, so that the split stays put when more of a file is read.
        held_out = min(MAX_HELD_OUT, len(drawings) // 10)
        corpus.held_out.append(drawings[:held_out])
        corpus.training.append(drawings[held_out:])
    return corpus
