"""A whole training run of the artist, kept in one folder with the recogniser that judges it."""

from collections.abc import Callable
from pathlib import Path

import torch

from inkling_models import exporting, fitting
from inkling_models.errors import InputError
from inkling_models.sketch import recogniser
from inkling_models.sketch.artist.model import FOLDER
from inkling_models.sketch.artist.training import examples, objective
from inkling_models.sketch.artist.training.export import export
from inkling_models.sketch.artist.training.network import Network
from inkling_models.sketch.training import network as recogniser_network
from inkling_models.sketch.training.corpus import Corpus
from inkling_models.sketch.training.run import WEIGHTS_NAME, claim


def train(
    corpus: Corpus,
    folder: Path,
    *,
    minutes: float,
    seed: int,
    start_from: Path | None,
    workers: int,
    reporter: Callable[[str], fitting.Report],
) -> Path:
    """Train and export, and return the folder of the graphs."""
    trained = folder / WEIGHTS_NAME
    if not (folder / recogniser.FILE_NAME).exists() or not (start_from or trained.exists()):
        raise InputError(
            f"the artist needs a recogniser of its words in {folder}: train that first"
        )
    judge = recogniser.load(folder).as_trained()
    if list(judge.words) != corpus.words:
        raise InputError(f"the recogniser in {folder} has other words than these drawings")
    claim(folder, corpus.words)
    torch.manual_seed(seed)
    network = Network(len(corpus.words))
    if start_from:
        exporting.load_weights(network, corpus.words, start_from)
    else:
        both = recogniser_network.Network(len(corpus.words) + 1)
        exporting.load_weights(both, corpus.words, trained)
        del both.encoder.head, both.encoder.deeper
        network.reader.encoder.load_state_dict(both.encoder.state_dict())
    sifting = reporter("sifting")
    clearest = examples.clearest(corpus, judge, lambda done: sifting(fitting.Status(done)))
    fitting.fit(
        network,
        objective.objective(network, clearest, workers),
        seconds=60 * minutes,
        rate=objective.RATE,
        seed=seed,
        checkpoint=folder / "artist.pt",
        report=reporter("artist"),
    )
    exporting.save_weights(network, corpus.words, folder / "artist.safetensors")
    export(network, folder / FOLDER)
    return folder / FOLDER
