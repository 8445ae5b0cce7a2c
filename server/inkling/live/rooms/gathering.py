"""One room as one process sees it: its latest state, its seats here, and its canvases."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from msgspec import Struct

from inkling.game.party import Member
from inkling.game.room import Room
from inkling.live.rooms.views import view
from inkling.live.seat import Seat
from inkling_models.sketch.recogniser import Recogniser

Emit: TypeAlias = Callable[[str, Any, list[str]], None]


class Canvas(Struct, frozen=True):
    """A whole drawing, so that a watcher who missed the last one has missed nothing."""

    round: str
    member: str
    path: str  # SVG path data, on the logical canvas.
    guess: str | None
    recognised: bool


@dataclass
class Place:
    """A seat's place in the room. A `screen` is for the whole room to look at."""

    member: str
    screen: bool
    sent: dict[str, tuple[Canvas, bool]] = field(default_factory=dict)


class Gathering:
    def __init__(self, room: Room, judge: Recogniser) -> None:
        self.room = room
        self.judge = judge
        self.members = {each.id: each for each in room.party.members}
        self.places: dict[Seat, Place] = {}
        self.canvases: dict[str, Canvas] = {}
        self.drawn: dict[str, Callable[[], Canvas]] = {}  # Made only when it is time to send them.
        self.scored: set[str] = set()  # Wins in this round that may not be stored yet.
        self.settling = False  # A change of this process's own is on its way to the database.
        self._told = room.version
        self._stale = False

    def update(self, room: Room) -> None:
        if room.round_id != self.room.round_id:
            for held in (self.canvases, self.drawn, self.scored):
                held.clear()
            for place in self.places.values():
                place.sent.clear()
        self.room, self._stale = room, True
        self.members = {each.id: each for each in room.party.members}

    def sit(self, seat: Seat, place: Place) -> None:
        self.places[seat], self._stale = place, True

    def show(self, canvas: Canvas) -> None:
        if canvas.round == self.room.round_id and canvas != self.canvases.get(canvas.member):
            self.canvases[canvas.member], self._stale = canvas, True

    def here(self) -> set[str]:
        return {place.member for place in self.places.values()}

    def view_for(self, place: Place, now: float) -> dict[str, Any]:
        return view(self.room, now, self._knows_the_word(place))

    def tell(self, emit: Emit, now: float) -> None:
        """Send each seat what it lacks. Those who lack the same share one message's encoding."""
        if self._told != self.room.version:
            self._told = self.room.version
            sids: dict[bool, list[str]] = defaultdict(list)
            for seat, place in self.places.items():
                sids[self._knows_the_word(place)].append(seat.sid)
            for drawer, each in sids.items():
                emit("room", view(self.room, now, drawer), each)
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
        for seat, place in self.places.items():
            if self._watches(place):
                news = tuple(each for each in now if place.sent.get(each[0].member) != each)
                place.sent.update((each[0].member, each) for each in news)
                audiences[news, room.keeper == place.member and not place.screen].append(seat.sid)
        for (news, vets), sids in audiences.items():
            if news:
                canvases = [_seen(canvas, shown, vets) for canvas, shown in news]
                emit("canvases", {"round": room.round_id, "canvases": canvases}, sids)

    def _knows_the_word(self, place: Place) -> bool:
        turn = self.room.turn
        return turn is not None and turn.drawer == place.member and not place.screen

    def _watches(self, place: Place) -> bool:
        """Whoever is drawing has no eyes for the others, and should not copy them."""
        member: Member | None = self.members.get(place.member)
        if member is None or self.room.turn is None:
            return False
        return place.screen or self.room.phase == "review" or not self.room.draws(member)


def _seen(canvas: Canvas, shown: bool, vets: bool) -> dict[str, Any]:
    path, guess = (canvas.path, canvas.guess) if shown or vets else ("", None)
    return {"member": canvas.member, "path": path, "guess": guess, "shown": shown}
