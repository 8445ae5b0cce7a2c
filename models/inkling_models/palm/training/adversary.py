"""The least-squares PatchGAN that both stages train against."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, nn
from torch.nn import functional

from inkling_models.palm.training.norm import InstanceNorm

WIDTHS = (16, 32, 64)


@contextmanager
def frozen(network: nn.Module) -> Iterator[None]:
    """What is computed inside passes gradients through the network, and teaches it nothing."""
    network.requires_grad_(False)
    yield
    network.requires_grad_(True)


def _patch_critic() -> nn.Sequential:
    first, second, third = WIDTHS
    return nn.Sequential(
        nn.Conv2d(1, first, 4, 2, 1),
        nn.LeakyReLU(0.2),
        nn.Conv2d(first, second, 4, 2, 1),
        InstanceNorm(),
        nn.LeakyReLU(0.2),
        nn.Conv2d(second, third, 4, 2, 1),
        InstanceNorm(),
        nn.LeakyReLU(0.2),
        nn.Conv2d(third, 1, 3, padding=1),
    )


class Adversary(nn.Module):
    """A critic of patches at full size, and another at half size."""

    def __init__(self) -> None:
        super().__init__()
        self.near, self.far = _patch_critic(), _patch_critic()

    def forward(self, pictures: Tensor, wanted: Tensor | float) -> Tensor:
        scores = self.near(pictures), self.far(functional.avg_pool2d(pictures, 2))
        return torch.stack([(each.float() - wanted).square().mean() for each in scores]).mean()

    def contest(self, real: Tensor, fake: Tensor) -> Tensor:
        """Return the generator's loss plus the critics', so that one step moves both."""
        with frozen(self):
            fooling: Tensor = self(fake, 1.0)
        truth = torch.cat([real.new_ones(len(real)), real.new_zeros(len(fake))]).view(-1, 1, 1, 1)
        judging: Tensor = self(torch.cat([real, fake.detach()]), truth)
        return fooling + judging
