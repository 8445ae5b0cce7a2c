"""The stages of training: each branch alone, both with the fingerprint, then the classifier.

Each branch is always marked on its own answer. Marked only on their joint one they lose several
points, since the slower learner leans on the other.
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
from inkling_models.sketch.ink import Ink
from inkling_models.sketch.training import examples
from inkling_models.sketch.training.corpus import Corpus
from inkling_models.sketch.training.hashing import PairLoss
from inkling_models.sketch.training.network import PICTURE_SHARE, Network

Stage = Literal["picture", "encoder", "fingerprint", "classifier"]

BATCH = 512
RATES: dict[Stage, float] = {
    "picture": 2.2e-3,
    "encoder": 2.2e-3,
    "fingerprint": 1.1e-3,
    "classifier": 1.5e-4,
}
NOTHING_ODDS = 8  # A scribble is taken to be this much likelier, beforehand, than any one word.
PAIR_WEIGHT = 2.0
LENGTH_GROUPS = 4  # The encoder reads a batch in parts, each padded only to its own longest.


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

    pairs = PairLoss()

    def losses(rng: Generator, _: fitting.Status) -> Iterator[Tensor]:
        # Batches of like length would upset the picture branch's batch statistics.
        by_length = stage in ("encoder", "classifier")
        for inks, labels in examples.batches(corpus, size, rng, by_length):
            labels = labels.to(device)
            opinions = _opinions(stage, network, inks)
            errors = [functional.cross_entropy(x.float() + log_shares, labels) for x in opinions]
            if stage == "fingerprint":
                errors.append(PAIR_WEIGHT * pairs(network.hasher(*opinions), labels))
            yield torch.stack(errors).sum()

    if stage == "classifier":
        _start_from_heads(network)
    part: nn.Module = network if stage == "fingerprint" else getattr(network, stage)
    fitting.fit(
        part,
        losses,
        seconds=seconds,
        rate=RATES[stage],
        seed=seed,
        checkpoint=folder / f"{stage}.pt",
        report=report,
    )


def _opinions(stage: Stage, network: Network, inks: list[Ink]) -> list[Tensor]:
    """Return the logits that this stage is marked on. `inks` come shortest first."""
    device = fitting.device()

    def seen() -> Tensor:
        return network.picture(examples.pictures(inks).to(device))  # type: ignore[no-any-return]

    def read() -> Tensor:
        step = -(-len(inks) // LENGTH_GROUPS) if stage == "fingerprint" else len(inks)
        groups = (examples.sequences(inks[i : i + step]) for i in range(0, len(inks), step))
        return torch.cat([network.encoder(group.to(device)) for group in groups])

    if stage == "classifier":
        with torch.no_grad():
            features = torch.cat([seen(), read()], dim=1)
        return [network.classifier(features)]
    opinions = [] if stage == "encoder" else [network.picture.head(seen())]
    return opinions if stage == "picture" else [*opinions, network.encoder.head(read())]


@torch.no_grad()
def _start_from_heads(network: Network) -> None:
    picture, encoder = network.picture.head, network.encoder.head
    weights = [PICTURE_SHARE * picture.weight, (1 - PICTURE_SHARE) * encoder.weight]
    network.classifier.weight.copy_(torch.cat(weights, dim=1))
    network.classifier.bias.copy_(torch.lerp(encoder.bias, picture.bias, PICTURE_SHARE))
