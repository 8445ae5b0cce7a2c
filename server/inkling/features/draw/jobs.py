"""What the endpoints take, which a worker reads."""

from typing import Annotated

import msgspec

from inkling.defaults import default
from inkling_models import sketch
from inkling_models.sketch.artist import TEMPERATURE
from inkling_models.sketch.ink import Listed
from inkling_models.sketch.pens import Pens

CANVAS = (1024, 1024)
MAX_STROKES = 10_000  # An hour of drawing has a few thousand.


class GuessRequest(msgspec.Struct, forbid_unknown_fields=True):
    strokes: Listed
    top: int = default(sketch.guess, "top")
    words: list[str] | None = None


class LinesRequest(msgspec.Struct, forbid_unknown_fields=True):
    strokes: Annotated[Listed, msgspec.Meta(max_length=MAX_STROKES)]
    pens: Pens = []


class SceneRequest(LinesRequest, kw_only=True):
    pins: list[int]


class AddRequest(msgspec.Struct, forbid_unknown_fields=True):
    word: str
    among: Listed
    temperature: float = TEMPERATURE


def add(word: str, among: Listed, temperature: float) -> sketch.Ending:
    """Draw a whole new thing, where the picture has room for it."""
    word, strokes = sketch.finish([], word, temperature=temperature)
    return sketch.Ending(word, sketch.place(strokes, among, word, canvas=CANVAS))
