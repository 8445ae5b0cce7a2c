"""The stages of training: each branch alone, then the classifier that joins them.

Branches trained apart beat the same two trained together by several points: together, the
slower learner leans on the other.
"""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from inkling_models import fitting
from inkling_models.sketch.training import examples
from inkling_models.sketch.training.corpus import Corpus
from inkling_models.sketch.training.network import Network

Stage = Literal["picture", "encoder", "classifier"]

BATCH = 512
RATES: dict[Stage, float] = {"picture": 2.2e-3, "encoder": 2.2e-3, "classifier": 1.5e-4}
NOTHING_ODDS = 8  # A scribble is taken to be this much likelier, beforehand, than any one word.
PICTURE_SHARE = 0.6  # Of the joined classifier's first opinion.


def train_stage(
    stage: Stage,
    network: Network,
    corpus: Corpus,
    *,
    seconds: float,
    seed: int,
    folder: Path,
    report: fitting.Report,
) -> None:
    device = fitting.device()
    network.to(device).eval()
    # Adding the log of each label's share in training leaves the logits free of it.
    log_shares = torch.from_numpy(examples.shares(corpus)).log().float().to(device)
    if stage == "classifier":
        log_shares[-1] -= math.log(NOTHING_ODDS)
    size = min(BATCH, 16 * len(corpus.words))

    def losses(rng: Generator, _: fitting.Status) -> Iterator[Tensor]:
        # Batches of like length would upset the picture branch's batch statistics.
        for inks, labels in examples.batches(corpus, size, rng, by_length=stage != "picture"):
            if stage == "picture":
                logits = network.picture.head(network.picture(examples.pictures(inks).to(device)))
            elif stage == "encoder":
                logits = network.encoder.head(network.encoder(examples.sequences(inks).to(device)))
            else:
                with torch.no_grad():
                    seen = network.picture(examples.pictures(inks).to(device))
                    read = network.encoder(examples.sequences(inks).to(device))
                logits = network.classifier(torch.cat([seen, read], dim=1))
            yield functional.cross_entropy(logits.float() + log_shares, labels.to(device))

    if stage == "classifier":
        _start_from_heads(network)
    part: nn.Module = getattr(network, stage)
    fitting.fit(
        part,
        losses,
        seconds=seconds,
        rate=RATES[stage],
        seed=seed,
        checkpoint=folder / f"{stage}.pt",
        report=report,
    )


@torch.no_grad()
def _start_from_heads(network: Network) -> None:
    picture, encoder = network.picture.head, network.encoder.head
    weights = [PICTURE_SHARE * picture.weight, (1 - PICTURE_SHARE) * encoder.weight]
    network.classifier.weight.copy_(torch.cat(weights, dim=1))
    network.classifier.bias.copy_(torch.lerp(encoder.bias, picture.bias, PICTURE_SHARE))
