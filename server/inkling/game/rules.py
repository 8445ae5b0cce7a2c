"""A game and its rounds. Times are seconds on whatever clock the caller passes in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from inkling.game.deck import Deck
from inkling_models.sketch.ink import Listed

ROUND_SECONDS = 20
CLASSIC_ROUNDS = 6
WIN_POINTS = 100
POINTS_PER_SECOND_LEFT = 5
HINT_COST = 25
MAX_HINTS = 3
SMALLEST_DRAWING = 12  # Canvas units. A guess ignores scale, so a smudged dot would be a "line".


class Mode(StrEnum):
    CLASSIC = "classic"
    STREAK = "streak"
    REVERSE = "reverse"  # The AI draws and the player guesses.


class Outcome(StrEnum):
    WON = "won"
    TIMED_OUT = "timed_out"
    SKIPPED = "skipped"


class Entry(NamedTuple):
    """How a list's word is shown, by itself and in a sentence, and who judges it."""

    label: str
    phrase: str
    judge: str


@dataclass
class Round:
    word: str
    started_at: float | None = None
    outcome: Outcome | None = None
    seconds: float | None = None  # From the start to the outcome.
    points: int = 0
    hints: int = 0
    # What the AI drew, to show again: the last hint paid for, or in reverse mode the puzzle.
    hint: Listed = field(default_factory=list)

    @property
    def running(self) -> bool:
        return self.started_at is not None and self.outcome is None

    def elapsed(self, now: float) -> float:
        if self.seconds is not None:
            return self.seconds
        if self.started_at is None:
            return 0
        return min(max(now - self.started_at, 0), ROUND_SECONDS)

    def remaining(self, now: float) -> float:
        return ROUND_SECONDS - self.elapsed(now)


