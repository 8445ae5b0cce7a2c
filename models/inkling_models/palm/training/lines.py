"""Stage one: curves to crease energy, learned without pairs, as in CUT."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from inkling_models import fitting
from inkling_models.palm.energy import line_kernels
from inkling_models.palm.identities import Palm, posed
from inkling_models.palm.training.adversary import Adversary
from inkling_models.palm.training.data import Palms
from inkling_models.palm.training.norm import InstanceNorm

WIDTHS = (8, 24, 48)
BLOCKS = 4
BATCH = 4
PATCHES = 128
PATCH_FEATURES = 64
TEMPERATURE = 0.07


class LineEnhancer(nn.Module):
    """LFEB, for one channel: dark lines deepen by a learned share of their response."""

    kernels: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("kernels", torch.from_numpy(line_kernels(7))[:, None])
        self.share = nn.Parameter(torch.ones(1))

    def forward(self, plane: Tensor) -> Tensor:
        darkness = functional.pad(plane.mean((2, 3), keepdim=True) - plane, [6] * 4, "replicate")
        responses = functional.conv2d(darkness, self.kernels, dilation=2)
        return plane - self.share * responses.amax(1, keepdim=True)


def _normed(layer: nn.Conv2d | nn.ConvTranspose2d) -> nn.Sequential:
    return nn.Sequential(layer, InstanceNorm(), nn.ReLU())


class Lines(nn.Module):
    """Unlike the paper's, it also reads the palm's grain. From blank paper alone, a convolution
    cannot make fine creases that differ between identities and stay put within one."""

    def __init__(self) -> None:
        super().__init__()
        first, second, third = WIDTHS
        self.enhance = LineEnhancer()
        self.down = nn.ModuleList(
            [
                _normed(nn.Conv2d(2, first, 5, padding=2)),
                _normed(nn.Conv2d(first, second, 3, 2, 1)),
                _normed(nn.Conv2d(second, third, 3, 2, 1)),
            ]
        )
        self.blocks = nn.ModuleList(
            nn.Sequential(
                _normed(nn.Conv2d(third, third, 3, padding=1)),
                nn.Conv2d(third, third, 3, padding=1),
            )
            for _ in range(BLOCKS)
        )
        self.up = nn.Sequential(
            _normed(nn.ConvTranspose2d(third, second, 4, 2, 1)),
            nn.Conv2d(second, 4, 3, padding=1),
            nn.PixelShuffle(2),
            LineEnhancer(),
            nn.Conv2d(1, 1, 3, padding=1),
            nn.Tanh(),
        )

    def encode(self, curves: Tensor) -> list[Tensor]:
        """[batch, 2, side, side] -> the features at each of three sizes"""
        features = [torch.cat([self.enhance(curves[:, :1]), 0.3 * curves[:, 1:]], dim=1)]
        for layer in self.down:
            features.append(layer(features[-1]))
        return features[1:]

    def decode(self, features: Tensor) -> Tensor:
        for block in self.blocks:
            features = features + block(features)
        energy: Tensor = self.up(features)
        return energy

    def forward(self, curves: Tensor) -> Tensor:
        return self.decode(self.encode(curves)[-1])


class LinesLesson(nn.Module):
    """The generator with all that only its training needs."""

    def __init__(self) -> None:
        super().__init__()
        self.generator = Lines()
        self.adversary = Adversary()
        self.projections = nn.ModuleList(
            nn.Sequential(
                nn.Linear(width, PATCH_FEATURES),
                nn.ReLU(),
                nn.Linear(PATCH_FEATURES, PATCH_FEATURES),
            )
            for width in WIDTHS
        )

    def losses(self, palms: Palms, rng: Generator) -> Iterator[Tensor]:
        while True:
            drawn = np.stack([posed(Palm.random(rng).drawn(), rng) for _ in range(BATCH)])
            curves = torch.from_numpy(drawn).to(fitting.device())
            _, real = palms.batch(BATCH, rng)
            # One real picture goes through too, and should come out as it went in.
            given = torch.cat([curves, torch.cat([real[:1], curves[:1, 1:]], dim=1)])
            before = self.generator.encode(given)
            made = self.generator.decode(before[-1]).float()
            # With the grain left out on both sides, patches can be matched only by their lines.
            with torch.no_grad():
                before = self.generator.encode(functional.pad(given[:, :1], [0] * 5 + [1]))
            after = self.generator.encode(functional.pad(made, [0] * 5 + [1]))
            contest = self.adversary.contest(_softened(real), _softened(made[:BATCH]))
            yield contest + self._patch_contrast(before, after) + _kept(given[:, :1], made)

    def _patch_contrast(self, before: list[Tensor], after: list[Tensor]) -> Tensor:
        """PatchNCE: each patch that comes out should be most like the one that went in there."""
        losses = []
        for project, *pair in zip(self.projections, before, after, strict=True):
            places = torch.randperm(pair[0][0, 0].numel(), device=pair[0].device)[:PATCHES]
            keys, queries = (
                functional.normalize(project(each.flatten(2)[..., places].mT).float(), dim=-1)
                for each in pair
            )
            likeness = (queries @ keys.detach().mT).float() / TEMPERATURE
            losses.append(-likeness.log_softmax(-1).diagonal(dim1=1, dim2=2).mean())
        return torch.stack(losses).mean() / 4


def _softened(energy: Tensor) -> Tensor:
    """Real crease energy is black or white, and a critic would need to learn nothing more."""
    return functional.avg_pool2d(energy, 2, 1) + 0.1 * torch.randn_like(energy[..., 1:, 1:])


def _kept(given: Tensor, made: Tensor) -> Tensor:
    """A drawn line should come out dark. PatchNCE alone is as content with its negative."""
    drawn = (1 - given) / 2
    return (drawn * (made + 1)).sum() / drawn.sum() / 2
