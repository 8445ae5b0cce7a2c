"""A room's clock and phases. What differs from game to game is in `modes`.

Every change can be made twice to no more effect, since a write may be retried.
Scores are never stored: they follow from each turn's times, and so cannot be counted twice.
"""

import hashlib
import math
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field, structs

from inkling.game.deck import Deck
from inkling.game.mode import RoomMode
from inkling.game.modes import MODES
from inkling.game.packs import Level, Theme
from inkling.game.party import Member, Party
from inkling.game.turn import AI, Doodle, Role, Sight, Turn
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
    waiting_at: float | None = None  # Since when too few have been connected to play on.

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
        return max(self._clock(now) - self.since, 0)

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

    def shows(self, member_id: str) -> bool:
        if self.turn is None or self.turn.hidden(member_id):
            return False
        return member_id in self.turn.approved or not self.classroom

    def on_show(self, member_id: str, latest: Doodle | None) -> Doodle | None:
        """Return what the room may see of a canvas. A class never sees one live."""
        if not self.shows(member_id):
            return None
        return self.turns[-1].approved[member_id] if self.classroom else latest

    def would_approve(self, member_id: str) -> bool:
        """Say whether a class would be shown this member's drawing, were it recognised now.

        The first such drawing stays, unless the others have to guess at it and so need the rest.
        """
        if not self.classroom or self.turn is None or self.turn.hidden(member_id):
            return False
        guessed_at = self.phase == "drawing" and self.keeps_secret()
        return self.party.has(member_id) and (guessed_at or member_id not in self.turn.approved)

    @property
    def moderator(self) -> str:
        """Who vets drawings, people and settings. A pupil who stands in as host does not."""
        return self.party.founder if self.classroom else self.party.host

    @property
    def word_giver(self) -> str | None:
        """The player whose taught words the next game would have, whoever starts it."""
        givers = (each.player for each in self.party.everyone if each.id == self.moderator)
        return next(givers, None) if self.options.theme == "taught" else None

    def check_host(self, member_id: str, moderating: bool) -> None:
        if member_id != self.party.host or (moderating and member_id != self.moderator):
            raise InputError("only the host can do that", "notAllowed")

    def configure(self, options: Options) -> None:
        if self.phase != "lobby" and options != self.options:
            raise InputError("the settings can be changed only between games", "notAllowed")
        self.options = options

    def start(self, deck: Deck, now: float) -> None:
        if self.phase != "lobby":
            return
        self.teacher, self.length = self.word_giver, min(self.options.rounds, deck.size)
        self._deal(deck, now)

    def end(self, round_id: str, now: float) -> None:
        """Go to the podium from the round that is named."""
        if self.turn and round_id == self.round_id:
            self._enter("podium", now)

    def score(self, round_id: str, who: str, seconds: float) -> None:
        """Record a win that was made in time, however late the news of it comes."""
        game, number = map(int, round_id.split(".")[1:])
        if game == self.game and (who == AI or self.party.knows(who)):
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
            self.game, self.turns, self.teacher = self.game + 1, [], None
            self._enter("lobby", now)

    def pause(self, paused: bool, now: float) -> None:
        if self.turn and paused != (self.paused_at is not None):
            self._hold_clock(now if paused else None, self.waiting_at, now)

    def recognised(self, round_id: str, member_id: str, doodle: Doodle) -> None:
        if round_id == self.round_id and self.would_approve(member_id):
            self.turns[-1].approved[member_id] = doodle

    def hide(self, round_id: str, member_id: str) -> None:
        """For the rest of the round, only the moderator can bring the drawing back."""
        if turn := self._vetted(round_id, member_id):
            turn.shown[member_id] = False
            turn.approved.pop(member_id, None)

    def show(self, round_id: str, member_id: str, doodle: Doodle | None) -> None:
        """Undo `hide`. A class is shown `doodle`, which is what its teacher was looking at."""
        if turn := self._vetted(round_id, member_id):
            if self.classroom:
                if doodle is None or not doodle.path:
                    raise InputError("that drawing has changed: look at it again", "drawingChanged")
                turn.approved[member_id] = doodle
            turn.shown[member_id] = True

    def forget(self, player: str, now: float) -> None:
        """Keep nothing of a player. A game with their taught words ends here."""
        if player == self.teacher:
            self._drop_taught_words(now)
        if player == self.word_giver and self.turn is None:
            self.options = structs.replace(self.options, theme="all")
        if member := self.party.find(player):
            alias = hashlib.sha256(f"{player} {member.id}".encode()).hexdigest()[:12]
            for turn in self.turns:
                turn.anonymise(member.id, alias)
        self.party.forget(player)

    def forget_drawing(self, player: str, round_id: str) -> None:
        member = self.party.find(player)
        if member and (turn := self._vetted(round_id, member.id)):
            turn.deleted.append(member.id)
            turn.approved.pop(member.id, None)

    def forget_word(self, player: str, word: str, now: float) -> None:
        if player == self.teacher and any(each.word == word for each in self.turns):
            self._drop_taught_words(now)

    def attend(
        self, server: str, here: Collection[str], dead: Mapping[str, float], now: float
    ) -> None:
        """Take in who is connected to one server. The clock waits while too few of them play."""
        if (emptied := self.party.empty_since(dead)) is not None:
            if self.turn and self.waiting_at is None:
                self._hold_clock(self.paused_at, emptied, emptied)
            if here:
                self.party.expect_back(emptied, now)
        for member, servers in self.party.corrections(server, here, dead):
            member.servers, member.left_at = servers, now
        if self._too_few() and self.waiting_at is None:
            self._hold_clock(self.paused_at, now, now)
        elif not self._too_few() and self.waiting_at is not None:
            self.party.expect_back(self.waiting_at, now)
            self._hold_clock(self.paused_at, None, now)
        self.party.host = self.party.rightful_host(now)

    def needs_attending(
        self, server: str, here: Collection[str], dead: Mapping[str, float], now: float
    ) -> bool:
        return (
            bool(self.party.corrections(server, here, dead))
            or self.party.rightful_host(now) != self.party.host
            or self._too_few() != (self.waiting_at is not None)
        )

    def due(self, now: float) -> bool:
        """Say whether it is time to move on."""
        if self.turn is None or self.paused_at is not None or self._too_few():
            return False
        if self.elapsed(now) >= (self.limit or math.inf):
            return True
        players, elapsed = self._players(now), self.elapsed(now)
        return self.phase == "drawing" and self.mode.over(self.turn, players, elapsed)

    def _drop_taught_words(self, now: float) -> None:
        if self.turn:
            self._enter("podium", now)
        self.teacher = None
        for turn in self.turns:
            turn.word = ""

    def _vetted(self, round_id: str, member_id: str) -> Turn | None:
        """Return the turn, if it is the one that is named and may hold this member's drawing."""
        turn = self.turn if round_id == self.round_id and self.party.knows(member_id) else None
        return turn if turn and member_id not in turn.deleted else None

    def _clock(self, now: float) -> float:
        return next(each for each in (self.paused_at, self.waiting_at, now) if each is not None)

    def _hold_clock(self, paused_at: float | None, waiting_at: float | None, now: float) -> None:
        """The clock stands while either is set, and goes on from where it stood."""
        elapsed = self.elapsed(now)
        self.paused_at, self.waiting_at = paused_at, waiting_at
        self.since = self._clock(now) - elapsed

    def _too_few(self) -> bool:
        connected = [each.id for each in self.party.members if each.plays and each.servers]
        return self.turn is not None and len(connected) < self.mode.fewest

    def _players(self, now: float) -> list[str]:
        return [each.id for each in self.party.members if each.plays and each.around(now)]

    def _deal(self, deck: Deck, now: float) -> None:
        if len(self.turns) >= min(self.length, deck.size):
            self._enter("podium", now)
            return
        players, fewest = self._players(now), self.mode.fewest
        if len(players) < fewest:
            message = f"this game needs at least {fewest} playing"
            raise InputError(message, "needs1" if fewest == 1 else "needs2")
        self.turns.append(self.mode.deal(deck, players, self.turns))
        self._enter("drawing", now)

    def _enter(self, phase: Phase, now: float) -> None:
        self.phase, self.since, self.paused_at, self.waiting_at = phase, now, None, None
        for turn in self.turns:
            if turn is not self.turn:
                turn.approved = {}  # The room is written whole at every change.
