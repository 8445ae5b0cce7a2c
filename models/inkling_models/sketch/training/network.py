"""The recogniser: two branches that read the same ink, and one classifier over both."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from inkling_models.sketch import views


@dataclass(frozen=True)
class Sizes:
    channels: tuple[int, int, int, int] = (64, 128, 256, 96)
    picture_features: int = 768
    place_waves: int = 16
    offset_waves: int = 8
    point: int = 96
    memory: int = 192
    layers: int = 2
    encoder_features: int = 512
    bits: int = 64


SIZES = Sizes()
PICTURE_SHARE = 0.6  # Of the two branches' opinions, in the fingerprint.


def convolution(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def both_ways(inputs: int) -> nn.LSTM:
    return nn.LSTM(inputs, SIZES.memory, batch_first=True, bidirectional=True)


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.change = convolution(channels, channels)

    def forward(self, image: Tensor) -> Tensor:
        change: Tensor = self.change(image)
        return image + change


class PictureBranch(nn.Module):
    """A convolutional network over the order-free view."""

    def __init__(self, labels: int) -> None:
        super().__init__()
        first, second, third, last = SIZES.channels
        self.layers = nn.Sequential(
            convolution(views.CHANNELS, first, kernel=4, stride=2),  # 16 x 16
            convolution(first, second, stride=2),  # 8 x 8
            Residual(second),
            Residual(second),
            convolution(second, third, stride=2),  # 4 x 4
            Residual(third),
            convolution(third, last, kernel=1),
            nn.Flatten(),
            nn.Linear(last * (views.SIDE // 8) ** 2, SIZES.picture_features, bias=False),
            nn.BatchNorm1d(SIZES.picture_features),
            nn.ReLU(),
        )
        self.head = nn.Linear(SIZES.picture_features, labels)

    def forward(self, picture: Tensor) -> Tensor:
        """[batch, side, side, channels] -> [batch, features]"""
        features: Tensor = self.layers(picture.permute(0, 3, 1, 2))
        return features


class Encoder(nn.Module):
    """sketch-rnn's bidirectional LSTM, over (x, y, p1, p2, p3).

    Unlike the paper's, it reads two points a step, which halves its cost, and pools over all
    steps, so that neither a bad start nor late detail can crowd out the rest. Each layer after
    the first takes half as many steps, and adds to what the one before it found.
    """

    waves: Tensor

    def __init__(self, labels: int, layers: int = SIZES.layers) -> None:
        super().__init__()
        # Random waves over place and offset let a small network tell nearby points apart.
        place, offset = torch.randn(2, SIZES.place_waves), torch.randn(2, SIZES.offset_waves)
        self.register_buffer("waves", torch.block_diag(3.5 * place, 6 * offset))  # type: ignore[no-untyped-call]
        self.point = nn.Linear(10 + 2 * self.waves.shape[1], SIZES.point)
        self.pair = nn.Conv1d(SIZES.point, SIZES.memory, kernel_size=4, stride=2, padding=1)
        self.pair_norm = nn.LayerNorm(SIZES.memory)
        self.lstm = both_ways(SIZES.memory)
        self.deeper = nn.ModuleList(both_ways(2 * SIZES.memory) for _ in range(layers - 1))
        self.spread = nn.Linear(2 * SIZES.memory, SIZES.encoder_features)
        self.summary = nn.Sequential(
            nn.LayerNorm(SIZES.encoder_features),
            nn.Linear(SIZES.encoder_features, SIZES.encoder_features),
            nn.ReLU(),
        )
        self.head = nn.Linear(SIZES.encoder_features, labels)

    def forward(self, steps: Tensor) -> Tensor:
        """[batch, steps, 5] -> [batch, features]"""
        points = self.point(self.describe(steps)).relu()  # [batch, steps, point]
        pairs = self.pair(points.transpose(1, 2)).transpose(1, 2)  # [batch, steps / 2, memory]
        states, _ = self.lstm(self.pair_norm(pairs).relu())  # [batch, steps / 2, 2 * memory]
        for layer in self.deeper:
            states = self.halved(states)
            states = states + layer(states)[0]
        features: Tensor = self.summary(self.spread(states).max(dim=1).values)
        return features

    def halved(self, states: Tensor) -> Tensor:
        """[batch, steps, size] -> [batch, steps / 2, size], rounded up."""
        return functional.avg_pool1d(states.transpose(1, 2), 2, ceil_mode=True).transpose(1, 2)

    def describe(self, steps: Tensor) -> Tensor:
        """Add to each point the way to the next one, all scaled to a spread of about 1."""
        # Half precision is too coarse for the phase of a wave.
        with torch.autocast(steps.device.type, enabled=False):
            place = steps[..., :2]
            offset = functional.pad(place[:, 1:] - place[:, :-1], (0, 0, 0, 1))
            length = (offset * offset).sum(dim=-1, keepdim=True).sqrt()
            phase = torch.cat([place, offset], dim=-1) @ self.waves
            heading = offset / (length + 0.01)
            parts = [2 * steps, 4 * offset, 2 * heading, 4 * length, phase.sin(), phase.cos()]
            return torch.cat(parts, dim=-1)


class Hasher(nn.Module):
    """Both branches' opinions -> the numbers whose signs are the fingerprint.

    Hashed straight from the features, codes of this length find far fewer drawings of their word.
    """

    def __init__(self, labels: int) -> None:
        super().__init__()
        self.words = nn.Linear(labels, SIZES.bits, bias=False)
        nn.init.normal_(self.words.weight, 0, 0.025)

    def forward(self, picture_logits: Tensor, encoder_logits: Tensor) -> Tensor:
        logits = PICTURE_SHARE * picture_logits + (1 - PICTURE_SHARE) * encoder_logits
        # The gain lets these few weights move as fast as they must, at the branches' low rate.
        code: Tensor = 80 * self.words(functional.normalize((logits.float() / 1.4).softmax(1)))
        return code


class Network(nn.Module):
    """Both branches under one classifier. Each keeps a head of its own to be trained by."""

    def __init__(self, labels: int) -> None:
        super().__init__()
        self.picture = PictureBranch(labels)
        self.encoder = Encoder(labels)
        self.hasher = Hasher(labels)
        self.classifier = nn.Linear(SIZES.picture_features + SIZES.encoder_features, labels)

    def forward(self, picture: Tensor, steps: Tensor) -> tuple[Tensor, ...]:
        """Return logits together, then each branch's alone: [batch, labels], "nothing" last.
        Then the features, and the code."""
        seen, read = self.picture(picture), self.encoder(steps)
        features = torch.cat([seen, read], dim=1)
        alone = self.picture.head(seen), self.encoder.head(read)
        return self.classifier(features), *alone, features, self.hasher(*alone)
