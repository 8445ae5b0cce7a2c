"""Thumbnails in linear camera RGB, with their measured lights."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from inkling_models.balance.chroma import Floats
from inkling_models.errors import InputError

SETS = ("gehler_shi", "nus8", "intel_tau")


@dataclass(frozen=True)
class Scenes:
    images: Floats  # [count, height, width, 3]
    lights: Floats  # [count, 3], unit RGB
    cameras: NDArray[np.str_]
    folds: NDArray[np.int64]

    def __getitem__(self, chosen: NDArray[np.bool_]) -> "Scenes":
        return Scenes(*(getattr(self, each.name)[chosen] for each in fields(self)))


def load(folder: Path, name: str) -> Scenes:
    try:
        with np.load(folder / f"{name}.npz") as saved:
            images = saved["lut"].astype(np.float64)[saved["images"]]
            lights = saved["illuminants"].astype(np.float64)
            return Scenes(images, lights, saved["cameras"], saved["folds"].astype(np.int64))
    except (KeyError, ValueError) as error:
        raise InputError(f"{folder / name}.npz is not a set of thumbnails: {error}") from error
