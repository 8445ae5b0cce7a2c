"""What the artist is trained to do: draw freely, draw from a latent, and place a start."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, count

import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from inkling_models import fitting, parallel
from inkling_models.sketch.artist import layout
from inkling_models.sketch.artist.training import examples, losses
from inkling_models.sketch.artist.training.network import Network
from inkling_models.sketch.training.corpus import Corpus

RATE = 2.5e-3
BATCH = 256
KL_WEIGHT = 0.5
KL_FLOOR = 24.0  # Nats a drawing that cost nothing.
KL_ANNEALED_BY = 0.2
POINTS = 32  # In a usual drawing: brings the loss to about that of one step.


def surprise(
    network: Network, steps: Tensor, states: Tensor, labels: Tensor, latent: Tensor
) -> Tensor:
    """Return the batch's summed surprise. The first drawings have the latents, the rest none."""
    device, size = labels.device, len(labels)
    has_latent = (torch.arange(size, device=device) < len(latent)).float()
    latent = functional.pad(latent, (0, 0, 0, size - len(latent)))
    step_bias, hidden_bias, cell = network.planner(labels, latent, has_latent)
    state = torch.zeros(1, size, layout.MEMORY, device=device)
    outputs, _, _ = network.decoder(steps, step_bias, hidden_bias, state, cell.contiguous())
    return losses.drawing_surprise(outputs, steps, states)


def objective(network: Network, corpus: Corpus, workers: int) -> fitting.Losses:
    device = fitting.device()
    size = min(BATCH, 8 * len(corpus.words))

    def stream(rng: Generator, status: fitting.Status) -> Iterator[Tensor]:
        seeds = count(int(rng.integers(1 << 62)))
        pools = parallel.in_order(partial(examples.batches, corpus, size), seeds, workers)
        for batch in chain.from_iterable(pools):
            steps, states, labels, encoded, starts, begun, truth = (
                torch.from_numpy(part).to(device) for part in batch
            )
            mean, log_spread, _, _ = network.reader(encoded, labels[: len(encoded)])
            latent = mean + log_spread.exp() * torch.randn_like(mean)
            drawing = surprise(network, steps, states, labels, latent) / size
            divergence = losses.divergence(mean, log_spread).mean().clamp(min=KL_FLOOR) - KL_FLOOR
            weight = KL_WEIGHT * min(0.1 + status.done / KL_ANNEALED_BY, 1) * examples.LATENT_SHARE

            _, _, finished, mixture = network.reader(starts, begun)
            placing = losses.placement_surprise(mixture, truth[:, 1:]).mean()
            ending = functional.binary_cross_entropy_with_logits(finished, truth[:, 0])
            yield (drawing + weight * divergence + placing + 2 * ending) / POINTS

    return stream
