"""Every event, with what it carries. docs/interfaces.md describes them for other clients."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

from msgspec import Struct

from inkling.live import payloads, views
from inkling.views import Done, Words

Ack = TypeVar("Ack", bound=Struct)
Emit: TypeAlias = Callable[[Struct, str | list[str]], None]  # A view, and whom it is for.


@dataclass(frozen=True)
class Event(Generic[Ack]):
    """One that a client sends. It is answered by `ack`, or else by a refusal."""

    name: str
    payload: Any
    ack: type[Ack]


INK = Event("ink", payloads.Ink, views.Inked)
PLAY = Event("play", payloads.Play, views.Playing)
NEXT = Event("next", payloads.Turn, views.MovedOn)
ANSWER = Event("answer", payloads.Answer, views.Answered)
RECALL = Event("recall", Any, Words)
FINISH = Event("finish", payloads.Finish, views.Queued)
HINT = Event("hint", payloads.Request, views.Queued)
WATCH = Event("watch", payloads.Request, views.Queued)
OPEN = Event("open", payloads.Open, views.Opened)
ENTER = Event("enter", payloads.Enter, views.Entered)
TAKE_PART = Event("take_part", payloads.TakePart, Done)
LEAVE = Event("leave", Any, Done)
HOST = Event("host", payloads.Command, Done)

# Those that the server sends, by the view that each carries.
SENT: dict[type[Struct], str] = {
    views.GameView: "game",
    views.Ending: "ending",
    views.EndingRefusal: "ending",
    views.RoomView: "room",
    views.Canvases: "canvases",
    views.Remark: "remark",
    views.Out: "out",
}
