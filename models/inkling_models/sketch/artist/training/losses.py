"""Negative log-likelihoods, in nats, and the latent's divergence."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from inkling_models.sketch.artist import layout, pen


def as_mixtures(outputs: Tensor) -> Tensor:
    """View [..., outputs] as [..., pen down or up, components, 6]."""
    return torch.unflatten(outputs[..., layout.PEN_STATES :], -1, (2, layout.COMPONENTS, -1))


def drawing_surprise(outputs: Tensor, steps: Tensor, states: Tensor) -> Tensor:
    """Sum, over a batch, the surprise at each pen state and next point. Time comes first."""
    pens = functional.cross_entropy(
        outputs[..., : layout.PEN_STATES].flatten(0, 1), states.flatten(), reduction="sum"
    )
    mixtures = as_mixtures(outputs[:-1])
    time, row = torch.nonzero((states[:-1] == pen.DOWN) | (states[:-1] == pen.UP), as_tuple=True)
    mixture = mixtures[time, row, states[time, row]]  # [moves, components, 6]
    weight, mean_x, mean_y, log_x, log_y, slant = mixture.permute(2, 0, 1).contiguous()
    target = steps[time + 1, row, pen.PLACE : pen.PLACE + 2]
    spread_x, spread_y = _spread(log_x, layout.LEAST_SPREAD), _spread(log_y, layout.LEAST_SPREAD)
    x, y = (target[:, :1] - mean_x) / spread_x, (target[:, 1:] - mean_y) / spread_y
    correlation = layout.MOST_CORRELATION * slant.tanh()
    rest = 1 - correlation**2
    log_density = (
        -(x * x + y * y - 2 * correlation * x * y) / (2 * rest)
        - (math.tau * spread_x * spread_y * rest.sqrt()).log()
    )
    return pens - torch.logsumexp(weight.log_softmax(dim=1) + log_density, dim=1).sum()


def placement_surprise(mixture: Tensor, target: Tensor) -> Tensor:
    """[batch, components, 7] and [batch, 3] -> [batch]"""
    spread = _spread(mixture[..., 4:], layout.LEAST_PLACEMENT_SPREAD)
    log_density = torch.distributions.Normal(mixture[..., 1:4], spread, validate_args=False)
    each = log_density.log_prob(target[:, None]).sum(dim=2)  # type: ignore[no-untyped-call]
    return -torch.logsumexp(mixture[..., 0].log_softmax(dim=1) + each, dim=1)


def divergence(mean: Tensor, log_spread: Tensor) -> Tensor:
    """KL from the unit Gaussian: [batch, latent] -> [batch]"""
    return ((mean**2 + (2 * log_spread).exp() - 1) / 2 - log_spread).sum(dim=1)


def _spread(raw: Tensor, least: float) -> Tensor:
    return (raw + layout.LOG_USUAL_SPREAD).clamp(max=2).exp() + least
