"""A room's clock and phases. What differs from game to game is in `modes`.

Every change can be made twice to no more effect, since a write may be retried.
Scores are never stored: they follow from each turn's times, and so cannot be counted twice.
"""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field

from inkling.game.deck import Deck
from inkling.game.mode import RoomMode
from inkling.game.modes import MODES
from inkling.game.packs import Level, Theme
from inkling.game.party import Member, Party
from inkling.game.turn import Role, Sight, Turn
from inkling_models.errors import InputError

MOST_ROUNDS = 30
REVIEW_SECONDS = 7
UNTIMED_SPAN = 120  # Seconds over which speed still earns something in an untimed round.

Phase: TypeAlias = Literal["lobby", "drawing", "review", "podium"]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    mode: str = "race"
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = 5
    seconds: Annotated[int, Meta(ge=5, le=300)] | None = 30
    theme: Theme = "all"
    level: Level = "any"

    def __post_init__(self) -> None:
        if self.mode not in MODES:
            raise ValueError(f"the modes are {', '.join(MODES)}")


CLASSROOM = Options(seconds=None, level="easy")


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
    def mode(self) -> RoomMode:
        return MODES[self.options.mode]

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
            total.update(self.mode.score(turn, self.options.seconds or UNTIMED_SPAN))
        return total

    def role(self, member: Member) -> Role | None:
        return self.mode.role(self.turn, member.id) if self.turn and member.plays else None

    def sight(self, member: Member | None) -> Sight:
        """Say what a member is shown, or with None a big screen. A review hides nothing."""
        if self.turn is None or self.phase == "review":
            return Sight(word=self.turn is not None, canvases=self.turn is not None)
        return self.mode.sight(self.turn, member.id if member and member.plays else None)

    def keeps_secret(self) -> bool:
        """Say whether Inkling's guess must not be shown when it is right."""
        return self.turn is not None and not self.mode.sight(self.turn, None).word

    def on_show(self, member_id: str, recognised: bool) -> bool:
        by_default = recognised or not self.classroom
        return self.turn is not None and self.turn.shown.get(member_id, by_default)

    @property
    def moderator(self) -> str:
        """Who vets drawings, people and settings. A pupil who stands in as host does not."""
        return self.party.founder if self.classroom else self.party.host

    def configure(self, options: Options) -> None:
        if self.phase != "lobby":
            raise InputError("the settings can be changed only between games", "notAllowed")
        self.options = options

    def start(self, deck: Deck, teacher: str | None, now: float) -> None:
        if self.phase != "lobby":
            return
        self.mode.check_players(self._players(now))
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
        players, elapsed = self._players(now), self.elapsed(now)
        return self.phase == "drawing" and self.mode.over(self.turn, players, elapsed)

    def _players(self, now: float) -> list[str]:
        return [each.id for each in self.party.members if each.plays and each.around(now)]

    def _deal(self, deck: Deck, now: float) -> None:
        players = self._players(now)
        if len(self.turns) >= min(self.length, deck.size) or not players:
            self._enter("podium", now)
            return
        self.turns.append(self.mode.deal(deck, players, self.turns))
        self._enter("drawing", now)

    def _enter(self, phase: Phase, now: float) -> None:
        self.phase, self.since, self.paused_at = phase, now, None
