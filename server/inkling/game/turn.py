"""One word of a room's game, and what its rules are asked about it."""

import math
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from inkling.game.rules import WIN_POINTS

AI = "inkling"  # Its id among the members'.
LINGER = 1.5  # Seconds for the last winner to enjoy it.

Role: TypeAlias = Literal["draws", "guesses"]


class Turn(Struct):
    word: str
    drawer: str | None = None  # If one member draws for the rest.
    times: dict[str, float] = {}  # Who got it, and after how many seconds.
    shown: dict[str, bool] = {}  # The drawings that the host has approved or hidden.

    def speed_points(self, span: float) -> dict[str, int]:
        """A win's points, doubled if it came at once, and plain after `span` seconds."""
        return {
            who: WIN_POINTS + math.ceil(WIN_POINTS * max(1 - seconds / span, 0))
            for who, seconds in self.times.items()
        }

    def won_by_all(self, players: list[str], elapsed: float) -> bool:
        last = max((self.times.get(each, math.inf) for each in players), default=math.inf)
        return elapsed >= last + LINGER


class Attempt(NamedTuple):
    """A member's drawing or typed answer, as it compares with the word."""

    member: str
    right: bool  # The recogniser accepts the drawing, or the answer names the word.
    chance: float = 0  # How likely the recogniser finds the word, for a drawing.


class Verdict(NamedTuple):
    who: str  # Whom the attempt counts for: a member, or the AI.
    earned: bool


class Sight(NamedTuple):
    """What somebody is shown of a turn."""

    word: bool
    canvases: bool
