"""DPSH: the loss that makes the signs of two drawings' codes agree when their words do."""

import torch
from torch import Tensor, nn
from torch.nn import functional

# Each length's weight. A code's leading bits are a shorter code, so one network serves them all.
LENGTHS = {12: 0.1, 24: 0.1, 32: 0.1, 48: 0.1, 64: 1.0}
MEMORY = 2048  # Recent codes that each new one is paired with, as the paper keeps them all.
SHARPNESS = 10.0
MARGIN = 0.65
LIKE_WEIGHT = 0.02  # The like pairs, about one in 345, together get this share of the loss.
ETA = 0.02


class PairLoss(nn.Module):
    """The paper's likelihood, with a margin added. Without one it pushes unlike codes to be
    opposites, which hundreds of words cannot all be."""

    def __init__(self) -> None:
        super().__init__()
        self._codes: list[Tensor] = []
        self._labels: list[Tensor] = []

    def forward(self, codes: Tensor, labels: Tensor) -> Tensor:
        """`codes` is [batch, bits], before their signs are taken."""
        codes = codes.float().tanh()
        keep = max(MEMORY // len(codes) - 1, 1)
        others = torch.cat([codes, *self._codes])
        alike = labels[:, None] == torch.cat([labels, *self._labels])
        self._codes = [codes.detach(), *self._codes][:keep]
        self._labels = [labels, *self._labels][:keep]
        share = alike.float().mean()
        weights = torch.where(alike, LIKE_WEIGHT / share, (1 - LIKE_WEIGHT) / (1 - share + 1e-6))
        loss = ETA * (codes.sign() - codes).square().mean()
        for bits, weight in LENGTHS.items():
            # The shorter codes matter less, and make do with the pairs inside the batch.
            count = len(others) if bits == codes.shape[1] else len(codes)
            likeness = (codes[:, :bits] @ others[:count, :bits].T).float() / bits
            loss = loss + weight * functional.binary_cross_entropy_with_logits(
                SHARPNESS * (likeness - MARGIN), alike[:, :count].float(), weights[:, :count]
            )
        return loss
