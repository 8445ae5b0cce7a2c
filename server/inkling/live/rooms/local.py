"""One room as one process sees it: its latest state, its connections here, and its canvases."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from gevent.lock import Semaphore
from msgspec import Struct

from inkling.game.room import Room
from inkling.game.turn import Sight
from inkling.live.connection import Connection
from inkling.live.events import Emit
from inkling.live.rooms import views
from inkling_models.sketch.recogniser import Recogniser

Lessons: TypeAlias = tuple[str, int] | None  # A teacher's words, as they were for one game.


class Canvas(Struct, frozen=True):
    """A whole drawing, so that a watcher who missed the last one has missed nothing."""

    round: str
    member: str
    path: str  # SVG path data, on the logical canvas.
    guess: str | None
    recognised: bool


@dataclass
class Viewer:
    """The member behind a connection. A `screen` is for the whole room to look at."""

    member: str
    screen: bool
    sent: dict[str, tuple[Canvas, bool]] = field(default_factory=dict)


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
        self.settling = False  # A change of this process's own is on its way to the database.
        self._told = room.version
        self._stale = False

    @property
    def lessons(self) -> Lessons:
        """The taught words that the room is playing with."""
        room = self.room
        return (room.teacher, room.game) if room.teacher and room.phase != "lobby" else None

    def update(self, room: Room) -> None:
        if room.round_id != self.room.round_id:
            for held in (self.canvases, self.drawn, self.scored):
                held.clear()
            for viewer in self.viewers.values():
                viewer.sent.clear()
        self.room, self._stale = room, True
        self.members = {each.id: each for each in room.party.members}

    def add(self, connection: Connection, viewer: Viewer) -> None:
        self.viewers[connection], self._stale = viewer, True

    def draw(self, member: str, make: Callable[[], Canvas], recognised: bool) -> None:
        """In a classroom the screen keeps what was recognised, whatever is added to it."""
        room, held = self.room, self.canvases.get(member)
        if room.classroom and held and held.recognised and member not in room.turns[-1].shown:
            return
        self.drawn[member] = make
        if room.classroom and recognised:
            self.show(make())

    def show(self, canvas: Canvas) -> None:
        if canvas.round == self.room.round_id and canvas != self.canvases.get(canvas.member):
            self.canvases[canvas.member], self._stale = canvas, True

    def here(self) -> set[str]:
        return {viewer.member for viewer in self.viewers.values()}

    def view_for(self, viewer: Viewer, now: float) -> views.RoomView:
        return views.of_room(self.room, now, self._sight(viewer).word)

    def tell(self, emit: Emit, now: float) -> None:
        """Send each viewer what it lacks. Those who lack the same share one message's encoding."""
        if self._told != self.room.version:
            self._told = self.room.version
            sids: dict[bool, list[str]] = defaultdict(list)
            for connection, viewer in self.viewers.items():
                sids[self._sight(viewer).word].append(connection.sid)
            for sees_word, each in sids.items():
                emit(views.of_room(self.room, now, sees_word), each)
        if self._stale:
            self._stale = False
            self._tell_canvases(emit)

    def _tell_canvases(self, emit: Emit) -> None:
        room = self.room
        now = [
            (canvas, room.on_show(member, canvas.recognised))
            for member, canvas in self.canvases.items()
            if member in self.members
        ]
        audiences = defaultdict(list)
        for connection, viewer in self.viewers.items():
            if self._sight(viewer).canvases:
                news = tuple(each for each in now if viewer.sent.get(each[0].member) != each)
                viewer.sent.update((each[0].member, each) for each in news)
                moderates = room.moderator == viewer.member and not viewer.screen
                audiences[news, moderates].append(connection.sid)
        for (news, moderates), sids in audiences.items():
            if news:
                canvases = [_seen(canvas, shown, moderates) for canvas, shown in news]
                emit(views.Canvases(room.round_id, canvases), sids)

    def _sight(self, viewer: Viewer) -> Sight:
        return self.room.sight(None if viewer.screen else self.members.get(viewer.member))


def _seen(canvas: Canvas, shown: bool, moderates: bool) -> views.CanvasView:
    path, guess = (canvas.path, canvas.guess) if shown or moderates else ("", None)
    return views.CanvasView(canvas.member, path, guess, shown)
