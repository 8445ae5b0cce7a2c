"""A room's clock and phases. What differs from game to game is in `modes`.

Every change can be made twice to no more effect, since a write may be retried.
Scores are never stored: they follow from each turn's times, and so cannot be counted twice.
"""

import hashlib
import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct, field, structs

from inkling.game.deck import Deck
from inkling.game.judges import Judged
from inkling.game.mode import RoomMode
from inkling.game.modes import MODES
from inkling.game.packs import Level, Theme
from inkling.game.party import NOBODY, Member, Party
from inkling.game.turn import AI, Doodle, Role, Sight, Turn
from inkling_models.errors import InputError

MOST_ROUNDS = 30
REVIEW_SECONDS = 7
JUDGING_SECONDS = 60  # For a review in which the host ticks the right drawings.
HEAD_START = 8  # Seconds. A class may first see a drawing only as Inkling gets it.
UNTIMED_SPAN = 120  # Seconds over which speed still earns something in an untimed round.

Phase: TypeAlias = Literal["lobby", "drawing", "review", "podium"]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    mode: str = "race"
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] = 5
    seconds: Annotated[int, Meta(ge=5, le=300)] | None = 30
    theme: Theme = "all"
    level: Level = "any"
    # A host's list, in place of the theme and level. It is stored as lines. Whoever did not write
    # it is sent None, and sending that leaves it as it is.
    words: list[str] | str | None = []

    def __post_init__(self) -> None:
        if self.mode not in MODES:
            raise ValueError(f"the modes are {', '.join(MODES)}")
        if self.words is not None:
            typed = self.words if isinstance(self.words, str) else "\n".join(self.words)
            structs.force_setattr(self, "words", typed.split("\n") if typed.strip() else [])


