"""What the endpoints take, which a worker reads."""

from typing import Annotated

import msgspec

from inkling.defaults import default
from inkling.game import answers, wishes
from inkling_models import sketch
from inkling_models.sketch.artist import TEMPERATURE
from inkling_models.sketch.ink import Listed

MAX_MORPH_STEPS = 24  # Below the library's limit, since others wait for the same worker.
MAX_BOXES = 1000


class Sampling(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    seed: int | None = None
    temperature: float = TEMPERATURE


class FinishRequest(Sampling):
    strokes: Listed
    word: str | None = None
    canvas: tuple[float, float] | None = None
    avoid: Annotated[
        list[tuple[float, float, float, float]], msgspec.Meta(max_length=MAX_BOXES)
    ] = []


class WishRequest(msgspec.Struct, forbid_unknown_fields=True):
    typed: Annotated[str, msgspec.Meta(max_length=answers.LONGEST)]


class RedrawRequest(Sampling):
    strokes: Listed
    word: str | None = None
    correct: bool = False


class MorphRequest(Sampling):
    first: Listed
    last: Listed
    steps: Annotated[int, msgspec.Meta(le=MAX_MORPH_STEPS)] = default(sketch.morph, "steps")
    words: tuple[str | None, str | None] = (None, None)


def wish(typed: str) -> wishes.Wish:
    return wishes.understand(typed, sketch.words())
