"""The stages of training: each branch alone, then both with the fingerprint.

Each branch is always marked on its own answer. Marked only on their joint one they lose several
points, since the slower learner leans on the other.
"""

import math
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import Literal

import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from inkling_models import fitting, parallel
from inkling_models.sketch.training import examples
from inkling_models.sketch.training.corpus import Corpus
from inkling_models.sketch.training.hashing import PairLoss
from inkling_models.sketch.training.network import Network

Stage = Literal["picture", "encoder", "fingerprint"]

BATCH = 1024
NOTHING_ODDS = 8  # A scribble is taken to be this much likelier, beforehand, than any one word.
PICTURE_VOTE = 0.55  # The picture branch's share of the classifier.
PAIR_WEIGHT = 2.0
# The encoder reads a batch in parts of like length. Padding costs a CPU time, and calls a GPU.
PART = {"cpu": 64, "cuda": 512}


def train_stage(
    stage: Stage,
    network: Network,
    corpus: Corpus,
    *,
    seconds: float,
    rate: float,
    seed: int,
    workers: int,
    folder: Path,
    report: fitting.Report,
) -> None:
    device = fitting.device()
    network.to(device).eval()
    # Adding the log of each label's share in training leaves the logits free of it.
    log_priors = torch.from_numpy(examples.log_priors(corpus)).to(device)
    size = min(BATCH, 16 * len(corpus.words))
    make = partial(examples.batch, corpus, size, -(-size // PART[device.type]))
    pairs = PairLoss()

    def losses(rng: Generator, _: fitting.Status) -> Iterator[Tensor]:
        for batch in parallel.in_order(make, count(int(rng.integers(1 << 62))), workers):
            labels = torch.from_numpy(batch.labels).to(device)
            priors = log_priors[torch.from_numpy(batch.careful).to(device).long()]
            opinions = _opinions(stage, network, batch)
            errors = [functional.cross_entropy(x.float() + priors, labels) for x in opinions]
            if stage == "fingerprint":
                errors.append(PAIR_WEIGHT * pairs(network.hasher(*opinions), labels))
            yield torch.stack(errors).sum()

    part: nn.Module = network if stage == "fingerprint" else getattr(network, stage)
    checkpoint = folder / f"{stage}.pt"
    fitting.fit(
        part, losses, seconds=seconds, rate=rate, seed=seed, checkpoint=checkpoint, report=report
    )


def _opinions(stage: Stage, network: Network, batch: examples.Batch) -> list[Tensor]:
    """Return the logits that this stage is marked on."""
    device = fitting.device()

    def seen() -> Tensor:
        features: Tensor = network.picture(
            torch.from_numpy(batch.pictures).to(device) / examples.LEVELS
        )
        return features

    def read() -> Tensor:
        return torch.cat([network.encoder(torch.from_numpy(x).to(device)) for x in batch.steps])

    opinions = [] if stage == "encoder" else [network.picture.head(seen())]
    return opinions if stage == "picture" else [*opinions, network.encoder.head(read())]


@torch.no_grad()
def join_heads(network: Network) -> None:
    """Make the classifier a vote of the two heads. Trained on, it does worse on new drawings."""
    picture, encoder = network.picture.head, network.encoder.head
    weights = [PICTURE_VOTE * picture.weight, (1 - PICTURE_VOTE) * encoder.weight]
    network.classifier.weight.copy_(torch.cat(weights, dim=1))
    network.classifier.bias.copy_(torch.lerp(encoder.bias, picture.bias, PICTURE_VOTE))
    network.classifier.bias[-1] += math.log(NOTHING_ODDS)
