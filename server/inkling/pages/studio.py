"""The pages on which the AI draws, and its drawings over HTTP."""

from typing import Annotated, Any

import msgspec
from flask import Blueprint, render_template

from inkling.pages.api import run_as_asked
from inkling_models import sketch
from inkling_models.sketch.artist import TEMPERATURE
from inkling_models.sketch.ink import Listed

blueprint = Blueprint("studio", __name__)

MAX_MORPH_STEPS = 24  # Below the library's limit, since others wait for the same worker.


class Sampling(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    seed: int | None = None
    temperature: float = TEMPERATURE


class FinishRequest(Sampling):
    strokes: Listed
    word: str | None = None
    canvas: tuple[float, float] | None = None


class RedrawRequest(Sampling):
    strokes: Listed
    word: str | None = None
    correct: bool = False


class MorphRequest(Sampling):
    first: Listed
    last: Listed
    steps: Annotated[int, msgspec.Meta(le=MAX_MORPH_STEPS)] = 9
    words: tuple[str | None, str | None] = (None, None)


@blueprint.get("/finish")
def together() -> str:
    return render_template("finish.html", temperature=TEMPERATURE)


@blueprint.get("/studio")
def page() -> str:
    return render_template("studio.html", temperature=TEMPERATURE)


@blueprint.post("/api/finish")
def finish() -> dict[str, Any]:
    return run_as_asked(sketch.finish, FinishRequest)._asdict()


@blueprint.post("/api/redraw")
def redraw() -> dict[str, Any]:
    return run_as_asked(sketch.redraw, RedrawRequest)._asdict()


@blueprint.post("/api/morph")
def morph() -> dict[str, Any]:
    return {"drawings": [each._asdict() for each in run_as_asked(sketch.morph, MorphRequest)]}
