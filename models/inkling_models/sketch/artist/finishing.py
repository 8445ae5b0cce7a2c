"""Finish a drawing: place the start, sample a batch of endings, and let the recogniser choose."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from inkling_models.sketch.artist import frame, layout
from inkling_models.sketch.artist.canvas import Canvas
from inkling_models.sketch.artist.frame import Frame
from inkling_models.sketch.artist.model import Artist
from inkling_models.sketch.artist.sampler import Floats
from inkling_models.sketch.ink import LIFT, Ink
from inkling_models.sketch.simplify import BOX, BUDGET, FINE_TOLERANCE, extent, length, thin

TRIES_PER_PLACEMENT = 4
PLACEMENT_POOL = 48  # Drawn, so that there are some to spare for a start near the edge.
PLACEMENT_TEMPERATURE = 0.5
FREE_OVERFLOW = 0.15  # Of a frame's radius. Few drawings fill their frame on both axes.
QUORUM = 0.62
FIRST_SHARE = 1 / 3
CONVINCING = -0.6  # A score that is not worth trying to beat.
# In nats, beside the recogniser's log-probability.
OVERFLOW_COST = 12.0  # For reaching past the edge by the drawing's own size.
SIZE_COST, INK_COST = 0.5, 0.2  # For differing from the median by a factor of e.
FINISHED = 0.5
DOT = 0.01  # A start this small beside a blank canvas's drawing says nothing about size.


class Attempt(NamedTuple):
    score: float
    ending: Ink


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

    def best_of(count: int) -> Attempt:
        tries = min(TRIES_PER_PLACEMENT, count)
        count = -(-count // tries)
        frames = [canvas.middle] * count
        if placements is not None:
            frames = _place(start, placements, canvas, count, rng)
        return _attempt(artist, start, label, frames, tries, canvas, temperature, rng)

    # Most starts are easy, so the larger part of the candidates is kept for those that are not.
    first = max(round(FIRST_SHARE * candidates), 1)
    best = best_of(first)
    if best.score < CONVINCING and candidates > first:
        best = max(best, best_of(candidates - first), key=lambda each: each.score)
    return canvas.squeeze(best.ending, start)


def _attempt(
    artist: Artist,
    start: Ink,
    label: int,
    frames: list[Frame],
    tries: int,
    canvas: Canvas,
    temperature: float,
    rng: Generator,
) -> Attempt:
    """Sample `tries` endings in each frame, and return the best."""
    seen = start
    if len(start):
        # One tolerance for all, so that the starts are equally long and can share a batch.
        tolerance = frame.TOLERANCE * float(np.median([each.radius for each in frames]))
        seen = thin(start, tolerance, frame.MAX_POINTS)
        seen = seen if (seen[-1, :LIFT] == start[-1, :LIFT]).all() else np.vstack([seen, start[-1]])
    starts = [each.enter(seen) for each in frames]
    drawn = artist.draw(artist.plan(label, len(frames)), starts, tries, temperature, rng, QUORUM)
    placed = [frames[number // tries].leave(whole) for number, whole in drawn.items()]
    scores = artist.judge.glance(list(drawn.values()))[:, label] - _oddness(placed, len(seen))
    if canvas.bounded:
        scores -= OVERFLOW_COST * np.array([_overflow(ink, len(seen), canvas) for ink in placed])
    best = placed[scores.argmax()]
    ending = best[len(seen) :]
    if len(start) and not best[len(seen) - 1, LIFT]:  # The pen stayed down.
        ending = np.vstack([[*start[-1, :LIFT], 0], ending])
    return Attempt(float(scores.max()), ending)


def _oddness(wholes: list[Ink], given: int) -> NDArray[np.float64]:
    """The recogniser likes any extra detail, so endings unlike their fellows are marked down."""
    amounts = np.array([(extent(ink), length(ink[max(given - 1, 0) :])) for ink in wholes])
    logs = np.log(amounts + 0.02 * amounts[:, 0].max() + 1e-300)
    return np.asarray(np.abs(logs - np.median(logs, axis=0)) @ (SIZE_COST, INK_COST))


def _overflow(whole: Ink, given: int, canvas: Canvas) -> float:
    added = whole[given:, :LIFT]
    return float(canvas.overflow(added.min(axis=0), added.max(axis=0))) / (extent(whole) or 1)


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
