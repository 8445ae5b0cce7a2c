"""A shelf: a few thousand simplified drawings from one source, in one file."""

import functools
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from inkling_models.errors import InputError
from inkling_models.sketch.files import Drawing
from inkling_models.sketch.ink import Ink
from inkling_models.sketch.recogniser import WEIGHTS
from inkling_models.sketch.simplify import simplified

FORMAT = 1
SHIPPED = WEIGHTS / "gallery.npz"


@dataclass(frozen=True, eq=False)
class Shelf:
    credit: str
    words: NDArray[np.str_]  # Each word once.
    labels: NDArray[np.int32]  # For each drawing, which of those it is.
    starts: NDArray[np.int64]  # Where each drawing's points begin, and then where the last end.
    points: NDArray[np.uint8]  # [points, 3]

    @classmethod
    def of(cls, drawings: Sequence[Drawing], credit: str) -> "Shelf":
        inks = [simplified(each.ink).round().astype(np.uint8) for each in drawings]
        words, labels = np.unique([each.word for each in drawings], return_inverse=True)
        starts = np.cumsum([0, *map(len, inks)])
        return cls(credit, words, labels.astype(np.int32), starts, np.concatenate(inks))

    @classmethod
    def load(cls, path: Path) -> "Shelf":
        try:
            with np.load(path) as saved:
                if saved["format"] > FORMAT:
                    raise InputError(f"{path}: it was written by a newer Inkling")
                arrays = (saved[name] for name in ("words", "labels", "starts", "points"))
                return cls(str(saved["credit"]), *arrays)
        except InputError:
            raise
        except Exception as error:  # Those of zipfile, zlib and NumPy share no base.
            raise InputError(f"{path}: it is damaged, or is not part of a gallery") from error

    @staticmethod
    @functools.cache
    def shipped() -> "Shelf":
        return Shelf.load(SHIPPED)

    def save(self, path: Path) -> None:
        replace(path, lambda file: np.savez_compressed(file, format=FORMAT, **vars(self)))

    def __len__(self) -> int:
        return len(self.labels)

    def word(self, number: int) -> str:
        return str(self.words[self.labels[number]])

    def ink(self, number: int) -> Ink:
        return self.points[self.starts[number] : self.starts[number + 1]].astype(np.float64)


def replace(path: Path, write: Callable[[BinaryIO], object]) -> None:
    """Write a file so that another process sees all of it or none."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.partial")
    with draft.open("wb") as file:
        write(file)
    draft.replace(path)
