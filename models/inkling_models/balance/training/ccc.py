"""Convolutional Color Constancy as published (Barron, ICCV 2015).

One departure, for speed: only lights near those met in training are scored. So each level of the
pyramid is cropped, once, to what those scores depend on.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, fft, nn
from torch.nn import functional

from inkling_models.balance import chroma
from inkling_models.balance.channels import augment
from inkling_models.balance.chroma import Bins, Floats
from inkling_models.balance.training.fourier import minimise

BINS = Bins(256, 0.025, (0.45, 0.6))
LEVELS = 7
KERNEL = 5
PAD = KERNEL // 2
MARGIN = 4  # Bins scored beyond the lights met in training.


def histograms(image: Floats) -> Tensor:
    """Each channel's, weighted by luminance: [4, 256, 256]."""
    channels = (image, *augment(image)[:3])
    counted = [chroma.histograms(c, np.linalg.norm(c, axis=2)[None], BINS) for c in channels]
    return torch.from_numpy(np.concatenate(counted))


def _enlargers() -> list[Tensor]:
    """For each level, the bilinear resampling of one axis up to the full size: [256, its size]."""
    matrices = [torch.eye(BINS.size)]
    for level in range(1, LEVELS):
        halved = torch.eye(BINS.size >> level)[None]
        matrices.append(
            matrices[-1] @ functional.interpolate(halved, scale_factor=2, mode="linear")[0].T
        )
    return matrices


class Level(NamedTuple):
    shrink: tuple[Tensor, Tensor]  # Along u and v, from all bins to this level's padded crop.
    enlarge: tuple[Tensor, Tensor]  # From its filtered crop to the scored bins.

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.shrink[0]), len(self.shrink[1])


class Window:
    """The bins that are scored."""

    def __init__(self, low: list[int], high: list[int]) -> None:
        spans = [slice(*each) for each in zip(low, high, strict=True)]
        ticks = [axis[span] for axis, span in zip(BINS.ticks(), spans, strict=True)]
        self.lights = chroma.to_rgb(np.stack(np.meshgrid(*ticks, indexing="ij"), axis=-1)).reshape(
            -1, 3
        )
        self.levels = []
        for level, whole in enumerate(_enlargers()):
            shrink, enlarge = [], []
            for span in spans:
                used = whole[span].any(dim=0).nonzero()
                first, stop = int(used[0]), int(used[-1]) + 1
                # Halving by each level's root keeps all levels' inputs of a size.
                padded = functional.pad(whole, (PAD, PAD)) / 2 ** (level / 2)
                shrink.append(padded[:, first : stop + 2 * PAD].T)
                enlarge.append(whole[span, first:stop])
            self.levels.append(Level((shrink[0], shrink[1]), (enlarge[0], enlarge[1])))

    @classmethod
    def around(cls, lights: Floats) -> "Window":
        bins = _bin_of(lights)
        return cls((bins.min(axis=0) - MARGIN).tolist(), (bins.max(axis=0) + MARGIN + 1).tolist())

    def pyramids(self, counted: Tensor) -> list[Tensor]:
        """Return each level's crop of [count, channels, 256, 256], as spectra to filter by FFT."""
        return [fft.rfft2(level.shrink[0] @ counted @ level.shrink[1].T) for level in self.levels]


def _bin_of(lights: Floats) -> np.ndarray:
    return np.rint((chroma.to_chroma(lights) - BINS.ticks()[:, 0]) / BINS.width).astype(int)


class Filter(nn.Module):
    """A pyramid of small kernels: fine near the centre, and coarse far away."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.kernels = nn.Parameter(torch.zeros(LEVELS, channels, KERNEL, KERNEL))

    def forward(self, pyramids: list[Tensor], window: Window) -> Tensor:
        """Return scores, [count, bins in the window]."""
        scores = []
        for kernel, images, level in zip(self.kernels, pyramids, window.levels, strict=True):
            shape = level.shape
            spectrum = (images * fft.rfft2(kernel, shape).conj()).sum(dim=1)
            filtered = fft.irfft2(spectrum, shape)[:, : -2 * PAD, : -2 * PAD]
            scores.append(level.enlarge[0] @ filtered @ level.enlarge[1].T)
        return torch.stack(scores).sum(dim=0).flatten(1)

    def dense(self) -> Tensor:
        """Return what each bin adds to the central one's score: [channels, 256, 256]."""
        parts = []
        for kernel, level in zip(self.kernels, _CENTRE.levels, strict=True):
            reach = level.enlarge[0].T @ level.enlarge[1]
            spread = functional.conv_transpose2d(reach[None, None], kernel[None])[0]
            parts.append(level.shrink[0].T @ spread @ level.shrink[1])
        return torch.stack(parts).sum(dim=0)

    @torch.no_grad()
    def guess(self, pyramids: list[Tensor], window: Window) -> Floats:
        return np.asarray(window.lights[self(pyramids, window).argmax(dim=1).numpy()])


_CENTRE = Window([BINS.size // 2] * 2, [BINS.size // 2 + 1] * 2)


def fit_discriminative(
    model: Filter, pyramids: list[Tensor], window: Window, lights: Floats, penalty: float
) -> None:
    """Minimise the expected angular error under a softmax of the scores."""
    costs = torch.from_numpy(chroma.angle(lights[:, None], window.lights)).float()

    def expected_error() -> list[Tensor]:
        return [(model(pyramids, window).softmax(dim=1) * costs).sum(dim=1).mean()]

    def surprise() -> list[Tensor]:
        return [functional.cross_entropy(model(pyramids, window), costs.argmin(dim=1))]

    # The expected error has poor local minima, so a convex loss leads the way.
    for loss in (surprise, expected_error):
        minimise(model, loss, penalty / len(lights), steps=30)


def fit_generative(model: Filter, counted: Tensor, lights: Floats, penalty: float) -> None:
    """Take a softmax of the filter as the likelihood of the colours around a true light."""
    shifts = (BINS.size // 2 - _bin_of(lights)).tolist()
    aligned = sum(each.roll(shift, (1, 2)) for each, shift in zip(counted, shifts, strict=True))
    usual = torch.as_tensor(aligned).flatten(1) / len(lights)

    def surprise() -> list[Tensor]:
        return [-(usual * model.dense().flatten(1).log_softmax(dim=1)).sum()]

    minimise(model, surprise, penalty / len(lights), steps=40)
