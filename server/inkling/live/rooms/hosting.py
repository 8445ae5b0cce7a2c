"""The host's commands. Who is host is checked against the stored room, never a cached one."""

import time
from collections.abc import Sequence
from functools import partial
from random import SystemRandom

from inkling.features.lists import jobs
from inkling.game.deck import Deck
from inkling.game.judges import Judged
from inkling.game.room import HostList, Options, Room
from inkling.game.turn import Doodle
from inkling.live.connection import Connection
from inkling.live.rooms import payloads
from inkling.live.rooms.sync import RoomSync
from inkling.live.second_look import SecondLooks
from inkling.services import Services
from inkling.views import Done
from inkling.workers.sharing import Client
from inkling_models.errors import InputError

# All that a pupil who stands in for the teacher may do, besides starting as things are set.
KEEP_GOING = (payloads.End, payloads.MoveOn, payloads.Pause)


class Hosting:
    def __init__(self, services: Services, sync: RoomSync, looks: SecondLooks) -> None:
        self._services, self._sync, self._looks = services, sync, looks

    def command(self, connection: Connection, command: payloads.Command) -> Done:
        local = self._sync.room_of(connection)
        member, recogniser, doodle = local.viewers[connection].member, local.recogniser, None
        if isinstance(command, payloads.Configure | payloads.Start):
            # The settings say whose words to load, so they are stored first.
            room = self._configure(connection, local.room.code, member, command)
            if isinstance(command, payloads.Start) and room.phase == "lobby":
                self._start(connection, room, member)
            return Done()
        if isinstance(command, payloads.MoveOn):
            recogniser = self._sync.recogniser(local)
        elif isinstance(command, payloads.Show | payloads.Accept):
            doodle = local.doodle(command.member, command.drawing)

        def rule(room: Room) -> None:
            room.check_host(member, moderating=not isinstance(command, KEEP_GOING))
            _apply(room, command, self._sync.deck(room, recogniser), doodle)

        self._sync.change(local.room.code, rule)
        return Done()

    def _configure(
        self,
        connection: Connection,
        code: str,
        member: str,
        command: payloads.Configure | payloads.Start,
    ) -> Room:
        options = command.options

        def check(room: Room) -> None:
            changes = options and (options.words or room.completed(options) != room.options)
            room.check_host(member, bool(changes) or isinstance(command, payloads.Configure))

        stored = self._sync.change(code, check)  # Before any work is spent on a list.
        if options is None:
            return stored
        host_list = self._read(connection, options) if options.words else None

        def configure(room: Room) -> None:
            check(room)
            room.configure(options, host_list)

        return self._sync.change(code, configure)

    def _read(self, connection: Connection, options: Options) -> HostList:
        language = connection.locale.code
        entries = self._judged(connection, options, language, taught=())
        if not entries:
            raise InputError("that list has no words", "emptyList")
        # The workers load the large model while the players arrive.
        self._looks.prepare([each.word for each in entries if each.judge == "large"][:1])
        return HostList(connection.player or "", language, len(entries))

    def _start(self, connection: Connection, before: Room, member: str) -> None:
        """A list is judged afresh, since words may have been taught or a model installed."""
        recogniser, entries = self._services.taught.recogniser_for(before.word_giver), []
        if before.host_list:
            language = before.host_list.language
            entries = self._judged(connection, before.options, language, recogniser.taught)
            SystemRandom().shuffle(entries)
        elif before.options.theme == "taught" and not recogniser.taught:
            raise InputError("you have not taught any words yet", "noneTaught")

        def start(room: Room) -> None:
            room.check_host(member, moderating=False)
            if (room.options, room.word_giver) != (before.options, before.word_giver):
                raise InputError("the settings changed meanwhile: start again", "settingsChanged")
            room.start(self._sync.deck(room, recogniser), time.time(), entries)

        self._sync.change(before.code, start)

    def _judged(
        self, connection: Connection, options: Options, language: str, taught: Sequence[str]
    ) -> list[Judged]:
        typed = "\n".join(options.words or [])
        job = partial(jobs.judged, taught, self._looks.available, language, typed)
        client = Client(connection.address, connection.sid)
        return self._services.pool.play.submit(job, client).result()


def _apply(room: Room, command: payloads.Command, deck: Deck, doodle: Doodle | None) -> None:
    match command:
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
        case payloads.Accept(round_id, member, accepted):
            room.accept(round_id, member, accepted, doodle, time.time())
        case payloads.Remove(member, removed):
            room.party.remove(member, removed)
