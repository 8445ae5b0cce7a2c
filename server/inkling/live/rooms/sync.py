"""Keeps this process's rooms in step with the database, the clock and the other processes.

The database is the source of truth. Redis only delivers changes sooner than the next poll would.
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
from inkling.game.turn import Doodle, Turn
from inkling.live import inking
from inkling.live.bus import Bus
from inkling.live.connection import Connection
from inkling.live.events import Emit
from inkling.live.rooms.local import Canvas, LocalRoom, Viewer
from inkling.live.rooms.views import Out, Remark
from inkling.live.second_look import SecondLooks
from inkling.schedule import every
from inkling.services import Services
from inkling.store.deletions import Tombstone
from inkling_models.errors import InputError
from inkling_models.sketch.pad import Pad
from inkling_models.sketch.recogniser import Recogniser

FRAME = 0.125  # Seconds between sendings of a room's changes.
POLL = 1.0


class Update(msgspec.Struct, omit_defaults=True):
    server: str
    room: Room | None = None
    canvases: list[Canvas] = []
    remark: Remark | None = None


class RoomSync:
    def __init__(self, services: Services, emit: Emit, looks: SecondLooks) -> None:
        self.rooms: dict[str, LocalRoom] = {}
        self._services, self._emit, self._looks = services, emit, looks
        self._id = secrets.token_hex(4)
        self._dead = services.rooms.heartbeat(self._id)
        url = services.settings.redis_url
        self.bus = Bus(url, self.rooms.keys, self._receive) if url else None
        self._loops = [every(FRAME, self._frame), every(POLL, self._poll)]
        services.forgetting.listen(self._unlearn)
        metrics.ROOMS.set_function(lambda: len(self.rooms))

    def room_of(self, connection: Connection) -> LocalRoom:
        if connection.room is None:
            raise InputError("you are not in a room", "notInRoom")
        return self.rooms[connection.room]

    def attach(self, connection: Connection, room: Room, viewer: Viewer) -> LocalRoom:
        self.detach(connection)
        if room.code not in self.rooms:
            self.rooms[room.code] = LocalRoom(room, self._services.recogniser)
            gevent.spawn(self.recogniser, self.rooms[room.code])
            self._prepare(room)
        self._accept(room)
        connection.room, connection.pad, connection.since = room.code, Pad(), time.time()
        self.rooms[room.code].add(connection, viewer)
        return self.rooms[room.code]

    def detach(self, connection: Connection) -> None:
        inking.save(connection, self._services)
        if local := self.rooms.get(connection.room or ""):
            del local.viewers[connection]
        connection.room = None

    def change(self, code: str, rule: Callable[[Room], object]) -> Room:
        """Apply a rule, and wait until it is stored."""
        room = self._services.database.run(self._services.rooms.change, code, rule)
        self._broadcast(room)
        return room

    def change_soon(self, code: str, rule: Callable[[Room], object]) -> Future[Room]:
        """Apply a rule, however long the database takes to come back."""

        def stored(done: Future[Room]) -> None:
            if not done.exception():
                self._broadcast(done.result())

        future = self._services.database.submit(self._services.rooms.change, code, rule)
        future.add_done_callback(stored)
        return future

    def score(self, local: LocalRoom, round_id: str, who: str, seconds: float) -> None:
        """Wait until a win is stored, unless the database is away. Then it stays queued."""
        win = partial(Room.score, round_id=round_id, who=who, seconds=seconds)
        stored = self.change_soon(local.room.code, win)
        if round_id == local.room.round_id:
            local.scored.add(who)
        metrics.WINS.inc()
        self._services.database.wait(stored)

    def approve(self, local: LocalRoom, member: str, doodle: Doodle) -> None:
        """Put a recognised drawing on show to a class, once that is stored."""
        room = local.room
        rule = partial(Room.recognised, round_id=room.round_id, member_id=member, doodle=doodle)
        self.change_soon(room.code, rule)

    def arrival(self, code: str) -> Callable[[Room, list[str]], None]:
        """Return the rule that marks more members as connected here."""
        here = self.rooms[code].here() if code in self.rooms else set()
        return lambda room, new: room.attend(self._id, {*here, *new}, self._dead, time.time())

    def remark(self, code: str, remark: Remark) -> None:
        self._publish(code, remark=remark)
        self._repeat(code, remark)

    def recogniser(self, local: LocalRoom) -> Recogniser:
        """Wait until it knows the room's taught words. After new weights that takes seconds."""
        with local.learning:
            while (lessons := local.lessons) != local.learned:
                teacher = lessons[0] if lessons else None
                local.recogniser = self._services.taught.recogniser_for(teacher)
                local.learned = lessons
        return local.recogniser

    def deck(self, room: Room, recogniser: Recogniser) -> Deck:
        options = room.options
        if options.theme == "taught" and recogniser.taught:
            words = dict.fromkeys(recogniser.taught, 1.0)
        else:
            words = packs.pack(recogniser.ease, options.theme, options.level, room.classroom)
        return Deck(words, recogniser.group, SystemRandom())

    def stop(self) -> None:
        """Hand the rooms over: the time until their players are back will not count."""
        gevent.killall(self._loops)
        self._services.database.submit(self._services.rooms.heartbeat, self._id, False)

    def _broadcast(self, room: Room) -> None:
        self._accept(room)
        self._publish(room.code, room=room)

    def _accept(self, room: Room) -> None:
        local = self.rooms.get(room.code)
        if local is None or room.version <= local.room.version:
            return
        before = local.room
        local.update(room)
        for connection, viewer in list(local.viewers.items()):
            stays = room.party.may_watch if viewer.screen else local.members.__contains__
            if not stays(viewer.member):
                self._eject(connection, _why_out(room, connection.player, viewer.member))
            elif (room.round_id, room.phase) != (before.round_id, before.phase):
                inking.save(connection, self._services)
                if room.round_id != before.round_id:
                    connection.pad = Pad()
            elif room.turn and _won_through_others(room.turn, viewer.member):
                inking.save(connection, self._services)
        if room.round_id != before.round_id:
            self._prepare(room)
        if before.phase == "lobby" != room.phase:
            gevent.spawn(self.recogniser, local)

    def _prepare(self, room: Room) -> None:
        if room.turn and room.turn.judge == "large":
            self._looks.prepare([room.turn.sought])

    def _lacks_judge(self, local: LocalRoom) -> bool:
        """Say whether somebody draws here, for a model that this process does not have."""
        room, turn = local.room, local.room.turn
        if not (turn and turn.entry) or room.phase != "drawing" or turn.judge == "people":
            return False
        if turn.judge == "large":
            lacks = not self._looks.available
        else:
            lacks = (
                local.learned == local.lessons and turn.sought not in local.recogniser.vocabulary
            )
        return lacks and any(room.role(local.members[each]) == "draws" for each in local.here())

    def _eject(self, connection: Connection, reason: str) -> None:
        self.detach(connection)
        self._emit(Out(reason), [connection.sid])

    def _unlearn(self, tombstone: Tombstone) -> None:
        """A word that its teacher has deleted is neither dealt nor guessed again."""
        for local in self.rooms.values():
            if tombstone.kind == "word" and tombstone.is_of(local.room.teacher):
                local.learned = None

    def _frame(self) -> None:
        for local in list(self.rooms.values()):
            fresh = [make() for make in local.drawn.values()]
            local.drawn.clear()
            for canvas in fresh:
                local.show(canvas)
            if fresh:
                self._publish(local.room.code, canvases=fresh)
            local.tell(self._emit, time.time())
            if not local.settling and local is self.rooms.get(local.room.code):
                self._settle(local, time.time())
            gevent.sleep()  # Ink may go between rooms.

    def _settle(self, local: LocalRoom, now: float) -> None:
        """Store whatever is out of date: who is here, who hosts, and a phase whose time is up."""
        room, here, dead = local.room, local.here(), self._dead
        if room.needs_attending(self._id, here, dead, now):
            rule = partial(Room.attend, server=self._id, here=here, dead=dead, now=now)
        elif not local.viewers:
            del self.rooms[room.code]
            return
        elif self._lacks_judge(local):
            rule = partial(Room.leave_to_people, round_id=room.round_id)
        elif room.due(now) and local.learned == local.lessons:
            rule = partial(_move_on_if_due, deck=self.deck(room, local.recogniser))
        else:
            return
        local.settling = True
        stored = self.change_soon(room.code, rule)
        stored.add_done_callback(lambda _: setattr(local, "settling", False))

    def _poll(self) -> None:
        database, store = self._services.database, self._services.rooms
        self._dead = database.submit(store.heartbeat, self._id).result()
        known = {code: each.room.version for code, each in self.rooms.items()}
        for code, room in (database.submit(store.newer, known).result() if known else {}).items():
            if room:
                self._accept(room)
            elif gone := self.rooms.pop(code, None):
                for connection in list(gone.viewers):
                    self._eject(connection, "noRoom")
        for local in self.rooms.values():
            if local.learned != local.lessons and not local.learning.locked():
                gevent.spawn(self.recogniser, local)
        # For a process that has only now joined a room, or that missed them.
        for code, local in self.rooms.items():
            if own := [local.canvases[x] for x in local.here() & local.canvases.keys()]:
                self._publish(code, canvases=own)

    def _publish(self, code: str, **parts: object) -> None:
        if self.bus:
            self.bus.publish(code, msgspec.msgpack.encode({"server": self._id, **parts}))

    def _receive(self, code: str, message: bytes) -> None:
        update = msgspec.msgpack.decode(message, type=Update)
        if update.server == self._id or code not in self.rooms:
            return
        if update.room:
            self._accept(update.room)
        if update.remark:
            self._repeat(code, update.remark)
        for canvas in update.canvases:
            self.rooms[code].show(canvas)

    def _repeat(self, code: str, remark: Remark) -> None:
        if sids := [connection.sid for connection in self.rooms[code].viewers]:
            self._emit(remark, sids)


def _won_through_others(turn: Turn, member: str) -> bool:
    """Their drawing was guessed, or the host accepted it."""
    return bool(turn.times) if turn.drawer == member else turn.host_judges and member in turn.times


def _why_out(room: Room, player: str | None, member: str) -> str:
    if room.party.closed:
        return "closed"
    if player in room.party.removed:
        return "removed"
    return "left" if room.party.knows(member) else "deleted"


def _move_on_if_due(room: Room, deck: Deck) -> None:
    if room.due(now := time.time()):
        room.move_on(room.round_id, room.phase, deck, now)
