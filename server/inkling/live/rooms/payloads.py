"""What a client may send about a room."""

from typing import Annotated

from msgspec import Meta, Struct

from inkling.game.room import Options, Phase
from inkling.live.payloads import Id, Text
from inkling.locales import LOCALES


class Open(Struct):
    classroom: bool = False
    language: str = "en"

    def __post_init__(self) -> None:
        if self.language not in LOCALES:
            raise ValueError(f"the languages are {', '.join(LOCALES)}")


class Enter(Struct):
    """Go back in if you are a member. A `screen` is shown only what the whole room may see.

    After a reconnect, `you` is the member's id, so that one who has left meanwhile stays out.
    """

    code: Text
    key: Id | None = None
    name: Annotated[str, Meta(max_length=10_000)] | None = None
    watch: bool = False
    screen: bool = False
    you: Id | None = None


class TakePart(Struct):
    plays: bool
    name: Annotated[str, Meta(max_length=10_000)] | None = None


class Hosting(Struct, tag_field="do", tag=lambda name: name.lower()):
    pass


class Configure(Hosting):
    options: Options


class Start(Hosting):
    options: Options | None = None  # Those on the host's screen, which may not be stored yet.


class End(Hosting):
    round: Id


class MoveOn(Hosting, tag="move_on"):
    round: Id
    phase: Phase


class Pause(Hosting):
    paused: bool


class Lock(Hosting):
    locked: bool


class Show(Hosting):
    round: Id
    member: Id
    shown: bool
    drawing: Id | None = None  # Its id. Without one, the latest that the server has.


class Accept(Hosting):
    round: Id
    member: Id
    accepted: bool = True
    drawing: Id | None = None  # As for `Show`.


class Remove(Hosting):
    member: Id
    removed: bool = True


Command = Configure | Start | End | MoveOn | Pause | Lock | Show | Accept | Remove
