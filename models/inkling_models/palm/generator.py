"""The two trained stages: curves to crease energy, and crease energy to a palm."""

import functools
import os
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from inkling_models.palm.creases import SIDE, Plane
from inkling_models.palm.identities import Palm
from inkling_models.runtime import open_network

WEIGHTS = Path(__file__).with_name("weights")
LINES_FILE, SKIN_FILE = "palm-lines.onnx", "palm-skin.onnx"

ModelPath: TypeAlias = str | os.PathLike[str] | None
Grey: TypeAlias = NDArray[np.uint8]


class Stages(NamedTuple):
    """Each is uint8 [128, 128]."""

    curves: Grey
    energy: Grey
    palm: Grey


def to_grey(plane: Plane) -> Grey:
    grey: Grey = np.rint(plane.clip(-1, 1) * 127.5 + 127.5).astype(np.uint8)
    return grey


class PalmGenerator:
    def __init__(self, folder: Path) -> None:
        self._lines = open_network(folder / LINES_FILE)
        self._skin = open_network(folder / SKIN_FILE)

    def creases(self, palm: Palm) -> Plane:
        """The first stage. [2, SIDE, SIDE]: the palm's drawing, and its crease energy."""
        drawn = palm.drawn()
        return np.stack([drawn[0], self._lines.run(None, {"curves": drawn[None]})[0][0, 0]])

    def skin(self, creases: Plane, look: Plane, rng: np.random.Generator) -> Stages:
        """The second stage. It learned from PCEM's output, which is black or white."""
        energy = np.where(creases[None, 1:] > 0, np.float32(1), np.float32(-1))
        noise = rng.standard_normal((1, 1, SIDE, SIDE), np.float32)
        (palm,) = self._skin.run(None, {"energy": energy, "look": look[None], "noise": noise})
        return Stages(to_grey(creases[0]), to_grey(energy[0, 0]), to_grey(palm[0, 0]))


def load(model: ModelPath = None) -> PalmGenerator:
    return _load(Path(model or WEIGHTS).expanduser())


_load = functools.lru_cache(maxsize=4)(PalmGenerator)
