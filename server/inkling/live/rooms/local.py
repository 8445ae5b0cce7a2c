"""One room as one process sees it: its latest state, its connections here, and its canvases."""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from gevent.lock import Semaphore
from msgspec import Struct

from inkling.game.room import Room
from inkling.game.turn import Attempt, Doodle, Sight
from inkling.live.connection import Connection
from inkling.live.events import Emit
from inkling.live.rooms import views
from inkling_models.sketch.recogniser import Recogniser

RECENT = 40  # States of a drawing that a teacher may still be looking at: five seconds' worth.

Lessons: TypeAlias = tuple[str, int] | None  # A teacher's words, as they were for one game.


class Canvas(Struct, frozen=True):
    """A whole drawing, so that a watcher who missed the last one has missed nothing."""

    round: str
    member: str
    doodle: Doodle
    at: float  # When it was drawn. Of two tabs on two servers, the later is shown.


@dataclass
class Viewer:
    """The member behind a connection. A `screen` is for the whole room to look at."""

    member: str
    screen: bool
    sent: dict[str, views.CanvasView] = field(default_factory=dict)


class LocalRoom:
    def __init__(self, room: Room, recogniser: Recogniser) -> None:
        self.room = room
        self.recogniser = recogniser
        self.learned: Lessons = None  # The taught words that `recogniser` knows.
        self.learning = Semaphore()
        self.members = {each.id: each for each in room.party.members}
        self.viewers: dict[Connection, Viewer] = {}
        self.canvases: dict[str, Canvas] = {}
        self.drawn: dict[str, Callable[[], Canvas]] = {}  # Made only when it is time to send them.
        self.scored: set[str] = set()  # Wins in this round that may not be stored yet.
        self.approving: dict[str, float] = {}  # Likewise, when each recognised drawing was sent.
        self._recent: dict[str, deque[Doodle]] = defaultdict(lambda: deque(maxlen=RECENT))
        self.settling = False  # A change of this process's own is on its way to the database.
        self._told = room.version
        self._stale = False

    @property
    def lessons(self) -> Lessons:
        """The taught words that the room is playing with."""
        room = self.room
        return (room.teacher, room.game) if room.teacher and room.phase != "lobby" else None

    def update(self, room: Room) -> None:
        drawings = self.canvases, self.drawn, self._recent
        if room.round_id != self.room.round_id or room.turn is None:
            for held in (*drawings, self.scored, self.approving):
                held.clear()
            for viewer in self.viewers.values():
                viewer.sent.clear()
        self.room, self._stale = room, True
        self.members = {each.id: each for each in room.party.members}
        known = {each.id for each in room.party.everyone} - self._deleted()
        for by_member in drawings:
            for deleted in by_member.keys() - known:
                del by_member[deleted]

    def add(self, connection: Connection, viewer: Viewer) -> None:
        self.viewers[connection], self._stale = viewer, True

    def judge(self, attempt: Attempt, now: float) -> tuple[str, bool, bool]:
        """Return whom an attempt counts for, whether they had won, and whether they win by it."""
        turn = self.room.turns[-1]
        who, earned = self.room.mode.judge(turn, attempt)
        before = who in self.scored or who in turn.times
        return who, before, earned and not before and self.room.open(now)

    def draw(self, member: str, make: Callable[[], Doodle], now: float) -> None:
        round_id, held = self.room.round_id, self.canvases.get(member)
        at = max(now, held.at + 1e-3) if held else now  # Another server's clock may be ahead.
        self.drawn[member] = lambda: Canvas(round_id, member, make(), at)

    def show(self, canvas: Canvas) -> None:
        held = self.canvases.get(canvas.member)
        current = canvas.round == self.room.round_id and canvas.member in self.members
        if (
            current
            and canvas.member not in self._deleted()
            and (held is None or canvas.at > held.at)
        ):
            self.canvases[canvas.member], self._stale = canvas, True
            if self.room.classroom or (self.room.turn and self.room.turn.host_judges):
                self._recent[canvas.member].append(canvas.doodle)

    def doodle(self, member: str, doodle_id: str | None) -> Doodle | None:
        """Return the drawing that a moderator names, or with no name the latest."""
        approved = self.room.on_show(member, None)
        latest = self.canvases[member].doodle if member in self.canvases else None
        known = filter(None, [latest, *reversed(self._recent.get(member, [])), approved])
        return next((each for each in known if doodle_id in (None, each.id)), None)

    def here(self) -> set[str]:
        """A big screen is nobody: it cannot host, and no round waits for it."""
        return {viewer.member for viewer in self.viewers.values() if not viewer.screen}

    def view_for(self, viewer: Viewer, now: float) -> views.RoomView:
        return views.of_room(self.room, now, *self._audience(viewer))

    def tell(self, emit: Emit, now: float) -> None:
        """Send each viewer what it lacks. Those who lack the same share one message's encoding."""
        if self._told != self.room.version:
            self._told = self.room.version
            audiences = defaultdict(list)
            for connection, viewer in self.viewers.items():
                audiences[self._audience(viewer)].append(connection.sid)
            for audience, sids in audiences.items():
                emit(views.of_room(self.room, now, *audience), sids)
        if self._stale:
            self._stale = False
            self._tell_canvases(emit)

    def _tell_canvases(self, emit: Emit) -> None:
        walls = {moderates: self._wall(moderates) for moderates in (False, True)}
        audiences = defaultdict(list)
        for connection, viewer in self.viewers.items():
            if self._sight(viewer).canvases:
                moderates = self._moderates(viewer)
                wall = walls[moderates]
                news = tuple(who for who, view in wall.items() if viewer.sent.get(who) != view)
                viewer.sent = dict(wall)
                audiences[news, moderates].append(connection.sid)
        for (news, moderates), sids in audiences.items():
            if news:
                emit(views.Canvases(self.room.round_id, [walls[moderates][x] for x in news]), sids)

    def _wall(self, moderates: bool) -> dict[str, views.CanvasView]:
        """After a restart, what was approved or hidden is told before anybody has drawn again."""
        if (turn := self.room.turn) is None:
            return {}
        latest = {who: canvas.doodle for who, canvas in self.canvases.items()}
        return {
            who: views.of_canvas(self.room, who, latest.get(who), moderates)
            for who in self.members
            if who in latest or who in turn.approved or who in turn.shown or who in turn.deleted
        }

    def _deleted(self) -> set[str]:
        return set(self.room.turn.deleted if self.room.turn else [])

    def _audience(self, viewer: Viewer) -> tuple[bool, bool, bool]:
        """Say whether they see the word, whether they moderate, and whether they see the list."""
        moderates, listed = self._moderates(viewer), self.room.host_list
        member = self.members.get(viewer.member)
        wrote_it = bool(member and listed and member.player == listed.author)
        return self._sight(viewer).word, moderates, moderates and wrote_it

    def _moderates(self, viewer: Viewer) -> bool:
        return self.room.moderator == viewer.member and not viewer.screen

    def _sight(self, viewer: Viewer) -> Sight:
        return self.room.sight(None if viewer.screen else self.members.get(viewer.member))
