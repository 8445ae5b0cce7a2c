"""What the endpoints take, which a worker reads."""

import msgspec

from inkling.defaults import default
from inkling_models import sketch
from inkling_models.sketch.ink import Listed


class GuessRequest(msgspec.Struct, forbid_unknown_fields=True):
    strokes: Listed
    top: int = default(sketch.guess, "top")
    words: list[str] | None = None
