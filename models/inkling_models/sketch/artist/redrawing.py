"""Draw from the encoder's latent: redraw a drawing, correct it, or morph it into another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from inkling_models.errors import InputError
from inkling_models.sketch import views
from inkling_models.sketch.artist import frame
from inkling_models.sketch.artist.frame import Frame
from inkling_models.sketch.artist.model import Artist, Plan
from inkling_models.sketch.artist.sampler import Floats
from inkling_models.sketch.ink import LIFT, Ink, split
from inkling_models.sketch.simplify import extent, simplified

BLANK: Ink = np.empty((0, 3))
REPEATS = 5
ALIKE = 0.4  # Strokes whose widths and heights differ by less than this share.
MORPH_TRIES = 6
MORPH_SMOOTHNESS = 4.0
BLOCK = 4  # Pictures are compared in blocks of so many pixels, so that a near miss counts.


@dataclass(frozen=True)
class Manner:
    faith: float  # The share of the latent that is kept. The rest goes to the word's usual look.
    likeness: float  # In nats: how much looking like the original counts beside being recognised.


FAITHFUL = Manner(faith=1.0, likeness=8.0)
AS_ANOTHER_WORD = Manner(faith=0.8, likeness=2.0)
CORRECTING = Manner(faith=0.8, likeness=16.0)


def redraw(
    artist: Artist,
    ink: Ink,
    label: int,
    manner: Manner,
    *,
    candidates: int,
    temperature: float,
    rng: Generator,
) -> Ink:
    """Return a new drawing, at the size and place of the original."""
    reading = artist.read(_readable(ink), label)
    noise = rng.standard_normal((candidates, len(reading.latent)), np.float32)
    latents = (
        manner.faith * reading.latent + np.float32(temperature) * reading.latent_spread * noise
    )
    plan = artist.plan(label, candidates, latents)
    start = _before_repeats(ink) if manner is CORRECTING else BLANK
    drawn = list(artist.draw(plan, [start] * candidates, 1, temperature, rng).values())
    scores = artist.judge.glance(drawn)[:, label] + manner.likeness * likeness(drawn, ink)
    return Frame.around(ink).leave(drawn[scores.argmax()])


def morph(
    artist: Artist,
    inks: tuple[Ink, Ink],
    labels: tuple[int, int],
    *,
    steps: int,
    temperature: float,
    rng: Generator,
) -> list[Ink]:
    """Return drawings along the way from one latent and word to the other."""
    shares = np.linspace(0, 1, steps)
    first, last = (artist.read(_readable(ink), labels[0]).latent for ink in inks)
    latents = _arc(first, last, shares)
    mix = shares[:, None].astype(np.float32)
    plans = (artist.plan(label, steps, latents) for label in labels)
    plan = Plan(*(one + mix * (other - one) for one, other in zip(*plans, strict=True)))
    drawn = list(artist.draw(plan, [BLANK] * steps, MORPH_TRIES, temperature, rng).values())
    begin, end = map(Frame.around, inks)
    path, previous = [], inks[0]
    for step, share in enumerate(shares):
        tried = drawn[step * MORPH_TRIES : (step + 1) * MORPH_TRIES]
        named = np.logaddexp.reduce(artist.judge.glance(tried)[:, labels], axis=1)
        previous = tried[(named + MORPH_SMOOTHNESS * likeness(tried, previous)).argmax()]
        centre = begin.centre + share * (end.centre - begin.centre)
        radius = begin.radius + share * (end.radius - begin.radius)
        path.append(Frame(centre, radius).leave(previous))
    return path


def likeness(drawings: Sequence[Ink], original: Ink) -> NDArray[np.float64]:
    """Return the cosine between coarse pictures of each drawing and of the original."""
    pictures = np.stack([views.picture(simplified(ink)) for ink in (original, *drawings)])
    side = views.SIDE // BLOCK
    blocks = pictures.reshape(len(pictures), side, BLOCK, side, BLOCK, -1).sum(axis=(2, 4))
    flat = np.sqrt(blocks.reshape(len(pictures), -1), dtype=np.float64)
    flat /= np.linalg.norm(flat, axis=1, keepdims=True)
    return np.asarray(flat[1:] @ flat[0])


def _before_repeats(ink: Ink) -> Ink:
    """Return the strokes before a long run of like ones, such as eight legs, or else none.

    The latent holds only a rough layout: from it alone, such a pig would come back as a face.
    """
    strokes = split(frame.framed(ink))
    sizes = np.array([np.ptp(stroke[:, :LIFT], axis=0) for stroke in strokes])
    alike = np.abs(np.diff(sizes, axis=0)).max(axis=1) < ALIKE * sizes[1:].max(axis=1)
    for first in range(1, len(strokes) - REPEATS + 1):
        if alike[first : first + REPEATS - 1].all():
            return np.concatenate(strokes[:first])[: frame.MAX_POINTS]
    return BLANK


def _readable(ink: Ink) -> Ink:
    if not len(ink) or not extent(ink):
        raise InputError(
            "there is nothing to redraw: the drawing is blank, or only a dot", "nothingToRedraw"
        )
    return simplified(ink)


def _arc(first: Floats, last: Floats, shares: NDArray[np.float64]) -> Floats:
    """Go round rather than straight: halfway along a line, a latent is shorter than any trained."""
    line = first + shares[:, None] * (last - first)
    lengths = np.interp(shares, [0, 1], [np.linalg.norm(first), np.linalg.norm(last)])
    return np.asarray(line * (lengths / np.linalg.norm(line, axis=1))[:, None], np.float32)
