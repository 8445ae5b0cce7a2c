"""Finish a drawing: place the start, sample a batch of endings, and let the recogniser choose."""

import statistics

import numpy as np
from numpy.random import Generator

from inkling_models.sketch.artist import frame, halves, layout
from inkling_models.sketch.artist.canvas import Canvas
from inkling_models.sketch.artist.choosing import Chooser
from inkling_models.sketch.artist.frame import Frame
from inkling_models.sketch.artist.model import Artist
from inkling_models.sketch.artist.sampler import Floats
from inkling_models.sketch.ink import LIFT, Ink
from inkling_models.sketch.simplify import BOX, BUDGET, FINE_TOLERANCE, extent, thin

TRIES_PER_PLACEMENT = 4
PLACEMENT_POOL = 48  # Drawn, so that there are some to spare for a start near the edge.
PLACEMENT_TEMPERATURE = 0.5
FREE_OVERFLOW = 0.15  # Of a frame's radius. Few drawings fill their frame on both axes.
QUORUM = 0.62
FIRST_SHARE = 1 / 3
CONVINCING = -1.0  # A score that is not worth trying to beat.
FINISHED = 0.45
DOT = 0.01  # A start this small beside a blank canvas's drawing says nothing about size.


def finish(
    artist: Artist,
    start: Ink,
    label: int,
    *,
    canvas: Canvas,
    candidates: int,
    temperature: float,
    rng: Generator,
) -> Ink:
    """Return the ink to add, in the start's coordinates. It is empty if the drawing is done."""
    placements = None
    if len(start):
        start = thin(start, FINE_TOLERANCE * extent(start) / BOX, BUDGET)
        reading, judge = artist.read(frame.outline(start), label), artist.judge
        if reading.finished > FINISHED and judge.accepts(judge.read(start), judge.words[label]):
            return start[:0]
        placements = reading.placements

    chooser = Chooser(artist.judge, label, start, placements, canvas)
    others = halves.mirrored(start, rng) if len(start) and candidates > 1 else []
    # Most starts are easy, so the larger part of the candidates is kept for those that are not.
    first = max(round(FIRST_SHARE * candidates), 1)
    for count in (first, candidates - first):
        if not count or chooser.score >= CONVINCING:
            break
        tries = min(TRIES_PER_PLACEMENT, count)
        frames = [canvas.middle] * -(-count // tries)
        if placements is not None:
            frames = _place(start, placements, canvas, len(frames), rng)
        seen = _as_seen(start, frames)
        plan, starts = artist.plan(label, len(frames)), [each.enter(seen) for each in frames]
        drawn = artist.draw(plan, starts, tries, temperature, rng, QUORUM, bold=not len(start))
        wholes = [frames[number // tries].leave(whole) for number, whole in drawn.items()]
        chooser.consider(wholes + [np.concatenate([seen, each]) for each in others], len(seen))
        others = []

    ending = chooser.whole[chooser.given :]
    if len(start):
        if not chooser.whole[chooser.given - 1, LIFT]:  # The pen stayed down.
            ending = np.vstack([[*start[-1, :LIFT], 0], ending])
        ending = halves.joined(ending, start)
    return canvas.squeeze(ending, start)


def _as_seen(start: Ink, frames: list[Frame]) -> Ink:
    """Thin it with one tolerance for all frames, so that the starts can share a batch."""
    if not len(start):
        return start
    tolerance = frame.TOLERANCE * statistics.median(each.radius for each in frames)
    seen = thin(start, tolerance, frame.MAX_POINTS)
    return seen if (seen[-1, :LIFT] == start[-1, :LIFT]).all() else np.vstack([seen, start[-1]])


def _place(start: Ink, mixture: Floats, canvas: Canvas, count: int, rng: Generator) -> list[Frame]:
    """Choose frames around the start, likely ones that fit the canvas first."""
    luck = rng.gumbel(size=(PLACEMENT_POOL + count, len(mixture)))
    chosen = mixture[(mixture[:, 0] + luck).argmax(axis=1)]
    spread = np.exp(chosen[:, 4:] + layout.LOG_USUAL_SPREAD) + layout.LEAST_PLACEMENT_SPREAD
    placed = rng.normal(chosen[:, 1:4], PLACEMENT_TEMPERATURE * spread)
    shares = np.exp(placed[:, :1]).clip(frame.SMALLEST_START, 1)
    own = Frame.around(start)
    radii = own.radius / shares
    if own.radius <= (DOT * canvas.middle.radius if canvas.bounded else 0):
        radii = np.full_like(shares, canvas.middle.radius)
    slack = 1 - np.ptp(start[:, :LIFT], axis=0) / 2 / radii
    centres = own.centre - placed[:, 1:].clip(-slack, slack) * radii
    overflow = canvas.overflow(centres - radii, centres + radii) / radii[:, 0]
    fitting = np.argsort(overflow.clip(min=FREE_OVERFLOW), kind="stable")[:count]
    return [Frame(centres[i], float(radii[i, 0])) for i in fitting]
