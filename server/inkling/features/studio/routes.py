"""The pages and their endpoints."""

from flask import Blueprint, Response, render_template

from inkling.features.studio import jobs
from inkling.features.studio.jobs import FinishRequest, MorphRequest, RedrawRequest
from inkling.features.studio.views import Drawn, Morph, Wished
from inkling.http.api import as_json, run_as_asked, run_on_drawing
from inkling_models import sketch
from inkling_models.sketch.artist import TEMPERATURE

blueprint = Blueprint("studio", __name__, template_folder="templates")


@blueprint.get("/finish")
def together() -> str:
    return render_template("finish.html", temperature=TEMPERATURE)


@blueprint.get("/studio")
def page() -> str:
    return render_template("studio.html", temperature=TEMPERATURE)


@blueprint.post("/api/finish")
def finish() -> Response:
    return as_json(Drawn(*run_on_drawing(sketch.finish, FinishRequest)))


@blueprint.post("/api/wish")
def wish() -> Response:
    return as_json(Wished(*run_as_asked(jobs.wish, jobs.WishRequest, play=True)))


@blueprint.post("/api/redraw")
def redraw() -> Response:
    return as_json(Drawn(*run_on_drawing(sketch.redraw, RedrawRequest)))


@blueprint.post("/api/morph")
def morph() -> Response:
    steps = run_as_asked(sketch.morph, MorphRequest, play=True)
    return as_json(Morph([Drawn(*each) for each in steps]))
