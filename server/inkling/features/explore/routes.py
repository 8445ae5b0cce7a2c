"""The page and its endpoints."""

from functools import partial

import msgspec
from flask import Blueprint, Response, render_template

from inkling.defaults import default
from inkling.features.explore import jobs
from inkling.http.api import as_json, run_as_asked
from inkling.services import services
from inkling_models import sketch
from inkling_models.sketch.ink import Listed

blueprint = Blueprint("explore", __name__, template_folder="templates")


class Search(msgspec.Struct, forbid_unknown_fields=True):
    strokes: Listed
    count: int = default(sketch.Gallery.nearest, "count")
    word: str | None = None


@blueprint.get("/explore")
def page() -> str:
    return render_template("explore.html")


@blueprint.post("/api/lookalikes")
def lookalikes() -> Response:
    return as_json(run_as_asked(partial(jobs.lookalikes, services().settings.folder), Search))
