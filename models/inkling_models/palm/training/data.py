"""Real palm crops from a folder, and batches of them."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray
from torch import Tensor

from inkling_models import fitting, images
from inkling_models.errors import InputError
from inkling_models.palm import energy

FEWEST = 8
INDEX = "index.csv"
SPLITS = ("train", "validation", "test")


def training_files(files: Sequence[Path]) -> Iterator[Path]:
    """Leave out the files that their folder's index.csv puts in a split other than "train"."""
    indexes = (each for each in {file.parent / INDEX for file in files} if each.is_file())
    held_back = {file for index in indexes for file in _held_back(index)}
    return (file for file in files if file not in held_back)


def _held_back(index: Path) -> Iterator[Path]:
    """Any doubt is an error, since a wrong guess would train on test data."""
    with index.open(encoding="utf-8-sig", errors="replace", newline="") as lines:
        table = csv.DictReader(lines, restval="", skipinitialspace=True)
        table.fieldnames = [name.strip().lower() for name in table.fieldnames or []]
        if not {"file", "split"} <= set(table.fieldnames):
            raise InputError(f'{index} must begin with the columns "file" and "split", and commas')
        for row in (each for each in table if each["file"].strip()):
            if (split := row["split"].strip().lower()) not in SPLITS:
                raise InputError(
                    f"{index}: line {table.line_num}: a split is one of {', '.join(SPLITS)}"
                )
            if split != "train":
                yield index.parent / row["file"].strip()


def crops_in(path: Path) -> list[NDArray[np.uint8]]:
    """Return a file's crop, or each crop of a strip that holds several side by side."""
    image = images.read(path)
    count, rest = divmod(image.shape[1], image.shape[0])
    try:
        return [energy.crop(each) for each in np.hsplit(image, 1 if rest else count)]
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


class Palms:
    def __init__(self, files: Sequence[Path]) -> None:
        crops = [crop for file in training_files(files) for crop in crops_in(file)]
        if len(crops) < FEWEST:
            raise InputError(f"training needs at least {FEWEST} palm crops, and found {len(crops)}")
        self._palms = np.stack(crops)
        self._energies = np.stack([energy.extract(each).astype(np.int8) for each in crops])

    def batch(self, size: int, rng: Generator) -> tuple[Tensor, Tensor]:
        """Return palms and their crease energy, [size, 1, side, side] from -1 to 1."""
        chosen = rng.integers(len(self._palms), size=size)
        pairs = np.stack([self._palms[chosen] / 127.5 - 1, self._energies[chosen]], axis=1)
        flipped = rng.random(size) < 0.5
        pairs[flipped] = pairs[flipped, ..., ::-1]
        both = torch.from_numpy(pairs).float().to(fitting.device())
        return both[:, :1], both[:, 1:]
