"""Keeps this process's rooms in step with the database, the clock and the other processes.

The database is the truth. Redis only brings news of it sooner than the next poll would.
"""

import secrets
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from random import SystemRandom

import gevent
import msgspec

from inkling import metrics
from inkling.game import packs
from inkling.game.deck import Deck
from inkling.game.room import Room
from inkling.live import inking
from inkling.live.bus import Bus
from inkling.live.rooms.gathering import Canvas, Emit, Gathering, Place
from inkling.live.seat import Seat
from inkling.schedule import every
from inkling.services import Services
from inkling_models.errors import InputError
from inkling_models.sketch.pad import Pad
from inkling_models.sketch.recogniser import Recogniser

FRAME = 0.125  # Seconds between sendings of a room's news.
POLL = 1.0


class Remark(msgspec.Struct):
    round: str
    member: str
    text: str


class News(msgspec.Struct, omit_defaults=True):
    server: str
    room: Room | None = None
    canvases: list[Canvas] = []
    remark: Remark | None = None


class Keeper:
    def __init__(self, services: Services, emit: Emit) -> None:
        self.gatherings: dict[str, Gathering] = {}
        self._services, self._emit = services, emit
        self._id = secrets.token_hex(4)
        self._dead = services.rooms.heartbeat(self._id)
        url = services.settings.redis_url
        self.bus = Bus(url, self.gatherings.keys, self._hear) if url else None
        self._loops = [every(FRAME, self._frame), every(POLL, self._poll)]
        metrics.ROOMS.set_function(lambda: len(self.gatherings))

    def gathering(self, seat: Seat) -> Gathering:
        if seat.room is None:
            raise InputError("you are not in a room")
        return self.gatherings[seat.room]

    def seat(self, seat: Seat, room: Room, place: Place) -> Gathering:
        self.unseat(seat)
        if room.code not in self.gatherings:
            self.gatherings[room.code] = Gathering(room, self._services.recogniser)
            gevent.spawn(self._find_judge, self.gatherings[room.code])
        self._accept(room)
        seat.room, seat.pad = room.code, Pad()
        self.gatherings[room.code].sit(seat, place)
        return self.gatherings[room.code]

    def unseat(self, seat: Seat) -> None:
        inking.keep(seat, self._services)
        if gathering := self.gatherings.get(seat.room or ""):
            del gathering.places[seat]
        seat.room = None

    def change(self, code: str, rule: Callable[[Room], object]) -> Room:
        """Apply a rule, and wait until it is stored."""
        room = self._services.database.run(self._services.rooms.change, code, rule)
        self._spread(room)
        return room

    def change_soon(self, code: str, rule: Callable[[Room], object]) -> Future[Room]:
        """Apply a rule, however long the database takes to come back."""

        def spread(done: Future[Room]) -> None:
            if not done.exception():
                self._spread(done.result())

        future = self._services.database.submit(self._services.rooms.change, code, rule)
        future.add_done_callback(spread)
        return future

    def arrival(self, code: str) -> Callable[[Room, str], None]:
        """Return the rule that marks one more member as connected here."""
        here = self.gatherings[code].here() if code in self.gatherings else set()
        return lambda room, member: room.attend(self._id, {*here, member}, self._dead, time.time())

    def remark(self, code: str, remark: Remark) -> None:
        self._publish(code, remark=remark)
        self._repeat(code, remark)

    def deck(self, room: Room, judge: Recogniser) -> Deck:
        options = room.options
        if options.theme == "taught" and judge.taught:
            words = dict.fromkeys(judge.taught, 1.0)
        else:
            words = packs.pack(judge.ease, options.theme, options.level, room.classroom)
        return Deck(words, judge.group, SystemRandom())

    def stop(self) -> None:
        """Hand the rooms over: the time until their players are back will not count."""
        gevent.killall(self._loops)
        self._services.database.submit(self._services.rooms.heartbeat, self._id, False)

    def _spread(self, room: Room) -> None:
        self._accept(room)
        self._publish(room.code, room=room)

    def _accept(self, room: Room) -> None:
        gathering = self.gatherings.get(room.code)
        if gathering is None or room.version <= gathering.room.version:
            return
        before = gathering.room
        gathering.update(room)
        for seat, place in list(gathering.places.items()):
            if place.member not in gathering.members:
                self._show_out(seat, "removed" if seat.player in room.party.removed else "left")
            elif (room.round_id, room.phase) != (before.round_id, before.phase):
                inking.keep(seat, self._services)
                if room.round_id != before.round_id:
                    seat.pad = Pad()
        if before.phase == "lobby" != room.phase:
            gevent.spawn(self._find_judge, gathering)

    def _find_judge(self, gathering: Gathering) -> None:
        gathering.judge = self._services.tutor.judge_for(gathering.room.teacher)

    def _show_out(self, seat: Seat, reason: str) -> None:
        seat.unsaved = None  # They may have left by deleting all their data.
        self.unseat(seat)
        self._emit("out", {"reason": reason}, [seat.sid])

    def _frame(self) -> None:
        for gathering in list(self.gatherings.values()):
            fresh = [make() for make in gathering.drawn.values()]
            gathering.drawn.clear()
            for canvas in fresh:
                gathering.show(canvas)
            if fresh:
                self._publish(gathering.room.code, canvases=fresh)
            gathering.tell(self._emit, time.time())
            if not gathering.settling and gathering is self.gatherings.get(gathering.room.code):
                self._settle(gathering, time.time())
            gevent.sleep()  # Ink may go between rooms.

    def _settle(self, gathering: Gathering, now: float) -> None:
        """Store whatever is out of date: who is here, who hosts, and a phase whose time is up."""
        room, here, dead = gathering.room, gathering.here(), self._dead
        party = room.party
        if party.corrections(self._id, here, dead) or party.rightful_host(now) != party.host:
            rule = partial(Room.attend, server=self._id, here=here, dead=dead, now=now)
        elif not here:
            del self.gatherings[room.code]
            return
        elif room.due(now):
            rule = partial(_move_on_if_due, deck=self.deck(room, gathering.judge))
        else:
            return
        gathering.settling = True
        stored = self.change_soon(room.code, rule)
        stored.add_done_callback(lambda _: setattr(gathering, "settling", False))

    def _poll(self) -> None:
        database, store = self._services.database, self._services.rooms
        self._dead = database.submit(store.heartbeat, self._id).result()
        known = {code: each.room.version for code, each in self.gatherings.items()}
        for code, room in (database.submit(store.newer, known).result() if known else {}).items():
            if room:
                self._accept(room)
            elif gone := self.gatherings.pop(code, None):
                for seat in gone.places:
                    self._show_out(seat, "noRoom")
        # For a process that has only now joined a room, or that missed them.
        for code, gathering in self.gatherings.items():
            if own := [gathering.canvases[x] for x in gathering.here() & gathering.canvases.keys()]:
                self._publish(code, canvases=own)

    def _publish(self, code: str, **news: object) -> None:
        if self.bus:
            self.bus.publish(code, msgspec.msgpack.encode({"server": self._id, **news}))

    def _hear(self, code: str, message: bytes) -> None:
        news = msgspec.msgpack.decode(message, type=News)
        if news.server == self._id or code not in self.gatherings:
            return
        if news.room:
            self._accept(news.room)
        if news.remark:
            self._repeat(code, news.remark)
        for canvas in news.canvases:
            self.gatherings[code].show(canvas)

    def _repeat(self, code: str, remark: Remark) -> None:
        if sids := [seat.sid for seat in self.gatherings[code].places]:
            self._emit("remark", msgspec.structs.asdict(remark), sids)


def _move_on_if_due(room: Room, deck: Deck) -> None:
    if room.due(now := time.time()):
        room.move_on(room.round_id, room.phase, deck, now)
