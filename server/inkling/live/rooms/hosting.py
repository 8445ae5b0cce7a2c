"""The host's commands. Who is host is checked against the stored room, never a cached one."""

import time

from inkling.game.deck import Deck
from inkling.game.refusal import RefusalError
from inkling.game.room import Room
from inkling.live import events
from inkling.live.events import Ack
from inkling.live.rooms.keeper import Keeper
from inkling.live.seat import Seat
from inkling.tutor import Tutor


class Hosting:
    def __init__(self, tutor: Tutor, keeper: Keeper) -> None:
        self._tutor, self._keeper = tutor, keeper

    def command(self, seat: Seat, command: events.Command) -> Ack:
        gathering = self._keeper.gathering(seat)
        member, judge, teacher = gathering.places[seat].member, gathering.judge, None
        if isinstance(command, events.Start):
            teacher = seat.player if gathering.room.options.theme == "taught" else None
            judge = self._tutor.judge_for(teacher)

        def rule(room: Room) -> None:
            # A pupil who stands in for the teacher may only keep the game going.
            keeps_going = isinstance(command, events.Start | events.MoveOn | events.Pause)
            if member != room.party.host or not (keeps_going or room.keeper == member):
                raise RefusalError("notAllowed", "only the host can do that")
            if teacher and not judge.taught:
                raise RefusalError("noneTaught", "you have not taught any words yet")
            _obey(room, command, self._keeper.deck(room, judge), teacher)

        self._keeper.change(gathering.room.code, rule)
        return {}


def _obey(room: Room, command: events.Command, deck: Deck, teacher: str | None) -> None:
    match command:
        case events.Configure(options):
            room.configure(options)
        case events.Start():
            room.start(deck, teacher, time.time())
        case events.MoveOn(round_id, phase):
            room.move_on(round_id, phase, deck, time.time())
        case events.Pause(paused):
            room.pause(paused, time.time())
        case events.Lock(locked):
            room.party.locked = locked
        case events.Show(round_id, member, shown):
            room.show(round_id, member, shown)
        case events.Remove(member):
            room.party.remove(member)
