"""The model for finished photos: one softmax over every cast and "this one is fine"."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, fft, nn

from inkling_models.balance import photos
from inkling_models.balance.chroma import Floats
from inkling_models.balance.estimating import PHOTO_BINS
from inkling_models.balance.training import casts, fourier
from inkling_models.balance.training.data import Scenes
from inkling_models.balance.training.sunsets import sunset
from inkling_models.images import Image

PENALTY = 0.008
FINE_SHARE = 0.4
SHOTS_PER_SCENE = 2
SHOTS_PER_PHOTO = 30
SUNSETS_PER_PHOTO = 3
FINE_FREEDOM = 0.3


class Model(fourier.Model):
    """The score for "fine" has a filter of its own, read only where it needs no shift."""

    def __init__(self) -> None:
        super().__init__(PHOTO_BINS, groups=1)
        self.fine_weights = nn.Parameter(torch.zeros_like(self.filter_weights))
        self.fine_bias = nn.Parameter(torch.zeros(()))

    def fine(self) -> tuple[Tensor, Tensor]:
        """Return the filter's spectrum, and the bias."""
        spectrum = torch.view_as_complex(self.fine_weights) * self.ease * FINE_FREEDOM
        return self.filters() + spectrum, 4 + self.fine_bias

    def chances(self, batch: fourier.Examples) -> tuple[Tensor, Tensor]:
        """Return the logs of the chances of each cast, and of being fine."""
        scores, middle = self(batch), self.bins.size // 2
        spectrum, bias = self.fine()
        own = fft.irfft2((batch.spectra * spectrum).sum(dim=1))[:, middle, middle] + bias
        both = torch.cat([scores.flatten(1), own[:, None]], dim=1).log_softmax(dim=1)
        return both[:, :-1].view_as(scores), both[:, -1]

    def loss(self, batch: fourier.Examples) -> Tensor:
        cast, fine = self.chances(batch)
        given = cast - cast.logsumexp(dim=(1, 2), keepdim=True)
        wrong = self.surprise(cast, batch.chroma) + self.miss(given, batch.chroma)
        return torch.where(batch.chroma.any(dim=1), wrong, -fine)


def shots(
    sets: Sequence[Scenes], good: Sequence[Image], matrices: dict[str, Floats], rng: Generator
) -> Iterator[casts.Shot]:
    known = list(matrices.values())
    for scenes in sets:
        rows = zip(scenes.images, scenes.lights, casts.warmths(scenes), scenes.cameras, strict=True)
        for image, light, warmth, camera in rows:
            # A camera without a matrix borrows another's.
            for _ in range(SHOTS_PER_SCENE if camera in matrices else 1):
                matrix = matrices.get(camera, known[rng.integers(len(known))])
                yield casts.from_raw(image, light, warmth, matrix, rng)
    for photo in good:
        for _ in range(SHOTS_PER_PHOTO):
            yield casts.from_photo(photo, known[rng.integers(len(known))], rng)


def fit(sets: Sequence[Scenes], good: Sequence[Image], matrices: dict[str, Floats]) -> Model:
    rng, none = np.random.default_rng(0), np.zeros(2)
    served = [
        casts.as_served(shot, none if rng.random() < FINE_SHARE else casts.wrong_balance(shot, rng))
        for shot in shots(sets, good, matrices, rng)
    ]
    served += [(photos.thumbnail(sunset(land, rng)), none) for land in [*good] * SUNSETS_PER_PHOTO]
    thumbnails, truths = zip(*served, strict=True)
    train = fourier.examples(thumbnails, np.array(truths), np.zeros(len(truths), int), PHOTO_BINS)
    model = Model()
    fourier.fit(model, train, PENALTY)
    return model
