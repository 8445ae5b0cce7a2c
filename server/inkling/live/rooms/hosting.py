"""The host's commands. Who is host is checked against the stored room, never a cached one."""

import time

from inkling.game.deck import Deck
from inkling.game.room import Room
from inkling.live.connection import Connection
from inkling.live.rooms import payloads
from inkling.live.rooms.sync import RoomSync
from inkling.taught import TaughtWords
from inkling.views import Done
from inkling_models.errors import InputError


class Hosting:
    def __init__(self, taught: TaughtWords, sync: RoomSync) -> None:
        self._taught, self._sync = taught, sync

    def command(self, connection: Connection, command: payloads.Command) -> Done:
        local = self._sync.room_of(connection)
        member, recogniser, teacher = local.viewers[connection].member, local.recogniser, None
        if isinstance(command, payloads.Start):
            teacher = connection.player if local.room.options.theme == "taught" else None
            recogniser = self._taught.recogniser_for(teacher)
        elif isinstance(command, payloads.MoveOn):
            recogniser = self._sync.recogniser(local)

        def rule(room: Room) -> None:
            # A pupil who stands in for the teacher may only keep the game going.
            keeps_going = isinstance(command, payloads.Start | payloads.MoveOn | payloads.Pause)
            if member != room.party.host or not (keeps_going or room.moderator == member):
                raise InputError("only the host can do that", "notAllowed")
            if teacher and not recogniser.taught:
                raise InputError("you have not taught any words yet", "noneTaught")
            _apply(room, command, self._sync.deck(room, recogniser), teacher)

        self._sync.change(local.room.code, rule)
        return Done()


def _apply(room: Room, command: payloads.Command, deck: Deck, teacher: str | None) -> None:
    match command:
        case payloads.Configure(options):
            room.configure(options)
        case payloads.Start():
            room.start(deck, teacher, time.time())
        case payloads.MoveOn(round_id, phase):
            room.move_on(round_id, phase, deck, time.time())
        case payloads.Pause(paused):
            room.pause(paused, time.time())
        case payloads.Lock(locked):
            room.party.locked = locked
        case payloads.Show(round_id, member, shown):
            room.show(round_id, member, shown)
        case payloads.Remove(member):
            room.party.remove(member)
