"""Opening a room, getting in, and leaving."""

import hmac
import logging
import time
from random import SystemRandom

from inkling import limits
from inkling.game import names
from inkling.game.refusal import RefusalError
from inkling.game.room import CLASSROOM, Options, Room
from inkling.live import events
from inkling.live.events import Ack
from inkling.live.rooms.gathering import Place
from inkling.live.rooms.keeper import Keeper
from inkling.live.seat import Seat
from inkling.services import Services
from inkling.store.rooms import NoRoomError

log = logging.getLogger(__name__)

# An address has room for a school's slips. At that rate, finding one of a thousand open rooms
# takes two months.
MISSES_BY_PLAYER = limits.Limit("10/minute")
MISSES_BY_ADDRESS = limits.Limit("120/hour")
OPENINGS = limits.Limit("300/hour")


class Door:
    def __init__(self, services: Services, keeper: Keeper) -> None:
        self._services, self._keeper = services, keeper
        self._rng = SystemRandom()

    def open(self, seat: Seat, message: events.Open) -> Ack:
        player = _player(seat)
        OPENINGS.spend(seat.address)
        while True:
            room = Room(names.new_code(self._rng), message.classroom)
            room.options = CLASSROOM if message.classroom else Options()
            room.party.language = message.language
            room.party.join(player, None, False, time.time(), self._rng)
            if self._services.database.run(self._services.rooms.add, room):
                log.info("A %s was opened", "classroom" if room.classroom else "room")
                return {"code": room.code}

    def enter(self, seat: Seat, message: events.Enter) -> Ack:
        player, code = _player(seat), names.typed_code(message.code)
        self._find(seat, player, code, message.key)
        plays = not (message.watch or message.screen)

        def join(room: Room) -> None:
            if room.party.find(player) is None and plays and not room.classroom:
                room.party.check_door(player)
                if message.name is None:
                    raise RefusalError("needsName", "give a name to play under")
            name = None if room.classroom else message.name
            member = room.party.join(player, name, plays, time.time(), self._rng)
            arrive(room, member.id)

        arrive = self._keeper.arrival(code)
        room = self._keeper.change(code, join)
        [member] = (each.id for each in room.party.members if each.player == player)
        place = Place(member, message.screen)
        gathering = self._keeper.seat(seat, room, place)
        view = gathering.view_for(place, time.time())
        return {"room": view, "you": member, "key": self._services.settings.room_key(code)}

    def take_part(self, seat: Seat, message: events.TakePart) -> Ack:
        def rule(room: Room) -> None:
            if member := room.party.find(_player(seat)):
                room.party.take_part(
                    member, message.plays, None if room.classroom else message.name
                )

        self._keeper.change(self._keeper.gathering(seat).room.code, rule)
        return {}

    def leave(self, seat: Seat, _: None) -> Ack:
        code = self._keeper.gathering(seat).room.code
        self._keeper.unseat(seat)
        self._keeper.change(code, lambda room: room.party.leave(_player(seat)))
        return {}

    def _find(self, seat: Seat, player: str, code: str, key: str | None) -> None:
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
            MISSES_BY_ADDRESS.check(seat.address)
            if room is None:
                MISSES_BY_PLAYER.spend(player)
                MISSES_BY_ADDRESS.spend(seat.address)
        if room is None:
            raise NoRoomError


def _player(seat: Seat) -> str:
    if seat.player is None:
        raise RefusalError("noCookie", "a room needs the cookie that any of the game's pages sets")
    return seat.player
