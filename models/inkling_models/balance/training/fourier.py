"""Our model: CCC's filter on a small torus, as in FFCC (Barron and Tsai, 2017), with more layers.

Scores are the layers, each convolved with its filter, plus a bias map. The weights are held in
the Fourier domain, divided by the root of their smoothness penalty. So the penalty is their plain
sum of squares, and L-BFGS needs only a few dozen steps.
"""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, fft, nn

from inkling_models.balance import channels
from inkling_models.balance.chroma import Bins, Floats

CHUNK = 128  # Examples at a time, which keeps the work in the processor's cache.
FLATNESS = 0.001  # The penalty on a filter's size, beside that on its slope.
BIAS_FREEDOM = 3.0
ERROR_WEIGHT = 20.0  # Nats for a unit of log-chroma between the mean guess and the truth.


class Examples(NamedTuple):
    spectra: Tensor  # [count, layers, bins, bins / 2 + 1]
    chroma: Tensor  # [count, 2], the truth
    groups: Tensor  # [count]: each group, such as a camera, has its own bias

    def pick(self, chosen: NDArray[np.bool_] | slice) -> "Examples":
        index = chosen if isinstance(chosen, slice) else torch.from_numpy(chosen)
        return Examples(*(each[index] for each in self))


def examples(
    images: Iterable[Floats], chroma: Floats, groups: NDArray[np.int64], bins: Bins
) -> Examples:
    spectra = [fft.rfft2(torch.from_numpy(channels.layers(image, bins))) for image in images]
    return Examples(torch.stack(spectra), torch.tensor(chroma).float(), torch.tensor(groups))


class Model(nn.Module):
    def __init__(self, bins: Bins, groups: int) -> None:
        super().__init__()
        self.bins = bins
        down, across = fft.fftfreq(bins.size)[:, None], fft.rfftfreq(bins.size)
        slope = 4 * ((torch.pi * down).sin() ** 2 + (torch.pi * across).sin() ** 2)
        self.ease: Tensor = (slope + FLATNESS) ** -0.5
        self.ticks = torch.from_numpy(bins.ticks()).float()
        self.filter_weights = nn.Parameter(torch.zeros(channels.LAYERS, *slope.shape, 2))
        # The first bias is shared, and each group adds its own.
        self.bias_weights = nn.Parameter(torch.zeros(1 + groups, *slope.shape, 2))

    def filters(self) -> Tensor:
        return torch.view_as_complex(self.filter_weights) * self.ease

    def biases(self) -> Tensor:
        spectra = torch.view_as_complex(self.bias_weights) * self.ease**2 * BIAS_FREEDOM
        return spectra[0] + spectra[1:]

    def forward(self, batch: Examples) -> Tensor:
        """Return scores, [count, bins, bins]."""
        summed = (batch.spectra * self.filters()).sum(dim=1) + self.biases()[batch.groups]
        scores: Tensor = fft.irfft2(summed)
        return scores

    def mean(self, chances: Tensor) -> Tensor:
        return torch.stack([chances.sum(2) @ self.ticks[0], chances.sum(1) @ self.ticks[1]], 1)

    def surprise(self, log_chances: Tensor, chroma: Tensor) -> Tensor:
        """Against the truth, shared among its four nearest bins."""
        near = (1 - (chroma[..., None] - self.ticks).abs() / self.bins.width).relu()
        return -torch.einsum("nuv,nu,nv->n", log_chances, near[:, 0], near[:, 1])

    def miss(self, log_chances: Tensor, chroma: Tensor) -> Tensor:
        squares = (self.mean(log_chances.exp()) - chroma).square().sum(1)
        return ERROR_WEIGHT * (squares + 1e-4).sqrt()

    def loss(self, batch: Examples) -> Tensor:
        scores = self(batch)
        log_chances = scores.flatten(1).log_softmax(1).view_as(scores)
        return self.surprise(log_chances, batch.chroma) + self.miss(log_chances, batch.chroma)

    @torch.no_grad()
    def guess(self, batch: Examples) -> Floats:
        scores = self(batch)
        return self.mean(scores.flatten(1).softmax(1).view_as(scores)).double().numpy()


def minimise(
    model: nn.Module, losses: Callable[[], Iterable[Tensor]], penalty: float, steps: int
) -> None:
    """Minimise the sum of the losses, plus `penalty` times the weights' sum of squares."""
    optimiser = torch.optim.LBFGS(
        model.parameters(), max_iter=steps, history_size=20, line_search_fn="strong_wolfe"
    )

    def evaluate() -> float:
        optimiser.zero_grad()
        total = 0.0
        sizes = (penalty * weight.square().sum() for weight in model.parameters())
        for loss in chain(sizes, losses()):
            torch.autograd.backward(loss)
            total += loss.item()
        return total

    optimiser.step(evaluate)  # type: ignore[no-untyped-call]


def fit(model: Model, train: Examples, penalty: float, steps: int = 50) -> Model:
    count = len(train.chroma)
    chunks = [train.pick(slice(first, first + CHUNK)) for first in range(0, count, CHUNK)]
    minimise(
        model, lambda: (model.loss(chunk).sum() / count for chunk in chunks), penalty / count, steps
    )
    return model
