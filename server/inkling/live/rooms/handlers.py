"""Which of the rooms' events goes to which handler."""

from collections.abc import Callable
from typing import Any

from inkling.live.connection import Connection
from inkling.live.events import Emit, Event
from inkling.live.guesser import Guesser
from inkling.live.rooms import events
from inkling.live.rooms.hosting import Hosting
from inkling.live.rooms.membership import Membership
from inkling.live.rooms.playing import Playing
from inkling.live.rooms.sync import RoomSync
from inkling.live.second_look import SecondLooks
from inkling.services import Services


class Rooms:
    """Ink and answers are not in `handlers`, since they are also sent outside rooms."""

    def __init__(
        self, services: Services, emit: Emit, guesser: Guesser, looks: SecondLooks
    ) -> None:
        self.sync = RoomSync(services, emit, looks)
        self.playing = Playing(services, self.sync, guesser, looks)
        membership = Membership(services, self.sync)
        self.handlers: dict[Event[Any], Callable[[Connection, Any], Any]] = {
            events.OPEN: membership.open,
            events.ENTER: membership.enter,
            events.TAKE_PART: membership.take_part,
            events.LEAVE: membership.leave,
            events.HOST: Hosting(services, self.sync, looks).command,
        }
