"""A shelf's codes and features. Their file is named for the weights and drawings that made it."""

import hashlib
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from inkling_models.sketch.gallery.shelves import Shelf, replace
from inkling_models.sketch.recogniser import Reading, Recogniser


class Index:
    def __init__(self, rows: NDArray[np.uint8]) -> None:
        """Each row is a drawing's eight bytes of code, then its features at a byte each."""
        self.codes, self.features = np.ascontiguousarray(rows[:, :8]), rows[:, 8:]


def row(reading: Reading) -> NDArray[np.uint8]:
    # Features are never negative, and only their direction matters.
    features = reading.features * (255 / max(float(reading.features.max()), 1e-6))
    return np.concatenate([reading.code, features.round().astype(np.uint8)])


def rows(shelf: Shelf, recogniser: Recogniser) -> NDArray[np.uint8]:
    return np.stack([row(recogniser.read(shelf.ink(number))) for number in range(len(shelf))])


def location(folder: Path, name: str, shelf: Shelf, recogniser: Recogniser) -> Path:
    drawings = hashlib.sha256(shelf.points.data).hexdigest()[:12]
    return folder / "index" / f"{name}.{drawings}.{recogniser.digest}.npy"


def store(path: Path, made: NDArray[np.uint8]) -> None:
    replace(path, lambda file: np.save(file, made))
    discard(path.parent.parent, path.name.rsplit(".", 3)[0], but=path)


def discard(folder: Path, name: str, but: Path | None = None) -> None:
    for old in (folder / "index").glob("*.npy"):
        if old != but and old.name.rsplit(".", 3)[0] == name:
            old.unlink(missing_ok=True)
