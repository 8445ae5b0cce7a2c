"""The page and its endpoints."""

from flask import Blueprint, Response, render_template

from inkling.features.draw.jobs import GuessRequest
from inkling.features.draw.views import Guesses
from inkling.http.api import as_json, run_on_drawing
from inkling.views import Words, guesses
from inkling_models import sketch

blueprint = Blueprint("draw", __name__, template_folder="templates")


@blueprint.get("/draw")
def page() -> str:
    return render_template("draw.html")


@blueprint.post("/api/guess")
def guess() -> Response:
    return as_json(Guesses(guesses(run_on_drawing(sketch.guess, GuessRequest))))


@blueprint.get("/api/words")
def words() -> Response:
    return as_json(Words(list(sketch.words())))
