"""The page and its endpoints."""

import msgspec
from flask import Blueprint, Response, render_template

from inkling.defaults import default
from inkling.features.draw.views import Guesses
from inkling.http.api import as_json, run_as_asked
from inkling.views import Words, guesses
from inkling_models import sketch
from inkling_models.sketch.ink import Listed

blueprint = Blueprint("draw", __name__, template_folder="templates")


class GuessRequest(msgspec.Struct, forbid_unknown_fields=True):
    strokes: Listed
    top: int = default(sketch.guess, "top")
    words: list[str] | None = None


@blueprint.get("/draw")
def page() -> str:
    return render_template("draw.html")


@blueprint.post("/api/guess")
def guess() -> Response:
    return as_json(Guesses(guesses(run_as_asked(sketch.guess, GuessRequest))))


@blueprint.get("/api/words")
def words() -> Response:
    return as_json(Words(list(sketch.words())))