class HostList(Struct, frozen=True):
    """What is known of the list in the options."""

    author: str  # A player. Nobody else is sent the list.
    language: str  # Theirs, by which "pie" is a foot or a pastry.
    size: int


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
    host_list: HostList | None = None
    entries: list[Judged] = []  # The list as it was judged for this game, shuffled.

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
        if self.phase == "drawing":
            return self.options.seconds
        return JUDGING_SECONDS if self.turn.host_judges else REVIEW_SECONDS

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
        if self.host_list:
            return self.host_list.author
        givers = (each.player for each in self.party.everyone if each.id == self.moderator)
        return next(givers, None) if self.options.theme == "taught" else None

    def check_host(self, member_id: str, moderating: bool) -> None:
        if member_id != self.party.host or (moderating and member_id != self.moderator):
            raise InputError("only the host can do that", "notAllowed")

    def completed(self, options: Options) -> Options:
        """Return the options, with the stored list if they leave it as it is."""
        words = self.options.words if options.words is None else options.words
        return structs.replace(options, words=words)

    def configure(self, options: Options, host_list: HostList | None = None) -> None:
        """`host_list` describes the list, if the options have one."""
        if self.phase != "lobby":
            if self.completed(options) != self.options:
                raise InputError("the settings can be changed only between games", "notAllowed")
            return
        if options.words is not None:
            self.host_list = host_list
        self.options = self.completed(options)

    def start(self, deck: Deck, now: float, entries: Sequence[Judged] = ()) -> None:
        """`entries` are the list's, if there is one, and are dealt in place of the deck."""
        if self.phase != "lobby":
            return
        self.entries = list(entries)
        taught = not entries or any(each.judge == "taught" for each in entries)
        self.teacher = self.word_giver if taught else None
        self.length = min(self.options.rounds, len(entries) or deck.size)
        self._deal(deck, now)

    def end(self, round_id: str, now: float) -> None:
        """Go to the podium from the round that is named."""
        if self.turn and round_id == self.round_id:
            self._enter("podium", now)

    def score(self, round_id: str, who: str, seconds: float) -> None:
        """Record a win that was made in time, however late the news of it comes."""
        game, number = map(int, round_id.split(".")[1:])
        if game == self.game and (who == AI or self.party.knows(who)):
            seconds += HEAD_START if self.classroom and who == AI else 0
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
            self._reset(now)

    def pause(self, paused: bool, now: float) -> None:
        if self.turn and paused != (self.paused_at is not None):
            self._hold_clock(now if paused else None, self.waiting_at, now)

    def recognised(self, round_id: str, member_id: str, doodle: Doodle) -> None:
        if round_id == self.round_id and self.would_approve(member_id):
            self.turns[-1].approved[member_id] = doodle

    def accept(
        self, round_id: str, member_id: str, accepted: bool, doodle: Doodle | None, now: float
    ) -> None:
        """Take the moderator's word on a drawing. An accepted one counts as recognised."""
        if turn := self._vetted(round_id, member_id):
            if not turn.host_judges:
                raise InputError("the host judges only drawings that no model can", "notAllowed")
            if not accepted:
                turn.times.pop(member_id, None)
                return
            if doodle is None or not doodle.path:
                raise InputError("that drawing has changed: look at it again", "drawingChanged")
            self.score(round_id, member_id, self.elapsed(now))
            self.recognised(round_id, member_id, doodle)

    def leave_to_people(self, round_id: str) -> None:
        """A server lacks the model for this word, so that it would be unfair to use it at all."""
        turn = self.turn if round_id == self.round_id else None
        if turn and turn.entry and turn.judge != "people":
            missing = turn.judge == "large"
            turn.entry = structs.replace(turn.entry, judge="people", needs_large=missing)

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
        """Keep nothing of a player. A game with their words ends here, and their class closes."""
        member = self.party.find(player)
        if self.classroom and member and member.id == self.party.founder:
            # Nobody else may moderate it.
            self.party = Party(founder=NOBODY, host=NOBODY, closed=True)
            self.options, self.host_list = CLASSROOM, None
            self._reset(now)
            return
        wrote_the_list = self.host_list is not None and self.host_list.author == player
        if player == self.teacher or wrote_the_list:
            self._drop_words(now)
        if wrote_the_list:
            self.options, self.host_list = structs.replace(self.options, words=[]), None
        if player == self.word_giver and self.turn is None:
            self.options = structs.replace(self.options, theme="all")
        if member:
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
        if player != self.teacher:
            return
        if any(each.sought == word for each in self.turns):
            self._drop_words(now)
        elif self.entries:
            self.entries = [each for each in self.entries if each.word != word]
            self.length = min(self.length, len(self.entries))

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

    def _drop_words(self, now: float) -> None:
        if self.turn:
            self._enter("podium", now)
        self.teacher, self.entries = None, []
        for turn in self.turns:
            # The judge stays, since the points follow from it.
            turn.word, turn.entry = "", turn.entry and Judged("", "", turn.judge)

    def _reset(self, now: float) -> None:
        self.game, self.turns, self.teacher, self.entries = self.game + 1, [], None, []
        self._enter("lobby", now)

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
        listed = {each.label: each for each in self.entries}
        if listed:  # They are shuffled already.
            deck = Deck(dict.fromkeys(listed, 1.0), lambda label: [label], Random(0))  # noqa: S311
        if len(self.turns) >= min(self.length, deck.size):
            self._enter("podium", now)
            return
        players, fewest = self._players(now), self.mode.fewest
        if len(players) < fewest:
            message = f"this game needs at least {fewest} playing"
            raise InputError(message, "needs1" if fewest == 1 else "needs2")
        turn = self.mode.deal(deck, players, self.turns)
        turn.entry = listed.get(turn.word)
        self.turns.append(turn)
        self._enter("drawing", now)

    def _enter(self, phase: Phase, now: float) -> None:
        self.phase, self.since, self.paused_at, self.waiting_at = phase, now, None, None
        for turn in self.turns:
            if turn is not self.turn:
                turn.approved = {}  # The room is written whole at every change.
