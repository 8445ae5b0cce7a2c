"""What the endpoints take, which a worker reads."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import msgspec

from inkling.defaults import default
from inkling.workers import looking
from inkling_models import sketch
from inkling_models.sketch.artist import TEMPERATURE
from inkling_models.sketch.ink import Listed, from_strokes
from inkling_models.sketch.pens import Pens

CANVAS = (1024, 1024)
MAX_STROKES = 10_000  # An hour of drawing has a few thousand.


class GuessRequest(msgspec.Struct, forbid_unknown_fields=True):
    strokes: Listed
    top: int = default(sketch.guess, "top")
    words: list[str] | None = None
    large: bool = False


class RecognisesRequest(msgspec.Struct, forbid_unknown_fields=True):
    strokes: Listed
    word: str = ""  # It is required, but may come in the query.
    large: bool = False


class LinesRequest(msgspec.Struct, forbid_unknown_fields=True):
    strokes: Annotated[Listed, msgspec.Meta(max_length=MAX_STROKES)]
    pens: Pens = []


class SceneRequest(LinesRequest, kw_only=True):
    pins: list[int]


class AddRequest(msgspec.Struct, forbid_unknown_fields=True):
    word: str
    among: Listed
    temperature: float = TEMPERATURE


def guess(
    strokes: Listed, top: int, words: list[str] | None, large: bool
) -> list[sketch.Guess] | Callable[[], list[sketch.Guess]]:
    """Return the answer, or the job that gets it from the large model, in that model's workers."""
    if large:
        return partial(looking.guess, from_strokes(strokes), top, words)
    return sketch.guess(strokes, top, words=words)


def recognises(strokes: Listed, word: str, large: bool) -> bool | Callable[[], bool]:
    """It returns as `guess` does."""
    if not word.strip():
        raise sketch.InputError("say which `word` the drawing should be")
    if large:
        return partial(looking.recognises, from_strokes(strokes), word)
    return sketch.recognises(strokes, word)


def add(word: str, among: Listed, temperature: float) -> sketch.Ending:
    """Draw a whole new thing, where the picture has room for it."""
    word, strokes = sketch.finish([], word, temperature=temperature)
    return sketch.Ending(word, sketch.place(strokes, among, word, canvas=CANVAS))
