"""Opening a room, getting in, and leaving."""

import hmac
import logging
import time
from random import SystemRandom

from inkling.game import names
from inkling.game.room import CLASSROOM, Options, Room
from inkling.http import limits
from inkling.live.connection import Connection
from inkling.live.rooms import payloads, views
from inkling.live.rooms.local import Viewer
from inkling.live.rooms.sync import RoomSync
from inkling.services import Services
from inkling.store.rooms import NoRoomError
from inkling.views import Done
from inkling_models.errors import InputError

log = logging.getLogger(__name__)

# The limit for an address allows for a whole school mistyping. At that rate, finding one of a
# thousand open rooms takes two months.
MISSES_BY_PLAYER = limits.Limit("10/minute")
MISSES_BY_ADDRESS = limits.Limit("120/hour")
OPENINGS = limits.Limit("300/hour")


class Membership:
    def __init__(self, services: Services, sync: RoomSync) -> None:
        self._services, self._sync = services, sync
        self._rng = SystemRandom()

    def open(self, connection: Connection, message: payloads.Open) -> views.Opened:
        player = _player(connection)
        OPENINGS.spend(connection.address)
        while True:
            room = Room(names.new_code(self._rng), message.classroom)
            room.options = CLASSROOM if message.classroom else Options()
            room.party.language = message.language
            room.party.join(player, None, False, time.time(), self._rng)
            if self._services.database.run(self._services.rooms.add, room):
                log.info("A %s was opened", "classroom" if room.classroom else "room")
                return views.Opened(room.code)

    def enter(self, connection: Connection, message: payloads.Enter) -> views.Entered:
        player, code = _player(connection), names.typed_code(message.code)
        self._find(connection, player, code, message.key)
        plays = not (message.watch or message.screen)

        def join(room: Room) -> None:
            known = room.party.find(player)
            if message.screen and known and room.party.may_watch(known.id):
                return
            if message.you is not None and not room.party.has(message.you):
                room.party.check_admission(player)
                raise InputError("you have left this room", "left")
            if known is None and plays and not room.classroom:
                room.party.check_admission(player)
                if message.name is None:
                    raise InputError("give a name to play under", "needsName")
            name = None if room.classroom else message.name
            member = room.party.join(player, name, plays, time.time(), self._rng)
            arrive(room, [] if message.screen else [member.id])

        arrive = self._sync.arrival(code)
        room = self._sync.change(code, join)
        [member] = (each.id for each in room.party.everyone if each.player == player)
        viewer = Viewer(member, message.screen)
        local = self._sync.attach(connection, room, viewer)
        view = local.view_for(viewer, time.time())
        return views.Entered(view, member, self._services.settings.room_key(code))

    def take_part(self, connection: Connection, message: payloads.TakePart) -> Done:
        def rule(room: Room) -> None:
            if member := room.party.find(_player(connection)):
                room.party.take_part(
                    member, message.plays, None if room.classroom else message.name
                )

        self._sync.change(self._sync.room_of(connection).room.code, rule)
        return Done()

    def leave(self, connection: Connection, _: None) -> Done:
        code = self._sync.room_of(connection).room.code
        self._sync.change(code, lambda room: room.party.leave(_player(connection)))
        return Done()

    def _find(self, connection: Connection, player: str, code: str, key: str | None) -> None:
        """Refuse a code that is wrong, and any code from whoever has tried too many.

        A link carries a key, so that one pupil's guessing cannot shut out the rest of the school.
        """
        try:
            room = self._services.database.run(self._services.rooms.load, code)
        except NoRoomError:
            room = None
        invited = hmac.compare_digest(key or "", self._services.settings.room_key(code))
        if not invited and not (room and room.party.find(player)):
            MISSES_BY_PLAYER.check(player)
            MISSES_BY_ADDRESS.check(connection.address)
            if room is None:
                MISSES_BY_PLAYER.spend(player)
                MISSES_BY_ADDRESS.spend(connection.address)
        if room is None:
            raise NoRoomError


def _player(connection: Connection) -> str:
    if connection.player is None:
        raise InputError("a room needs the cookie that any of the game's pages sets", "noCookie")
    return connection.player
