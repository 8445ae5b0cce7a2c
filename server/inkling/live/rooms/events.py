"""The events of rooms, with what each carries."""

from msgspec import Struct

from inkling.live.events import Event, Ignored
from inkling.live.rooms import payloads, views
from inkling.views import Done

OPEN = Event("open", payloads.Open, views.Opened)
ENTER = Event("enter", payloads.Enter, views.Entered)
TAKE_PART = Event("take_part", payloads.TakePart, Done)
LEAVE = Event("leave", Ignored, Done)
HOST = Event("host", payloads.Command, Done)

SENT: dict[type[Struct], str] = {
    views.RoomView: "room",
    views.Canvases: "canvases",
    views.Remark: "remark",
    views.Out: "out",
}
