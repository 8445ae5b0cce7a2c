"""The pages and their endpoints."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, render_template

from inkling.defaults import default
from inkling.features.studio.views import Drawn, Morph
from inkling.http.api import as_json, run_as_asked
from inkling_models import sketch
from inkling_models.sketch.artist import TEMPERATURE
from inkling_models.sketch.ink import Listed

blueprint = Blueprint("studio", __name__, template_folder="templates")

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
    steps: Annotated[int, msgspec.Meta(le=MAX_MORPH_STEPS)] = default(sketch.morph, "steps")
    words: tuple[str | None, str | None] = (None, None)


@blueprint.get("/finish")
def together() -> str:
    return render_template("finish.html", temperature=TEMPERATURE)


@blueprint.get("/studio")
def page() -> str:
    return render_template("studio.html", temperature=TEMPERATURE)


@blueprint.post("/api/finish")
def finish() -> Response:
    return as_json(Drawn(*run_as_asked(sketch.finish, FinishRequest)))


@blueprint.post("/api/redraw")
def redraw() -> Response:
    return as_json(Drawn(*run_as_asked(sketch.redraw, RedrawRequest)))


@blueprint.post("/api/morph")
def morph() -> Response:
    return as_json(Morph([Drawn(*each) for each in run_as_asked(sketch.morph, MorphRequest)]))
