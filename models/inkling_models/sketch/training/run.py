"""A whole training run of the recogniser, kept in one folder."""

from collections.abc import Callable, Sequence
from pathlib import Path

import torch

from inkling_models import exporting, fitting
from inkling_models.errors import InputError
from inkling_models.sketch.recogniser import FILE_NAME
from inkling_models.sketch.training.corpus import Corpus
from inkling_models.sketch.training.export import export
from inkling_models.sketch.training.network import Network
from inkling_models.sketch.training.stages import Stage, train_stage

BUDGET: dict[Stage, float] = {
    "picture": 0.5,
    "encoder": 0.17,
    "fingerprint": 0.3,
    "classifier": 0.03,
}


def train(
    corpus: Corpus,
    folder: Path,
    *,
    minutes: float,
    seed: int,
    start_from: Path | None,
    only: Stage | None,
    reporter: Callable[[str], fitting.Report],
) -> Path | None:
    """Run the stages that `folder` has not finished, then export, and return the model's path.

    With `only`, run just that branch, for its share of the minutes, so that two can run at once.
    """
    claim(folder, corpus.words)
    torch.manual_seed(seed)
    network = Network(len(corpus.words) + 1)
    if start_from:
        exporting.load_weights(network, corpus.words, start_from)
    for number, (stage, share) in enumerate(BUDGET.items()):
        if only in (None, stage):
            train_stage(
                stage,
                network,
                corpus,
                seconds=60 * minutes * share,
                seed=len(BUDGET) * seed + number,
                folder=folder,
                report=reporter(stage),
            )
    if only:
        return None
    exporting.save_weights(network, corpus.words, folder / "recogniser.safetensors")
    export(network, corpus, folder / FILE_NAME)
    return folder / FILE_NAME


def claim(folder: Path, words: Sequence[str]) -> None:
    """Make the run's folder, and refuse to go on in one that was begun with other words."""
    folder.mkdir(parents=True, exist_ok=True)
    record, listed = folder / "words.txt", "\n".join(words)
    if not record.exists():
        record.write_text(listed, encoding="utf-8")
    elif record.read_text(encoding="utf-8") != listed:
        raise InputError(f"{folder} holds a run with other words; choose another folder")
