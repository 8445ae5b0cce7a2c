"""The page and its endpoints."""

from flask import Blueprint, Response, render_template, request

from inkling.features.draw import jobs, things
from inkling.features.draw.views import Guesses, Recognised, Things
from inkling.features.studio.views import Drawn
from inkling.http import visitors
from inkling.http.api import as_json, run_as_asked, run_on_drawing, run_with_large_model
from inkling.http.languages import locale
from inkling.services import services
from inkling.views import Words, guesses, names
from inkling_models import sketch

blueprint = Blueprint("draw", __name__, template_folder="templates")


@blueprint.get("/draw")
def page() -> str:
    return render_template("draw.html")


@blueprint.post("/api/guess")
def guess() -> Response:
    answer = run_on_drawing(jobs.guess, jobs.GuessRequest)
    if not callable(answer):
        return as_json(Guesses(guesses(answer)))
    ranked = run_with_large_model(answer)
    return as_json(Guesses(guesses(ranked), names((each.word for each in ranked), locale())))


@blueprint.post("/api/recognises")
def recognises() -> Response:
    answer = run_on_drawing(jobs.recognises, jobs.RecognisesRequest)
    return as_json(Recognised(bool(run_with_large_model(answer) if callable(answer) else answer)))


@blueprint.get("/api/words")
def words() -> Response:
    return as_json(Words(list(sketch.words())))


@blueprint.post("/api/lines")
def lines() -> Response:
    return as_json(run_as_asked(things.lines, jobs.LinesRequest, play=True))


@blueprint.post("/api/scene")
def scene() -> Response:
    found = run_as_asked(things.find, jobs.SceneRequest, play=True)
    if "taught" in request.args:  # The workers do not know a player's own words.
        found = things.named(found, services().taught.recogniser_for(visitors.player()))
    return as_json(Things([thing for thing, _ in found]))


@blueprint.post("/api/scene/add")
def add() -> Response:
    return as_json(Drawn(*run_as_asked(jobs.add, jobs.AddRequest, play=True)))
