"""Events, with what each carries. docs/interfaces.md describes them for other clients."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeAlias, TypeVar

import msgspec
from msgspec import Struct

from inkling.live import payloads, views
from inkling.views import Words
from inkling_models.errors import InputError

Ack = TypeVar("Ack", bound=Struct)
Emit: TypeAlias = Callable[[Struct, str | list[str]], None]  # A view, and whom it is for.
Ignored = msgspec.Raw


@dataclass(frozen=True)
class Event(Generic[Ack]):
    """One that a client sends. It is answered by `ack`, or else by a refusal."""

    name: str
    payload: Any
    ack: type[Ack]

    def read(self, text: str) -> Any:
        """Return the payload from the JSON of the whole event: its name, then its arguments."""
        if text.count("[") > 2 * payloads.MAX_MESSAGE_POINTS:  # Counting is quicker than parsing.
            raise InputError(f"a message may hold at most {payloads.MAX_MESSAGE_POINTS:,} points")
        try:
            return self._decoder.decode(text).payload
        except RecursionError:
            raise InputError("the JSON is nested too deeply") from None
        except msgspec.DecodeError as error:
            raise InputError(str(error).replace("`$[1]", "`$")) from None

    @cached_property
    def _decoder(self) -> msgspec.json.Decoder[Any]:
        payload = (
            ("payload", Ignored, None) if self.payload is Ignored else ("payload", self.payload)
        )
        call = msgspec.defstruct("Call", [("name", str), payload], array_like=True)
        return msgspec.json.Decoder(call)


INK = Event("ink", payloads.Ink, views.Inked)
PLAY = Event("play", payloads.Play, views.Playing)
NEXT = Event("next", payloads.Next, views.MovedOn)
ANSWER = Event("answer", payloads.Answer, views.Answered)
REVIEW = Event("review", Ignored, views.Review)
RECALL = Event("recall", Ignored, Words)
FINISH = Event("finish", payloads.Finish, views.Queued)
HINT = Event("hint", payloads.Request, views.Queued)
WATCH = Event("watch", payloads.Request, views.Queued)

# Those that the server sends, by the view that each carries.
SENT: dict[type[Struct], str] = {
    views.GameView: "game",
    views.Seen: "seen",
    views.Unseen: "unseen",
    views.Deleted: "deleted",
    views.Ending: "ending",
    views.EndingRefusal: "ending",
}
