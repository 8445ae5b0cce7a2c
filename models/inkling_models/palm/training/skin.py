"""Stage two: crease energy to a palm, paired by PCEM and built like BicycleGAN."""

from collections.abc import Iterator
from itertools import pairwise

import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from inkling_models.palm import energy
from inkling_models.palm.creases import SIDE
from inkling_models.palm.identities import LATENT
from inkling_models.palm.training.adversary import Adversary, frozen
from inkling_models.palm.training.data import Palms
from inkling_models.palm.training.norm import InstanceNorm

WIDTHS = (20, 40, 64, 96, 96)  # From 64 x 64 down to 4 x 4.
STYLE = 64
BATCH = 4
AUGMENTED = 0.3
L1_WEIGHT, KL_WEIGHT, RECOVERY_WEIGHT, CYCLE_WEIGHT = 10, 0.01, 0.5, 1


class Modulated(nn.Module):
    """A convolution under CAdaIN, with true instance normalisation, as export needs."""

    def __init__(self, layer: nn.Conv2d | nn.ConvTranspose2d) -> None:
        super().__init__()
        self.layer = layer
        self.roughness = nn.Parameter(torch.full((1, layer.in_channels, 1, 1), 0.02))
        self.norm = InstanceNorm()
        self.style = nn.Linear(STYLE, 2 * layer.out_channels)

    def forward(self, features: Tensor, style: Tensor, noise: Tensor) -> Tensor:
        features = features + (self.roughness * noise).to(features.dtype)
        scale, shift = self.style(style)[..., None, None].chunk(2, dim=1)
        return functional.leaky_relu(self.norm(self.layer(features)) * (1 + scale) + shift, 0.2)


class Skin(nn.Module):
    """The UNet. Its noise is an input, so that the same numbers always give the same palm."""

    places: Tensor

    def __init__(self) -> None:
        super().__init__()
        # Light falls unevenly, and a convolution has no other way to know where it is.
        ramp = torch.linspace(-1, 1, SIDE)
        self.register_buffer(
            "places", torch.stack(torch.meshgrid(ramp, ramp, indexing="ij")), False
        )
        self.mapping = nn.Sequential(
            nn.Linear(LATENT, STYLE), nn.ReLU(), nn.Linear(STYLE, STYLE), nn.ReLU()
        )
        self.first = nn.Conv2d(4, WIDTHS[0], 4, 2, 1)
        steps = list(pairwise(WIDTHS))
        self.down = nn.ModuleList(Modulated(nn.Conv2d(*step, 4, 2, 1)) for step in steps)
        self.up = nn.ModuleList(
            Modulated(nn.ConvTranspose2d(inner * (2 if level else 1), outer, 4, 2, 1))
            for level, (outer, inner) in enumerate(reversed(steps))
        )
        self.last = nn.Sequential(
            nn.Conv2d(2 * WIDTHS[0], WIDTHS[0], 3, padding=1),
            nn.LeakyReLU(0.2),
            nn.Conv2d(WIDTHS[0], 4, 3, padding=1),
            nn.PixelShuffle(2),
        )

    def forward(self, energy: Tensor, look: Tensor, noise: Tensor) -> Tensor:
        """`look` is [batch, latent]. The other two, and the palm, are [batch, 1, side, side]."""
        style = self.mapping(look * (look.square().mean(1, keepdim=True) + 1e-8).rsqrt())
        places = self.places + torch.zeros_like(energy)
        features = functional.leaky_relu(self.first(torch.cat([energy, places, noise / 4], 1)), 0.2)
        skips, stride = [], 2
        for block in self.down:
            skips.append(features)
            features = block(features, style, noise[..., ::stride, ::stride])
            stride *= 2
        for block in self.up:
            features = block(features, style, noise[..., 1::stride, 1::stride])
            features, stride = torch.cat([features, skips.pop()], dim=1), stride // 2
        # In full precision: bf16 has too few greys for creases this faint.
        with torch.autocast(features.device.type, enabled=False):
            return torch.tanh(self.last[2:](self.last[:2](features.float())))