@dataclass
class Game:
    """`version` goes up with every change, so that a stale copy can be told from a fresh one."""

    id: str
    player: str | None
    mode: Mode
    length: int
    rounds: list[Round] = field(default_factory=list)
    version: int = 0
    script: list[str] = field(default_factory=list)  # Words that come before any from the deck.
    day: str | None = None  # The date, if it is a daily.
    origin: str | None = None  # The game that first had these words, if it is a challenge.
    entries: dict[str, Entry] | None = None  # By word, if they come from a list.
    since: float = field(default=0, compare=False)  # When this copy was made, or read.
    # A verdict on ink that was sent in time may be yet to come, so `tick` leaves the round open.
    awaits_verdict: bool = field(default=False, compare=False)

    @classmethod
    def begin(
        cls, game_id: str, player: str | None, mode: Mode, deck: Deck, script: Sequence[str] = ()
    ) -> "Game":
        """Deal the first word. Its clock waits for the first stroke."""
        length = len(script) or min(CLASSIC_ROUNDS, deck.size)
        game = cls(game_id, player, mode, deck.size if mode is Mode.STREAK else length)
        game.script = list(script)
        game.rounds.append(Round(game._next_word(deck)))
        return game

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    @property
    def round_id(self) -> str:
        return f"{self.id}.{len(self.rounds)}"

    @property
    def round_ids(self) -> list[str]:
        return [f"{self.id}.{number}" for number in range(1, len(self.rounds) + 1)]

    @property
    def words(self) -> set[str]:
        return {*self.script, *(each.word for each in self.rounds)}

    @property
    def label(self) -> str | None:
        return self.entries[self.round.word].label if self.entries else None

    @property
    def wins(self) -> int:
        return sum(each.outcome is Outcome.WON for each in self.rounds)

    @property
    def under_way(self) -> bool:
        return self.version > 0 and not self.over

    @property
    def score(self) -> int:
        if self.mode is Mode.STREAK:
            return self.wins
        return sum(each.points for each in self.rounds)

    @property
    def over(self) -> bool:
        if self.round.outcome is None:
            return False
        missed = self.mode is Mode.STREAK and self.round.outcome is not Outcome.WON
        return missed or len(self.rounds) == self.length

    @property
    def hints_left(self) -> int:
        """Only a game played for points has anything to pay for a hint with."""
        if self.mode is not Mode.CLASSIC or self.round.outcome is not None:
            return 0
        if self.entries and self.entries[self.round.word].judge != "small":
            return 0  # The artist cannot draw it.
        return MAX_HINTS - self.round.hints

    def merged(self, other: "Game") -> "Game":
        """Return the newer of two copies, or `other` if neither is, with the wins of both."""
        newer, older = (self, other) if self.version > other.version else (other, self)
        rounds = list(newer.rounds)
        for index, played in enumerate(older.rounds):
            if played.outcome is not Outcome.WON:
                continue
            if index >= len(rounds):
                rounds += older.rounds[len(rounds) : index + 1]
            elif rounds[index].outcome is not Outcome.WON:
                rounds[index] = played
        return replace(newer, rounds=rounds, version=newer.version + (rounds != newer.rounds))

    def tick(self, now: float) -> None:
        """End the round if its time is up."""
        if self.round.running and not self.round.remaining(now) and not self.awaits_verdict:
            self._end(Outcome.TIMED_OUT, now)

    def in_time(self, now: float) -> bool:
        return self.round.outcome is None and self.round.remaining(now) > 0

    def start_clock(self, now: float) -> None:
        if self.round.started_at is None and self.round.outcome is None:
            self.round.started_at = now
            self.version += 1

    def show_puzzle(self, now: float, strokes: Listed) -> None:
        if not self.round.hint:
            self.round.hint = strokes
            self.version += 1
        self.start_clock(now)

    def draw(self, size: float, recognised: bool, now: float) -> None:
        """Take in a look at ink that was sent at `now`. A win holds, whatever is drawn after it."""
        if self.mode is Mode.REVERSE:
            return
        self.start_clock(now)
        self.tick(now)
        if self.in_time(now) and recognised and size >= SMALLEST_DRAWING:
            self._win(now)

    def answer(self, right: bool, now: float) -> None:
        self.tick(now)
        if self.mode is Mode.REVERSE and self.round.running and right:
            self._win(now)

    def take_hint(self, now: float, strokes: Sequence[list[list[float]]] = ()) -> bool:
        """Charge for a hint, if one may be given. It starts the clock as a stroke would."""
        self.tick(now)
        if not (self.hints_left and self.in_time(now)):
            return False
        self.start_clock(now)
        self.round.hints += 1
        self.round.hint = list(strokes)
        self.version += 1
        return True

    def move_on(self, deck: Deck, now: float, wait: bool = False) -> None:
        """Deal the next word, skipping this one if it is open. Its clock may `wait` for ink."""
        self.awaits_verdict = False
        self.tick(now)
        if self.round.outcome is None:
            self._end(Outcome.SKIPPED, now)
        if not self.over:
            self.rounds.append(Round(self._next_word(deck), None if wait else now))
            self.version += 1

    def deal_again(self, left: str) -> None:
        """The word after round `left` never reached the player, so its clock waits for them."""
        unplayed = self.round.outcome in (None, Outcome.TIMED_OUT) and not self.round.hints
        if unplayed and self.round.started_at is not None and self.round_ids[-2:-1] == [left]:
            self.rounds[-1] = Round(self.round.word)
            self.version += 1

    def _next_word(self, deck: Deck) -> str:
        played = [each.word for each in self.rounds]
        return self.script[len(played)] if len(played) < len(self.script) else deck.deal(played)

    def _win(self, now: float) -> None:
        bonus = math.ceil(POINTS_PER_SECOND_LEFT * self.round.remaining(now))
        self.round.points = WIN_POINTS + bonus - HINT_COST * self.round.hints
        self._end(Outcome.WON, now)

    def _end(self, outcome: Outcome, now: float) -> None:
        self.round.seconds = self.round.elapsed(now)
        self.round.outcome = outcome
        self.version += 1
