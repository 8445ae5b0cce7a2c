"""Turn the trained recogniser into the one file that serving loads."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from inkling_models import exporting
from inkling_models.runtime import open_network
from inkling_models.sketch import views
from inkling_models.sketch.ink import Ink
from inkling_models.sketch.recogniser import CALIBRATION_KEY, Calibration
from inkling_models.sketch.simplify import simplified
from inkling_models.sketch.training import examples
from inkling_models.sketch.training.calibrate import calibrate
from inkling_models.sketch.training.corpus import Corpus
from inkling_models.sketch.training.network import Network

CONVOLUTIONS = ("/picture/", "/encoder/pair/")
OUTPUTS = ("logits", "picture_logits", "encoder_logits", "features", "code")


def export(network: Network, corpus: Corpus, path: Path) -> None:
    """Quantise, then calibrate what was quantised, since that is what players meet."""
    rng = np.random.default_rng(0)
    samples = [inputs(examples.drawings(corpus, 64, rng)[0]) for _ in range(8)]
    draft = path.with_suffix(".partial")
    axes = {"picture": [0], "steps": [0, 1]}
    exact = ["/encoder/MatMul", "/hasher/words/MatMul"]
    exporting.export(network, draft, samples, OUTPUTS, axes, static=CONVOLUTIONS, exact=exact)
    served = open_network(draft)

    def read(inks: Sequence[Ink]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        feeds = (views.both([simplified(ink)]) for ink in inks)
        logits, features = zip(*(served.run(["logits", "features"], x) for x in feeds), strict=True)
        return np.concatenate(logits), np.concatenate(features)

    store_calibration(calibrate(corpus, read), draft)
    draft.replace(path)


def store_calibration(calibration: Calibration, path: Path) -> None:
    exporting.annotate(path, CALIBRATION_KEY, msgspec.json.encode(calibration).decode())


def inputs(inks: Sequence[Ink]) -> dict[str, Tensor]:
    return {name: torch.from_numpy(view) for name, view in views.both(inks).items()}
