"""Drawings like yours: the nearest by fingerprint, put in order by their real features."""

import hashlib
import math
import os
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inkling_models.errors import InputError
from inkling_models.sketch import recogniser
from inkling_models.sketch.files import AnyDrawing, Drawing, to_ink
from inkling_models.sketch.gallery import index
from inkling_models.sketch.gallery.index import Index
from inkling_models.sketch.gallery.shelves import SHIPPED, Shelf
from inkling_models.sketch.ink import Listed, to_strokes
from inkling_models.sketch.recogniser import ModelPath, Reading

SHELF_SIZE = 10_000  # A few seconds' work to index.
CANDIDATES = 600
MOST = 100


class Lookalike(NamedTuple):
    word: str
    strokes: Listed
    likeness: float  # The cosine between its features and yours.
    credit: str


class Gallery:
    """The drawings that ship, and those that have been added to `folder`."""

    def __init__(self, folder: str | os.PathLike[str] | None = None, model: ModelPath = None):
        self._folder = None if folder is None else Path(folder).expanduser()
        self._recogniser = recogniser.load(model)
        self._open: dict[tuple[Path, int], tuple[Shelf, Index]] = {}  # By file, and its time.
        self._listed_at: int | None = None
        self._codes = np.empty((0, 8), np.uint8)

    def __len__(self) -> int:
        self.refresh()
        return len(self._codes)

    def nearest(
        self,
        strokes: AnyDrawing,
        count: int = 12,
        *,
        word: str | None = None,
        patience: float = math.inf,
    ) -> list[Lookalike]:
        """Return the drawings most like this one, from among those of `word` if it is given."""
        if not isinstance(count, int | np.integer) or not 1 <= count <= MOST:
            raise InputError(f"count must be a whole number from 1 to {MOST}")
        ink = to_ink(strokes)
        self.refresh(patience)
        return self.like(self._recogniser.read(ink), count, word) if len(ink) else []

    def like(self, reading: Reading, count: int, word: str | None = None) -> list[Lookalike]:
        shelves = list(self._open.values())
        found = self._candidates(reading.code, word)
        if not len(found):
            return []
        starts = np.cumsum([0, *(len(shelf) for shelf, _ in shelves)])
        places = np.searchsorted(starts, found, side="right") - 1
        numbers = found - starts[places]
        parts = [shelves[x][1].features[numbers[places == x]] for x in np.unique(places)]
        features = np.concatenate(parts).astype(np.float32)
        # Not by BLAS, whose threads and faiss's would wait on each other.
        lengths = np.sqrt(np.einsum("ij,ij->i", features, features)) * np.linalg.norm(
            reading.features
        )
        likeness = np.einsum("ij,j->i", features, reading.features) / np.maximum(lengths, 1e-6)
        best = (
            (shelves[places[i]][0], numbers[i], likeness[i]) for i in np.argsort(-likeness)[:count]
        )
        return [
            Lookalike(
                shelf.word(number), to_strokes(shelf.ink(number)), float(cosine), shelf.credit
            )
            for shelf, number, cosine in best
        ]

    def add(self, drawings: Iterable[Drawing], credit: str) -> int:
        """Keep the drawings that would win a round of their word, and return how many did.

        Adding the same ones again changes nothing.
        """
        if self._folder is None:
            raise InputError("a gallery needs a folder to be added to")
        accepted, kept = self._accepted(drawings), 0
        while part := list(islice(accepted, SHELF_SIZE)):
            shelf = Shelf.of([drawing for drawing, _ in part], credit)
            name = hashlib.sha256(shelf.points.data).hexdigest()[:16]
            made = np.stack([row for _, row in part])
            index.store(index.location(self._folder, name, shelf, self._recogniser), made)
            shelf.save(self._folder / f"{name}.npz")
            kept += len(part)
        self._listed_at = None
        return kept

    def refresh(self, patience: float = math.inf) -> None:
        """Open the shelves that are new, and index any that these weights have not.

        After `patience` seconds the rest are left out, for a later call to go on with.
        """
        folder = self._folder if self._folder and self._folder.is_dir() else None
        changed_at = folder.stat().st_mtime_ns if folder else 0
        if changed_at == self._listed_at:
            return
        paths = [SHIPPED, *(sorted(folder.glob("[!.]*.npz")) if folder else [])]
        before, self._open, until = self._open, {}, time.monotonic() + patience
        for key in ((path, path.stat().st_mtime_ns) for path in paths):
            in_time = not self._open or time.monotonic() < until
            if opened := before.get(key) or self._opened(key[0], may_index=in_time):
                self._open[key] = opened
        self._listed_at = changed_at if len(self._open) == len(paths) else None
        self._codes = np.concatenate([each.codes for _, each in self._open.values()])

    def _opened(self, path: Path, may_index: bool) -> tuple[Shelf, Index] | None:
        shelf = Shelf.load(path)
        if self._folder is None:
            return shelf, Index(index.rows(shelf, self._recogniser))
        kept = index.location(self._folder, path.stem, shelf, self._recogniser)
        if not kept.exists():
            if not may_index:
                return None
            index.store(kept, index.rows(shelf, self._recogniser))
        return shelf, Index(np.asarray(np.load(kept, mmap_mode="r")))

    def _candidates(self, code: NDArray[np.uint8], word: str | None) -> NDArray[np.int64]:
        """Return the numbers of the nearest by Hamming distance, in the gallery's order."""
        codes, among = self._codes, None
        if word is not None:
            word = self._recogniser.words[self._recogniser.vocabulary.label(word)]
            matches = [(shelf.words == word)[shelf.labels] for shelf, _ in self._open.values()]
            among = np.flatnonzero(np.concatenate(matches))
            codes = codes[among]
        if len(codes) <= CANDIDATES:
            return np.arange(len(codes)) if among is None else among
        import faiss  # Here, so that those who only guess do not wait for it.

        found = np.sort(faiss.knn_hamming(code[None], codes, CANDIDATES)[1][0])
        return found if among is None else among[found]

    def _accepted(self, drawings: Iterable[Drawing]) -> Iterator[tuple[Drawing, NDArray[np.uint8]]]:
        judge = self._recogniser
        for word, ink in drawings:
            word = judge.words[judge.vocabulary.label(word)]
            if judge.accepts(reading := judge.read(ink), word):
                yield Drawing(word, ink), index.row(reading)
