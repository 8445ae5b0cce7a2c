"""A whole training run of the recogniser, kept in one folder."""

import copy
from collections.abc import Callable, Sequence
from pathlib import Path

import torch

from inkling_models import exporting, fitting
from inkling_models.errors import InputError
from inkling_models.sketch.recogniser import FILE_NAME
from inkling_models.sketch.training.corpus import Corpus
from inkling_models.sketch.training.export import export
from inkling_models.sketch.training.network import Network
from inkling_models.sketch.training.stages import Stage, join_heads, train_stage

# Each stage's share of the minutes, and its learning rate.
FROM_NOTHING: dict[Stage, tuple[float, float]] = {
    "picture": (0.5, 2.2e-3),
    "encoder": (0.17, 2.2e-3),
    "fingerprint": (0.33, 1.1e-3),
}
# Branches that know their words already only need to go on together.
FURTHER: dict[Stage, tuple[float, float]] = {"fingerprint": (1, 1.3e-3)}
# Of the weights that such a run began with. The average names more than either end of the run.
START_SHARE = 0.25
WEIGHTS_NAME = "recogniser.safetensors"


def train(
    corpus: Corpus,
    folder: Path,
    *,
    minutes: float,
    seed: int,
    start_from: Path | None,
    only: Stage | None,
    workers: int,
    reporter: Callable[[str], fitting.Report],
) -> Path | None:
    """Run the stages that `folder` has not finished, then export, and return the model's path.

    With `only`, run just that branch, for its share of the minutes, so that two can run at once.
    """
    if len(corpus.words) < 2:
        raise InputError(
            f"a new model needs at least 2 words; to add {corpus.words[0]!r} to those that "
            "Inkling knows, use --add"
        )
    claim(folder, corpus.words)
    if is_finished(folder):
        return folder / FILE_NAME
    torch.manual_seed(seed)
    network = Network(len(corpus.words) + 1)
    unknown = exporting.load_weights(network, corpus.words, start_from) if start_from else None
    apart = only or any((folder / f"{branch}.pt").exists() for branch in ("picture", "encoder"))
    plan = FURTHER if unknown == [] and not apart else FROM_NOTHING
    start = copy.deepcopy(network.state_dict())
    for number, (stage, (share, rate)) in enumerate(plan.items()):
        if only in (None, stage):
            train_stage(
                stage,
                network,
                corpus,
                seconds=60 * minutes * share,
                rate=rate,
                seed=len(FROM_NOTHING) * seed + number,
                workers=workers,
                folder=folder,
                report=reporter(stage),
            )
    if only:
        return None
    if plan is FURTHER:
        for name, weights in network.state_dict().items():
            if weights.is_floating_point():
                weights.lerp_(start[name].to(weights.device), START_SHARE)
    join_heads(network)
    exporting.save_weights(network, corpus.words, folder / WEIGHTS_NAME)
    export(network, corpus, folder / FILE_NAME)
    return folder / FILE_NAME


def is_finished(folder: Path) -> bool:
    return (folder / FILE_NAME).exists() and (folder / WEIGHTS_NAME).exists()


def claim(folder: Path, words: Sequence[str]) -> None:
    """Make the run's folder, and refuse to go on in one that was begun with other words."""
    folder.mkdir(parents=True, exist_ok=True)
    record, listed = folder / "words.txt", "\n".join(words)
    if not record.exists():
        record.write_text(listed, encoding="utf-8")
    elif record.read_text(encoding="utf-8") != listed:
        raise InputError(f"{folder} holds a run with other words; choose another folder")
