"""A small palm recogniser with ArcFace, to see what pretraining on synthetic palms is worth."""

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from inkling_models import fitting
from inkling_models.sketch.training.network import convolution

SIDE, EMBEDDING, BATCH = 64, 128, 96
MARGIN, SCALE = 0.3, 30


def prepared(palms):
    """Half size, without the slow changes of light, at one contrast."""
    small = [cv2.resize(x.astype("f"), (SIDE, SIDE), interpolation=cv2.INTER_AREA) for x in palms]
    lines = np.array([each - cv2.GaussianBlur(each, (0, 0), 4) for each in small])
    return torch.from_numpy(lines / (lines.std(axis=(1, 2), keepdims=True) + 1e-6))[:, None]


def network():
    return nn.Sequential(
        convolution(1, 24, kernel=5, stride=2),
        convolution(24, 48, stride=2),
        convolution(48, 48),
        convolution(48, 64, stride=2),
        convolution(64, 32),
        nn.Flatten(),
        nn.Linear(32 * (SIDE // 8) ** 2, EMBEDDING),
        nn.BatchNorm1d(EMBEDDING),
    ).to(memory_format=torch.channels_last)


def train(model, pictures, labels, steps, rate):
    centres = nn.Parameter(0.1 * torch.randn(int(labels.max()) + 1, EMBEDDING))
    optimiser = torch.optim.AdamW([*model.parameters(), centres], weight_decay=0.05, fused=True)
    model.train()
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = rate * min((step + 1) / 20, 1 - step / steps)
        chosen = torch.randint(len(labels), (BATCH,))
        pose = torch.eye(2, 3) + torch.randn(BATCH, 2, 3) * torch.tensor([0.025, 0.025, 0.04])
        grid = functional.affine_grid(pose, (BATCH, 1, SIDE, SIDE), align_corners=False)
        moved = functional.grid_sample(pictures[chosen], grid, align_corners=False)
        with fitting.half_precision():
            embedded = model(moved + 0.2 * torch.randn_like(moved))
        cosines = functional.normalize(embedded.float()) @ functional.normalize(centres).T
        own = cosines.gather(1, labels[chosen, None]).clamp(-0.999, 0.999)
        cosines = cosines.scatter(1, labels[chosen, None], (own.acos() + MARGIN).cos())
        optimiser.zero_grad()
        functional.cross_entropy(SCALE * cosines, labels[chosen]).backward()
        optimiser.step()


@torch.no_grad()
def distances(model, probes, enrolled):
    one, other = (functional.normalize(model.eval()(each)) for each in (probes, enrolled))
    return 1 - (one @ other.T).numpy()
