"""The artist: sketch-rnn's variational autoencoder, told the word, with a head for placements."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from inkling_models.sketch.artist import layout, pen
from inkling_models.sketch.artist.training.losses import as_mixtures
from inkling_models.sketch.training import network as recogniser


@dataclass(frozen=True)
class Sizes:
    word: int = 128
    step: int = 192
    hidden: int = 512
    # Of each mixture's components, so many are measured from the frame's centre and from the
    # stroke's first point. The rest are offsets from the pen, as all of the paper's are.
    from_centre: tuple[int, int] = (2, 6)
    from_home: tuple[int, int] = (2, 3)


SIZES = Sizes()
CONTEXT = (SIZES.step, SIZES.hidden, layout.MEMORY)


class Reader(nn.Module):
    """Reads a drawing into the latent, or a start into its likely placements."""

    def __init__(self, words: int) -> None:
        super().__init__()
        features = recogniser.SIZES.encoder_features
        self.encoder = recogniser.Encoder(words, layers=1)
        del self.encoder.head
        self.latent = nn.Linear(features, 2 * layout.LATENT)
        self.words = nn.Embedding(words, SIZES.word)
        self.placer = nn.Sequential(
            nn.Linear(features + SIZES.word, SIZES.hidden),
            nn.ReLU(),
            nn.Linear(SIZES.hidden, 1 + 7 * layout.PLACEMENTS),
        )

    def forward(self, steps: Tensor, label: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Return the latent's mean and log spread, the logit of being finished, and placements."""
        features = self.encoder(steps)
        mean, log_spread = self.latent(features).float().chunk(2, dim=1)  # [batch, latent]
        placed = self.placer(torch.cat([features, self.words(label)], dim=1)).float()
        return mean, log_spread, placed[:, 0], placed[:, 1:].reshape(-1, layout.PLACEMENTS, 7)


class Planner(nn.Module):
    """Turns a word, and a latent if there is one, into all that the decoder is given."""

    def __init__(self, words: int) -> None:
        super().__init__()
        self.words = nn.Embedding(words, SIZES.word + sum(CONTEXT))
        nn.init.normal_(self.words.weight, std=0.2)
        self.mix = nn.Linear(SIZES.word + layout.LATENT, SIZES.hidden)
        self.spread = nn.Linear(SIZES.hidden, sum(CONTEXT))

    def forward(self, label: Tensor, latent: Tensor, has_latent: Tensor) -> tuple[Tensor, ...]:
        """Return what is added to each step and to the hidden layer, and the first cell state."""
        word, context = self.words(label).split([SIZES.word, sum(CONTEXT)], dim=1)
        plan = self.spread(self.mix(torch.cat([4 * word, latent], dim=1)).relu())
        return tuple((context + plan * has_latent[:, None])[None].split(CONTEXT, dim=2))


class Decoder(nn.Module):
    anchors: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.step = nn.Linear(pen.FEATURES, SIZES.step)
        self.lstm = nn.LSTM(SIZES.step, layout.MEMORY)
        self.hidden = nn.Linear(layout.MEMORY + SIZES.step, SIZES.hidden)
        self.output = nn.Linear(SIZES.hidden, layout.OUTPUTS)
        self.register_buffer("anchors", _anchors(), persistent=False)

    def forward(
        self, steps: Tensor, step_bias: Tensor, hidden_bias: Tensor, state: Tensor, cell: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Steps are [time, batch, features]; the rest are [1, batch, size]."""
        read = (self.step(steps) + step_bias.to(_working_type(steps))).relu()
        states, (state, cell) = self.lstm(read, (state.to(read.dtype), cell.to(read.dtype)))
        hidden = self.hidden(torch.cat([states, read], dim=2)) + hidden_bias.to(read.dtype)
        outputs = self.output(hidden.relu()).float()  # [time, batch, outputs]
        with torch.autocast(steps.device.type, enabled=False):
            return outputs * _SCALES.to(steps.device) + steps[..., :4] @ self.anchors, state, cell


class Network(nn.Module):
    def __init__(self, words: int) -> None:
        super().__init__()
        self.reader = Reader(words)
        self.planner = Planner(words)
        self.decoder = Decoder()


def _working_type(tensor: Tensor) -> torch.dtype:
    return torch.bfloat16 if torch.is_autocast_enabled(tensor.device.type) else tensor.dtype


def _anchors() -> Tensor:
    """Return the matrix that adds the pen's place, or its home, to each component's mean."""
    anchors = torch.zeros(4, layout.OUTPUTS)
    for lifted in (0, 1):
        homes = SIZES.from_centre[lifted] + SIZES.from_home[lifted]
        for axis in (0, 1):
            means = as_mixtures(anchors)[:, lifted, :, layout.MEAN_X + axis]
            means[pen.HOME + axis, SIZES.from_centre[lifted] : homes] = 1
            means[pen.PLACE + axis, homes:] = 1
    return anchors


def _scales() -> Tensor:
    """Means are small beside logits, and learn faster when the last layer need not be."""
    scales = torch.ones(layout.OUTPUTS)
    as_mixtures(scales)[..., layout.MEAN_X : layout.MEAN_Y + 1] = 0.2
    return scales


_SCALES = _scales()
