"""The host's commands. Who is host is checked against the stored room, never a cached one."""

import time

from inkling.game.deck import Deck
from inkling.game.room import Options, Room
from inkling.game.turn import Doodle
from inkling.live.connection import Connection
from inkling.live.rooms import payloads
from inkling.live.rooms.sync import RoomSync
from inkling.taught import TaughtWords
from inkling.views import Done
from inkling_models.errors import InputError

# All that a pupil who stands in for the teacher may do.
KEEP_GOING = (payloads.Start, payloads.End, payloads.MoveOn, payloads.Pause)


class Hosting:
    def __init__(self, taught: TaughtWords, sync: RoomSync) -> None:
        self._taught, self._sync = taught, sync

    def command(self, connection: Connection, command: payloads.Command) -> Done:
        local = self._sync.room_of(connection)
        member, recogniser, doodle = local.viewers[connection].member, local.recogniser, None
        if isinstance(command, payloads.Start):
            self._start(local.room.code, member, command.options)
            return Done()
        if isinstance(command, payloads.MoveOn):
            recogniser = self._sync.recogniser(local)
        elif isinstance(command, payloads.Show):
            doodle = local.doodle(command.member, command.drawing)

        def rule(room: Room) -> None:
            room.check_host(member, moderating=not isinstance(command, KEEP_GOING))
            _apply(room, command, self._sync.deck(room, recogniser), doodle)

        self._sync.change(local.room.code, rule)
        return Done()

    def _start(self, code: str, member: str, options: Options | None) -> None:
        """The settings say whose words to load, so they are stored first."""

        def configure(room: Room) -> None:
            room.check_host(member, moderating=options not in (None, room.options))
            room.configure(options or room.options)

        giver = self._sync.change(code, configure).word_giver
        recogniser = self._taught.recogniser_for(giver)

        def start(room: Room) -> None:
            configure(room)
            if room.options.theme == "taught" and not (
                recogniser.taught and giver == room.word_giver
            ):
                raise InputError("you have not taught any words yet", "noneTaught")
            room.start(self._sync.deck(room, recogniser), time.time())

        self._sync.change(code, start)


def _apply(room: Room, command: payloads.Command, deck: Deck, doodle: Doodle | None) -> None:
    match command:
        case payloads.Configure(options):
            room.configure(options)
        case payloads.End(round_id):
            room.end(round_id, time.time())
        case payloads.MoveOn(round_id, phase):
            room.move_on(round_id, phase, deck, time.time())
        case payloads.Pause(paused):
            room.pause(paused, time.time())
        case payloads.Lock(locked):
            room.party.locked = locked
        case payloads.Show(round_id, member, True):
            room.show(round_id, member, doodle)
        case payloads.Show(round_id, member, False):
            room.hide(round_id, member)
        case payloads.Remove(member, removed):
            room.party.remove(member, removed)
