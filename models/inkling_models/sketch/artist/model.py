"""The trained artist: read a drawing, plan one, and draw. All of it is in the frame."""

import functools
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from inkling_models.runtime import open_network
from inkling_models.sketch import recogniser, views
from inkling_models.sketch.artist import frame, layout, pen, sampler
from inkling_models.sketch.artist.sampler import Floats
from inkling_models.sketch.ink import LIFT, Ink

FOLDER = "artist"
# Cooling choices as much as places makes the pen repeat itself: one more leg, and one more.
CHOICE_POWER = 0.7
OPENING, OPENING_POWER = 5, 0.1  # Points, and the same power for their choices.


class Reading(NamedTuple):
    latent: Floats
    latent_spread: Floats
    finished: float  # The probability that nothing more would be added.
    placements: Floats  # [components, 7]


class Plan(NamedTuple):
    """What the decoder is given, each [1, drawings, size]."""

    step_bias: Floats
    hidden_bias: Floats
    cell: Floats


class Artist:
    """Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        # Its words are those of the recogniser beside it, which also judges its work.
        self.judge = recogniser.load(folder).as_trained()
        self._reader, self._planner, self._decoder = (
            open_network(folder / FOLDER / f"{name}.onnx")
            for name in ("reader", "planner", "decoder")
        )

    def label(self, word: str | None, ink: Ink, rng: Generator) -> int:
        """Return the label of `word`, or else of the best guess. For a blank, any will do."""
        if word is not None:
            return self.judge.vocabulary.label(word)
        if len(ink):
            return int(self.judge.read(ink).probabilities.argmax())
        return int(rng.integers(len(self.judge.words)))

    def read(self, simplified: Ink, label: int) -> Reading:
        inputs = {"steps": views.sequence(simplified)[None], "label": np.array([label], np.int64)}
        mean, log_spread, finished, placements = (x[0] for x in self._reader.run(None, inputs))
        return Reading(mean, np.exp(log_spread), (1 + math.tanh(finished / 2)) / 2, placements)

    def plan(self, label: int, count: int, latents: Floats | None = None) -> Plan:
        inputs = {
            "label": np.full(count, label, np.int64),
            "latent": np.zeros((count, layout.LATENT), np.float32) if latents is None else latents,
            "has_latent": np.full(count, latents is not None, np.float32),
        }
        return Plan(*self._planner.run(None, inputs))

    def draw(
        self,
        plan: Plan,
        starts: Sequence[Ink],
        tries: int,
        temperature: float,
        rng: Generator,
        quorum: float = 1,
        bold: bool = False,
    ) -> dict[int, Ink]:
        """Carry on each of the starts, which are equally long, `tries` times.

        Return the whole drawings by their number. Once a `quorum` of them has ended, the rest are
        dropped: they are the slowest to wait for, and the likeliest to be going round in circles.
        If `bold`, all begin alike, in a way that is chosen as freely as people choose: left to
        themselves, they would all take a word's commonest form.
        """
        steps = np.stack([pen.steps(start) for start in starts], axis=1)
        feed = {**plan._asdict(), "state": np.zeros_like(plan.cell), "steps": steps}
        outputs, feed["state"], feed["cell"] = self._decoder.run(None, feed)
        # A start is read once, however many endings it gets.
        feed["steps"] = steps[-1:]
        feed = {name: value.repeat(tries, axis=1) for name, value in feed.items()}
        moves = self._sample(
            feed, outputs[-1].repeat(tries, axis=0), temperature, rng, quorum, bold
        )
        return {row: _joined(starts[row // tries], each) for row, each in moves.items()}

    def _sample(
        self,
        feed: dict[str, Floats],
        outputs: Floats,
        temperature: float,
        rng: Generator,
        quorum: float,
        bold: bool,
    ) -> dict[int, Ink]:
        count, longest = len(outputs), frame.MAX_POINTS
        luck = np.dstack([rng.random((longest, count, 2)), rng.normal(size=(longest, count, 2))])
        heat, opening = (temperature**CHOICE_POWER, temperature), OPENING if bold else 0
        opening_heat = (temperature**OPENING_POWER, temperature**CHOICE_POWER)
        luck[:opening] = luck[:opening, :1]
        moves = np.full((longest + 1, count, 3), float(pen.END))
        drawing, points = np.arange(count), np.empty((count, 3))
        wanted = np.arange(count)
        for time in range(longest):
            # Whoever asked for an ending has already ruled out adding nothing.
            now = opening_heat if time < opening else heat
            ended = sampler.advance(outputs, feed["steps"][0], luck[time], now, time > 0, points)
            moves[time, drawing] = points
            if ended:
                going = np.flatnonzero(points[:, LIFT] != pen.END)
                drawing, points = drawing[going], points[going]
                if len(drawing) <= count * (1 - quorum):
                    wanted = np.delete(wanted, drawing)
                    break
                feed = {name: value.take(going, axis=1) for name, value in feed.items()}
            (outputs,), feed["state"], feed["cell"] = self._decoder.run(None, feed)
        lengths = (moves[:, :, LIFT] == pen.END).argmax(axis=0)
        return {row: moves[: lengths[row], row] for row in wanted.tolist()}


def _joined(start: Ink, moves: Ink) -> Ink:
    """A move's pen state belongs to the point before it, be that the start's last."""
    whole = np.concatenate([start, moves])
    first = max(len(start), 1)
    whole[first - 1 : -1, LIFT] = moves[first - len(start) :, LIFT]
    whole[-1, LIFT] = 1
    return whole


def load(model: recogniser.ModelPath = None) -> Artist:
    """Return the artist beside the recogniser that `model` names, or else the one that ships."""
    recogniser.load(model)  # So that a mistyped folder is an error.
    folder = recogniser.file(model).parent
    return _load(folder if (folder / FOLDER).is_dir() else recogniser.WEIGHTS)


_load = functools.lru_cache(maxsize=4)(Artist)
