"""One word of a room's game, and what its rules are asked about it."""

import hashlib
import math
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from inkling.game.judges import Judge, Judged
from inkling.game.rules import WIN_POINTS
from inkling_models.sketch.pens import Pens

AI = "inkling"  # Its id among the members'.
LINGER = 1.5  # Seconds for the last winner to enjoy it.

Role: TypeAlias = Literal["draws", "guesses"]


class Doodle(Struct, frozen=True):
    """One exact state of a member's canvas, as the others would see it."""

    id: str  # The same for the same ink, on any server.
    path: str  # SVG path data, on the logical canvas.
    pens: Pens
    guess: str | None

    @classmethod
    def of(cls, path: str, pens: Pens, guess: str | None) -> "Doodle":
        return cls(hashlib.sha256(f"{path} {pens}".encode()).hexdigest()[:32], path, pens, guess)


class Turn(Struct):
    word: str  # From a host's list, it is the label.
    drawer: str | None = None  # If one member draws for the rest.
    times: dict[str, float] = {}  # Who got it, and after how many seconds.
    shown: dict[str, bool] = {}  # The moderator's last word on each member's drawing.
    approved: dict[str, Doodle] = {}  # All that a class sees. It is dropped when the turn is past.
    deleted: list[str] = []  # Members who have deleted this turn's drawing from My drawings.
    entry: Judged | None = None  # If the word comes from a host's list.

    @property
    def sought(self) -> str:
        """The word as its judge spells it."""
        return self.entry.word if self.entry else self.word

    @property
    def judge(self) -> Judge:
        return self.entry.judge if self.entry else "small"

    @property
    def host_judges(self) -> bool:
        """No model can judge the drawings, and nobody guesses at them."""
        return self.judge == "people" and self.drawer is None

    def hidden(self, member: str) -> bool:
        return self.shown.get(member) is False or member in self.deleted

    def anonymise(self, member: str, alias: str) -> None:
        """Keep a member's time under an alias, since the others' points may follow from it."""
        self.times = {alias if who == member else who: time for who, time in self.times.items()}
        self.drawer = alias if self.drawer == member else self.drawer
        self.deleted = [each for each in self.deleted if each != member]
        self.shown.pop(member, None)
        self.approved.pop(member, None)

    def speed_points(self, span: float) -> dict[str, int]:
        """A win's points, doubled if it came at once, and plain after `span` seconds."""
        if self.host_judges:  # The times say only how soon the host got round to each.
            return dict.fromkeys(self.times, WIN_POINTS)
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
