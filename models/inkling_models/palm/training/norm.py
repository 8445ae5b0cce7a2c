"""Instance normalisation that is quick to train on a processor."""

import torch
from torch import Tensor, nn
from torch.nn import functional

EPSILON = 1e-4


class InstanceNorm(nn.Module):
    def forward(self, features: Tensor) -> Tensor:
        if not self.training or features.is_cuda:
            return functional.instance_norm(features, eps=EPSILON)
        # The same sums, but only batch normalisation has a fast kernel for channels-last.
        pictures = features.permute(0, 2, 3, 1).flatten(1, 2).unbind()
        normed = [
            functional.batch_norm(x, None, None, training=True, eps=EPSILON) for x in pictures
        ]
        return torch.stack(normed).view(len(features), *features.shape[2:], -1).permute(0, 3, 1, 2)