class LookEncoder(nn.Module):
    """A palm -> the mean and log-variance of its latent. Light and skin show at half size."""

    def __init__(self) -> None:
        super().__init__()
        widths = (1, 16, 32, 48, 64)
        halvings = ((nn.Conv2d(*step, 4, 2, 1), nn.LeakyReLU(0.2)) for step in pairwise(widths))
        self.layers = nn.Sequential(
            nn.AvgPool2d(2),
            *(layer for halving in halvings for layer in halving),
            nn.Flatten(),
            nn.Linear(widths[-1] * (SIDE // 32) ** 2, 2 * LATENT),
        )

    def forward(self, palm: Tensor) -> tuple[Tensor, ...]:
        return tuple(self.layers(3 * palm).float().chunk(2, dim=1))


class SkinLesson(nn.Module):
    """The generator with all that only its training needs."""

    def __init__(self) -> None:
        super().__init__()
        self.generator = Skin()
        self.encoder = LookEncoder()
        self.of_encoded, self.of_random = Adversary(), Adversary()

    def losses(self, palms: Palms, rng: Generator) -> Iterator[Tensor]:
        while True:
            real, creases = palms.batch(BATCH, rng)
            mean, log_variance = self.encoder(real)
            encoded = mean + torch.randn_like(mean) * (log_variance / 2).exp()
            random = torch.randn_like(mean)
            twice = creases.repeat(2, 1, 1, 1)
            made = self.generator(twice, torch.cat([encoded, random]), torch.randn_like(twice))
            copy, fresh = made.chunk(2)
            with frozen(self.encoder):
                recovered, _ = self.encoder(fresh)
            divergence = (mean.square() + log_variance.exp() - log_variance - 1).sum(1).mean() / 2
            yield (
                self.of_encoded.contest(_shown(real, rng), _shown(copy, rng))
                + self.of_random.contest(_shown(real, rng), _shown(fresh, rng))
                + L1_WEIGHT * functional.l1_loss(copy, real)
                + KL_WEIGHT * divergence
                + RECOVERY_WEIGHT * functional.l1_loss(recovered, random)
                + CYCLE_WEIGHT * functional.l1_loss(soft_energy(fresh), creases) / 2
            )


def soft_energy(palms: Tensor) -> Tensor:
    """PCEM with a soft threshold, for the cycle loss. The released code uses other filters here,
    and so compares unlike things."""
    with torch.autocast(palms.device.type, enabled=False):
        reach = energy.REACH // 2
        darkness = functional.pad(_blurred(palms) - palms, [reach] * 4, "reflect")
        size = (SIDE + 16, SIDE + 16)
        kernels = torch.fft.rfft2(torch.from_numpy(energy.KERNELS).to(palms.device), size)
        responses = torch.fft.irfft2(torch.fft.rfft2(darkness, size) * kernels, size)
        response = responses.amax(1, keepdim=True)[..., 2 * reach :, 2 * reach :][..., :SIDE, :SIDE]
        least = response.detach().flatten(1).quantile(1 - energy.CREASE_SHARE, dim=1)
        return torch.tanh(3 * (1 - response / least.clamp(min=1e-3).view(-1, 1, 1, 1)))


def _blurred(palms: Tensor) -> Tensor:
    """As two matrix products, which are many times quicker than a one-channel convolution."""
    ticks = torch.arange(SIDE, device=palms.device)
    weights = (-((ticks[:, None] - ticks) / energy.BLUR).square() / 2).exp()
    weights = weights / weights.sum(1, keepdim=True)
    return weights @ palms @ weights.T


def _shown(palms: Tensor, rng: Generator) -> Tensor:
    """What a critic sees: creases made plain against the light, and now and then moved."""
    with torch.autocast(palms.device.type, enabled=False):
        palms = palms + 6 * (palms - _blurred(palms))
    if rng.random() < AUGMENTED:
        palms = palms.flip(-1)
    if rng.random() < AUGMENTED:
        left, top = rng.integers(8, size=2).tolist()
        palms = palms[..., top:, left:]
        palms = functional.pad(palms, (0, left, 0, top), "reflect")
    if rng.random() < AUGMENTED:
        palms = palms * rng.lognormal(0, 0.1) + rng.normal(0, 0.05)
    return palms
