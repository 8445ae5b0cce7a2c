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
from inkling_models.sketch.simplify import extent, simplified, thin

BLANK: Ink = np.empty((0, 3))
REPEATS = 5
ALIKE = 0.4  # Strokes whose widths and heights differ by less than this share.
SURE = 0.9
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
    start = _without_repeats(ink) if manner is CORRECTING else BLANK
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
    """Return the two drawings, with others on the way from one latent and word to the other.

    A latent is too rough to look like its drawing. So each step keeps the beginning of the nearer
    drawing, less of it towards the middle, and draws on from there.
    """
    shares = np.linspace(0, 1, steps)[1:-1]
    first, last = (
        artist.read(_readable(ink), label).latent for ink, label in zip(inks, labels, strict=True)
    )
    begin, end = map(Frame.around, inks)
    path = [inks[0]]
    for share, latent in zip(shares.tolist(), _arc(first, last, shares), strict=True):
        plans = (artist.plan(label, 1, latent[None]) for label in labels)
        plan = Plan(*(one + share * (other - one) for one, other in zip(*plans, strict=True)))
        nearer = _coarse(frame.framed(inks[share > 0.5]))
        start = nearer[: round(abs(1 - 2 * share) * len(nearer))]
        tried = list(artist.draw(plan, [start], MORPH_TRIES, temperature, rng).values())
        named = np.logaddexp.reduce(artist.judge.glance(tried)[:, labels], axis=1)
        chosen = tried[(named + MORPH_SMOOTHNESS * likeness(tried, path[-1])).argmax()]
        centre = begin.centre + share * (end.centre - begin.centre)
        path.append(Frame(centre, begin.radius + share * (end.radius - begin.radius)).leave(chosen))
    return [*path, inks[1]]


def as_meant(artist: Artist, ink: Ink) -> Ink:
    """Drop every other repeat from a doubtful drawing: eight legs make a pig look like a cow."""
    if not len(ink) or artist.judge.read(ink).probabilities.max() > SURE:
        return ink
    strokes = split(simplified(ink))
    gone = set(_repeats(strokes)[1::2])
    return np.concatenate([each for number, each in enumerate(strokes) if number not in gone])


def likeness(drawings: Sequence[Ink], original: Ink) -> NDArray[np.float64]:
    """Return the cosine between coarse pictures of each drawing and of the original."""
    pictures = np.stack([views.picture(simplified(ink)) for ink in (original, *drawings)])
    side = views.SIDE // BLOCK
    blocks = pictures.reshape(len(pictures), side, BLOCK, side, BLOCK, -1).sum(axis=(2, 4))
    flat = np.sqrt(blocks.reshape(len(pictures), -1), dtype=np.float64)
    flat /= np.linalg.norm(flat, axis=1, keepdims=True)
    return np.asarray(flat[1:] @ flat[0])


def _without_repeats(ink: Ink) -> Ink:
    """Return all but the repeats, in the frame, or nothing if there are none.

    The latent holds only a rough layout: from it alone, a pig would come back as a face.
    """
    strokes = split(frame.framed(ink))
    gone = set(_repeats(strokes))
    kept = [each for number, each in enumerate(strokes) if number not in gone]
    return _coarse(np.concatenate(kept)) if gone and kept else BLANK


def _repeats(strokes: Sequence[Ink]) -> list[int]:
    """Return the numbers of many like strokes, such as eight legs, whenever they were drawn."""
    sizes = np.array([np.ptp(stroke[:, :LIFT], axis=0) for stroke in strokes])
    alike = np.abs(sizes - sizes[:, None]).max(axis=2) < ALIKE * sizes.max(axis=1)[:, None]
    family = alike[alike.sum(axis=1).argmax()]
    # People draw repeats one after another, so a lone stroke of their size is something else.
    neighboured = np.convolve(family, [1, 0, 1])[1:-1] > 0
    found: list[int] = np.flatnonzero(family & neighboured).tolist()
    return found if len(found) >= REPEATS else []


def _coarse(framed: Ink) -> Ink:
    return thin(framed, frame.TOLERANCE, frame.MAX_POINTS)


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
