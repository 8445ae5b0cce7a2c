"""Labelled drawings at three bytes a point, with a validation split.

They are kept in mapped files, so that any number of processes share one copy.
"""

import functools
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from inkling_models import parallel
from inkling_models.errors import InputError
from inkling_models.sketch import files
from inkling_models.sketch.ink import Ink
from inkling_models.sketch.simplify import simplified
from inkling_models.sketch.vocabulary import plain

MIN_PER_WORD = 10
MAX_HELD_OUT = 100  # For each word, and never more than a tenth of its drawings.

Numbers: TypeAlias = range | NDArray[np.int64]
Spans: TypeAlias = NDArray[np.int64]  # For each drawing, where its points start and stop.
Packed: TypeAlias = dict[str, tuple[bytes, NDArray[np.int64]]]  # Points, and each drawing's count.


class Store:
    """Drawings by number. A copy in another process opens the same files."""

    def __init__(self, folder: Path, owner: object = None) -> None:
        self._folder, self._owner = folder, owner  # The folder lasts as long as its owner.
        self._points = np.asarray(np.memmap(folder / "points", np.uint8, "r")).reshape(-1, 3)
        self._spans = np.asarray(np.memmap(folder / "spans", np.int64, "r")).reshape(-1, 2)

    def __reduce__(self) -> tuple[type["Store"], tuple[Path]]:
        return Store, (self._folder,)

    def __getitem__(self, number: int) -> Ink:
        start, stop = self._spans[number].tolist()
        return self._points[start:stop].astype(np.float64)


@dataclass(frozen=True)
class Corpus:
    """Each list has, for each word, the numbers of its drawings in the store."""

    words: list[str]
    store: Store
    training: Sequence[Numbers]
    held_out: Sequence[Numbers]
    careful: Sequence[Numbers]  # Made at leisure. A word may have none.

    def draw(self, label: int | None, rng: np.random.Generator) -> Ink:
        """Pick a training drawing of one word, or of any."""
        chosen = int(rng.integers(len(self.words))) if label is None else label
        return self.pick(self.training[chosen], rng)

    def pick(self, numbers: Numbers, rng: np.random.Generator) -> Ink:
        return self.store[numbers[int(rng.random() * len(numbers))]]

    def validation(self) -> tuple[list[Ink], NDArray[np.int64]]:
        """Return the held-out drawings and their labels."""
        inks = [self.store[number] for numbers in self.held_out for number in numbers]
        return inks, np.repeat(np.arange(len(self.words)), list(map(len, self.held_out)))


def load(
    sources: Iterable[files.Source],
    careful: Iterable[files.Source] = (),
    *,
    per_file: int | None = None,
    workers: int = 0,
    advance: Callable[[], None] = lambda: None,
) -> Corpus:
    """Read and simplify the drawings in these files. `advance` is called after each file.

    Careful drawings of a word that has no others are left out.
    """
    scratch = tempfile.TemporaryDirectory(prefix="inkling-", ignore_cleanup_errors=True)
    folder, spellings = Path(scratch.name), dict[str, str]()

    def stored(group: Iterable[files.Source]) -> dict[str, list[Spans]]:
        by_word = defaultdict(list)
        with (folder / "points").open("ab") as file:
            for packed in parallel.in_order(functools.partial(_pack, per_file), group, workers):
                for word, (points, counts) in packed.items():
                    stops = file.tell() // 3 + counts.cumsum()
                    spelled = spellings.setdefault(plain(word) or word, word)
                    by_word[spelled].append(np.column_stack([stops - counts, stops]))
                    file.write(points)
                advance()
        return by_word

    ordinary, at_leisure = stored(sources), stored(careful)
    words = sorted(ordinary, key=str.casefold)
    if not words:
        raise InputError("there are no drawings here, or only blank ones")
    groups = [group[word] for group in (ordinary, at_leisure) for word in words]
    numbers = list(_numbered(groups, folder / "spans"))
    training, held_out = [], []
    for word, drawings in zip(words, numbers, strict=False):
        if len(drawings) < MIN_PER_WORD:
            raise InputError(f"{word!r} has {len(drawings)} drawings; it needs {MIN_PER_WORD}")
        # The leading ones, so that the split stays put when more of a file is read.
        count = min(MAX_HELD_OUT, len(drawings) // 10)
        held_out.append(drawings[:count])
        training.append(drawings[count:])
    return Corpus(words, Store(folder, scratch), training, held_out, numbers[len(words) :])


def _pack(per_file: int | None, source: files.Source) -> Packed:
    by_word = defaultdict(list)
    for word, ink in islice(files.drawings(source), per_file):
        if len(ink):
            by_word[word].append(simplified(ink).round().astype(np.uint8).tobytes())
    return {
        word: (b"".join(drawings), np.fromiter(map(len, drawings), np.int64) // 3)
        for word, drawings in by_word.items()
    }


def _numbered(groups: list[list[Spans]], path: Path) -> Iterator[range]:
    """Write the spans group by group, and yield the numbers that each group's drawings get."""
    count = 0
    with path.open("wb") as file:
        for group in groups:
            file.writelines(spans.tobytes() for spans in group)
            first, count = count, count + sum(map(len, group))
            yield range(first, count)
