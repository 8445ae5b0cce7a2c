"""Join parts into things: always the two groups likeliest to be of one thing, until one is left.

The things are the largest groups on that way that were likely enough. So rain is one thing, though
no two of its drops say so. A small network gives the odds, from the groups' sizes, gaps and order,
and from what the recogniser makes of each and of both.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np

from inkling_models.sketch import recogniser
from inkling_models.sketch.scenes import cues
from inkling_models.sketch.scenes.cues import Members
from inkling_models.sketch.scenes.parts import Floats, Parts

WEIGHTS = recogniser.WEIGHTS / "scenes.npz"
NEIGHBOURS = 2  # A group is tried with so many of the nearest, and with those drawn next to it.
LEAST_ODDS = -1.0  # As a logarithm. Splitting one drawing is worse than joining two.
DOUBT_CARRIED = 0.5  # A ground line goes well with any two things, which does not make them one.

Pair: TypeAlias = tuple["Group", "Group"]
Judge: TypeAlias = Callable[[list[Pair], Floats], Floats]  # From pairs and their cues to log-odds.


@dataclass(frozen=True, eq=False)
class Group:
    members: Members
    roots: Floats  # Of the recogniser's probabilities, so that a product measures agreement.
    guesses: Floats  # Its cues from those.
    log_odds: float = np.inf
    halves: tuple["Group", ...] = ()

    def things(self, least: float = LEAST_ODDS) -> list[Members]:
        if self.log_odds - DOUBT_CARRIED * sum(x.doubt(least) for x in self.halves) >= least:
            return [self.members]
        return [thing for half in self.halves for thing in half.things(least)]

    def doubt(self, least: float) -> float:
        """Return how far the least likely join in it falls short."""
        return max([least - self.log_odds, 0, *(half.doubt(least) for half in self.halves)])


class Reader:
    """Always the recogniser that ships, since the network learned from its kind of guesses."""

    def __init__(self, scatter: dict[str, float]) -> None:
        self._recogniser = recogniser.load(recogniser.WEIGHTS).as_trained()
        calibration = self._recogniser.calibration
        words = calibration.words
        self._done = np.array(calibration.done_weights), np.array(calibration.done_biases)
        self._shapes = np.isin(words, cues.SHAPES).astype(float)
        self._scatter = np.array([scatter.get(word, 0) for word in words])

    def read(self, parts: Parts, groups: list[Members]) -> list[Group]:
        inks = [np.concatenate([parts.inks[i] for i in np.flatnonzero(each)]) for each in groups]
        chances, features, _ = map(np.array, zip(*self._recogniser.read_many(inks), strict=True))
        merits = recogniser.merits(chances, features, *self._done)
        guesses = cues.of_guesses(chances, merits, self._shapes, self._scatter)
        return list(map(Group, groups, np.sqrt(chances), guesses))


class Network:
    """A perceptron from `training/scenes.py`."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as saved:
            scatter = zip(saved["words"].tolist(), saved["scatter"].tolist(), strict=True)
            self.reader = Reader(dict(scatter))
            self._layers = [saved[name] for name in sorted(saved) if name.startswith("layer")]

    def judge(self, pairs: list[Pair], rows: Floats) -> Floats:
        for layer in self._layers[:-1]:  # A layer's last row is its bias.
            rows = np.maximum(rows @ layer[:-1] + layer[-1], 0)
        return np.asarray(rows @ self._layers[-1][:-1] + self._layers[-1][-1])[:, 0]


@functools.cache
def shipped() -> Network:
    return Network(WEIGHTS)


def groups(parts: Parts) -> list[Members]:
    """Return the parts of each thing."""
    if len(parts) == 1:
        return [np.ones(1, bool)]
    return tree(parts, shipped().reader, shipped().judge).things()


def tree(parts: Parts, reader: Reader, judge: Judge) -> Group:
    """Join all the parts, two groups at a time."""
    live = reader.read(parts, list(np.eye(len(parts), dtype=bool)))
    apart = parts.distances + np.diag(np.full(len(parts), np.inf))
    joined: dict[Pair, Group] = {}
    while len(live) > 1:
        if fresh := [pair for pair in _worth_trying(live, apart) if pair not in joined]:
            joined.update(zip(fresh, _join(parts, fresh, reader, judge), strict=True))
        best = max(joined.values(), key=lambda group: group.log_odds)
        kept, gone = map(live.index, best.halves)
        live[kept] = best
        del live[gone]
        apart[kept] = apart[:, kept] = np.minimum(apart[kept], apart[gone])
        apart[kept, kept] = np.inf
        apart = np.delete(np.delete(apart, gone, axis=0), gone, axis=1)
        joined = {pair: both for pair, both in joined.items() if not {*pair} & {*best.halves}}
    return live[0]


def _worth_trying(live: list[Group], apart: Floats) -> list[Pair]:
    nearest = apart.argsort(axis=1)[:, :NEIGHBOURS].tolist()
    pairs = {(min(i, j), max(i, j)) for i, row in enumerate(nearest) for j in row if i != j}
    pairs |= {(i, i + 1) for i in range(len(live) - 1)}
    return [(live[i], live[j]) for i, j in sorted(pairs)]


def _join(parts: Parts, pairs: list[Pair], reader: Reader, judge: Judge) -> list[Group]:
    unions = reader.read(parts, [one.members | other.members for one, other in pairs])
    measured = parts.owners, parts.boxes, parts.lengths, parts.distances
    rows = [
        np.concatenate(
            [
                cues.of_pair(one.members, other.members, *measured),
                one.guesses,
                other.guesses,
                both.guesses,
                [one.roots @ other.roots, one.roots @ both.roots, other.roots @ both.roots],
            ]
        )
        for (one, other), both in zip(pairs, unions, strict=True)
    ]
    odds = judge(pairs, np.array(rows)).tolist()
    return [
        Group(both.members, both.roots, both.guesses, log_odds, pair)
        for both, log_odds, pair in zip(unions, odds, pairs, strict=True)
    ]
