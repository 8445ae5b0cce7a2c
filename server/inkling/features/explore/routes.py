"""The page and its endpoints."""

from functools import partial

from flask import Blueprint, Response, render_template

from inkling.features.explore import jobs
from inkling.gallery import FOLDER
from inkling.http.api import as_json, run_on_drawing
from inkling.services import services

blueprint = Blueprint("explore", __name__, template_folder="templates")


@blueprint.get("/explore")
def page() -> str:
    return render_template("explore.html")


@blueprint.post("/api/lookalikes")
def lookalikes() -> Response:
    search = partial(jobs.lookalikes, services().settings.folder / FOLDER)
    return as_json(run_on_drawing(search, jobs.Search, play=False))
