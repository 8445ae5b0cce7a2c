"""A room's game. Every change can be made twice to no more effect, since a write may be retried.

Scores are never stored: they follow from each turn's times, and so cannot be counted twice.
"""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field

from inkling.game.deck import Deck
from inkling.game.packs import Level, Theme
from inkling.game.party import Member, Party
from inkling.game.refusal import RefusalError
from inkling.game.rules import WIN_POINTS

AI = "inkling"  # Its id among the members'.
REVIEW_SECONDS = 7
LINGER = 1.5  # Seconds for the last winner to enjoy it.
UNTIMED_SPAN = 120  # Seconds over which speed still earns something in an untimed round.
BEAT_THE_AI = 100

Phase: TypeAlias = Literal["lobby", "drawing", "review", "podium"]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    mode: Literal["race", "duel"] = "race"
    rounds: Annotated[int, Meta(ge=1, le=30)] = 5
    seconds: Annotated[int, Meta(ge=5, le=300)] | None = 30
    theme: Theme = "all"
    level: Level = "any"


CLASSROOM = Options(seconds=None, level="easy")


class Turn(Struct):
    word: str
    drawer: str | None  # In a race, everybody draws.
    times: dict[str, float] = {}  # Who got it, and after how many seconds.
    shown: dict[str, bool] = {}  # The drawings that the host has approved or hidden.

    def points(self, span: float) -> dict[str, int]:
        points = {
            who: WIN_POINTS + math.ceil(WIN_POINTS * max(1 - seconds / span, 0))
            for who, seconds in self.times.items()
        }
        if self.drawer and (people := points.keys() - {AI}):
            for who in people:
                points[who] += BEAT_THE_AI * (self.times[who] < self.times.get(AI, math.inf))
            points[self.drawer] = sum(points[who] for who in people) // len(people)
        return points


class Room(Struct):
    code: str
    classroom: bool = False
    options: Options = Options()
    party: Party = field(default_factory=Party)
    teacher: str | None = None  # The player whose taught words are being played.
    game: int = 0
    length: int = 0
    turns: list[Turn] = []
    phase: Phase = "lobby"
    since: float = 0  # When the phase began, moved on by any time that did not count.
    paused_at: float | None = None
    version: int = 0

    @property
    def round_id(self) -> str:
        return f"{self.code}.{self.game}.{len(self.turns)}"

    @property
    def turn(self) -> Turn | None:
        return self.turns[-1] if self.phase in ("drawing", "review") else None

    @property
    def limit(self) -> float | None:
        """How long this phase lasts. In an untimed game, the host moves it on."""
        if self.turn is None or self.options.seconds is None:
            return None
        return self.options.seconds if self.phase == "drawing" else REVIEW_SECONDS

    def elapsed(self, now: float) -> float:
        return max((now if self.paused_at is None else self.paused_at) - self.since, 0)

    def open(self, now: float) -> bool:
        """Say whether the word can still be won."""
        in_time = self.elapsed(now) < (self.limit or math.inf)
        return self.phase == "drawing" and self.paused_at is None and in_time

    def points(self, turns: list[Turn]) -> Counter[str]:
        total: Counter[str] = Counter()
        for turn in turns:
            total.update(turn.points(self.options.seconds or UNTIMED_SPAN))
        return total

    def draws(self, member: Member) -> bool:
        return member.plays and self.turn is not None and self.turn.drawer in (None, member.id)

    def on_show(self, member_id: str, recognised: bool) -> bool:
        by_default = recognised or not self.classroom
        return self.turn is not None and self.turn.shown.get(member_id, by_default)

    @property
    def keeper(self) -> str:
        """Who vets drawings, people and settings. A pupil who stands in as host does not."""
        return self.party.founder if self.classroom else self.party.host

    def configure(self, options: Options) -> None:
        if self.phase != "lobby":
            raise RefusalError("notAllowed", "the settings can be changed only between games")
        self.options = options

    def start(self, deck: Deck, teacher: str | None, now: float) -> None:
        if self.phase != "lobby":
            return
        needed = 2 if self.options.mode == "duel" else 1
        if len(self._players(now)) < needed:
            raise RefusalError(f"needs{needed}", f"this game needs at least {needed} playing")
        self.teacher, self.length = teacher, min(self.options.rounds, deck.size)
        self._deal(deck, now)

    def score(self, round_id: str, who: str, seconds: float) -> None:
        """Record a win that was made in time, however late the news of it comes."""
        game, number = map(int, round_id.split(".")[1:])
        if game == self.game:
            self.turns[number - 1].times.setdefault(who, round(seconds, 4))

    def move_on(self, round_id: str, phase: Phase, deck: Deck, now: float) -> None:
        """Leave the phase that is named, if the room is still in it."""
        if (round_id, phase) != (self.round_id, self.phase):
            return
        if phase == "drawing":
            self._enter("review", now)
        elif phase == "review":
            self._deal(deck, now)
        elif phase == "podium":
            self.game, self.turns = self.game + 1, []
            self._enter("lobby", now)

    def pause(self, paused: bool, now: float) -> None:
        if paused and self.turn and self.paused_at is None:
            self.paused_at = now
        elif not paused and self.paused_at is not None:
            self.since, self.paused_at = now - self.elapsed(now), None

    def show(self, round_id: str, member_id: str, shown: bool) -> None:
        known = any(each.id == member_id for each in self.party.members)
        if self.turn and known and round_id == self.round_id:
            self.turn.shown[member_id] = shown

    def attend(
        self, server: str, here: Collection[str], dead: Mapping[str, float], now: float
    ) -> None:
        """Take in who is connected to one server. Time that nobody was here for does not count."""
        if here and (emptied := self.party.empty_since(dead)) is not None:
            if self.paused_at is None:
                self.since = now - self.elapsed(emptied)
            for member in self.party.members:
                if member.around(emptied):
                    member.left_at = now  # The others are on their way back too.
        for member, servers in self.party.corrections(server, here, dead):
            member.servers, member.left_at = servers, now
        self.party.host = self.party.rightful_host(now)

    def due(self, now: float) -> bool:
        """Say whether it is time to move on."""
        if self.turn is None or self.paused_at is not None:
            return False
        if self.elapsed(now) >= (self.limit or math.inf):
            return True
        if self.phase == "review":
            return False
        players, drawer, times = self._players(now), self.turn.drawer, self.turn.times
        if drawer and drawer not in players:
            return True
        others = [each for each in players if each != drawer]
        last = max((times.get(each, math.inf) for each in others), default=math.inf)
        return self.elapsed(now) >= last + LINGER

    def _players(self, now: float) -> list[str]:
        return [each.id for each in self.party.members if each.plays and each.around(now)]

    def _deal(self, deck: Deck, now: float) -> None:
        players, drawn = self._players(now), Counter(each.drawer for each in self.turns)
        if len(self.turns) >= min(self.length, deck.size) or not players:
            self._enter("podium", now)
            return
        drawer = min(players, key=drawn.__getitem__) if self.options.mode == "duel" else None
        self.turns.append(Turn(deck.deal([each.word for each in self.turns]), drawer))
        self._enter("drawing", now)

    def _enter(self, phase: Phase, now: float) -> None:
        self.phase, self.since, self.paused_at = phase, now, None
