"""What the artist is trained to do: draw freely, draw from a latent, and place a start."""

from collections.abc import Iterator

import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from inkling_models import fitting
from inkling_models.sketch.artist import layout
from inkling_models.sketch.artist.training import examples, losses
from inkling_models.sketch.artist.training.network import Network
from inkling_models.sketch.ink import Ink
from inkling_models.sketch.training.corpus import Corpus
from inkling_models.sketch.training.examples import sequences

RATE = 2.5e-3
BATCH = 256
# Finishing has no latent to go by, so most drawings are learned without one.
LATENT_SHARE = 0.3
START_SHARE = 0.25
KL_WEIGHT = 0.5
KL_FLOOR = 24.0  # Nats a drawing that cost nothing.
KL_ANNEALED_BY = 0.2
POINTS = 32  # In a usual drawing: brings the loss to about that of one step.


def surprise(network: Network, inks: list[Ink], labels: Tensor, latent: Tensor) -> Tensor:
    """Return the batch's summed surprise. The first drawings have the latents, the rest none."""
    device = labels.device
    has_latent = (torch.arange(len(inks), device=device) < len(latent)).float()
    latent = functional.pad(latent, (0, 0, 0, len(inks) - len(latent)))
    step_bias, hidden_bias, cell = network.planner(labels, latent, has_latent)
    steps, states = (tensor.to(device) for tensor in examples.decoder_batch(inks))
    state = torch.zeros(1, len(inks), layout.MEMORY, device=device)
    outputs, _, _ = network.decoder(steps, step_bias, hidden_bias, state, cell.contiguous())
    return losses.drawing_surprise(outputs, steps, states)


def objective(network: Network, corpus: Corpus) -> fitting.Losses:
    device = fitting.device()
    size = min(BATCH, 8 * len(corpus.words))
    encoded = round(size * LATENT_SHARE)

    def stream(rng: Generator, status: fitting.Status) -> Iterator[Tensor]:
        wholes = examples.by_length(corpus, size, rng, examples.whole)
        starts = examples.by_length(corpus, round(size * START_SHARE), rng, examples.start)
        for (inks, _, labels), (outlines, truths, begun) in zip(wholes, starts, strict=True):
            read = sequences([examples.flawed(ink, rng) for ink in inks[:encoded]]).to(device)
            mean, log_spread, _, _ = network.reader(read, labels[:encoded].to(device))
            latent = mean + log_spread.exp() * torch.randn_like(mean)
            drawing = surprise(network, inks, labels.to(device), latent) / size
            divergence = losses.divergence(mean, log_spread).mean().clamp(min=KL_FLOOR) - KL_FLOOR
            weight = KL_WEIGHT * min(0.1 + status.done / KL_ANNEALED_BY, 1) * LATENT_SHARE

            _, _, finished, mixture = network.reader(
                sequences(outlines).to(device), begun.to(device)
            )
            truth = torch.tensor(truths, dtype=torch.float32, device=device)
            placing = losses.placement_surprise(mixture, truth[:, 1:]).mean()
            ending = functional.binary_cross_entropy_with_logits(finished, truth[:, 0])
            yield (drawing + weight * divergence + placing + 2 * ending) / POINTS

    return stream
