"""The pages and their endpoints."""

from typing import get_args

from flask import Blueprint, Response, render_template
from msgspec import Struct

from inkling.defaults import default
from inkling.features.palette import jobs
from inkling.http.api import as_json, run_as_asked
from inkling.http.uploads import run_on_upload
from inkling_models import palette
from inkling_models.palette.formats import WRITERS
from inkling_models.palette.swatches import FEWEST, MOST
from inkling_models.sketch.artist import TEMPERATURE

blueprint = Blueprint("palette", __name__, template_folder="templates")

METHOD: palette.Method = default(palette.extract, "method")


class Extracting(Struct, forbid_unknown_fields=True):
    method: palette.Method = METHOD
    alpha: jobs.Unit = palette.ALPHA


class Borrowing(Struct):
    blobs: str


class Recolouring(Borrowing):
    edited: str


@blueprint.get("/palette")
def page() -> str:
    return render_template(
        "palette.html",
        alpha=palette.ALPHA,
        methods=get_args(palette.Method),
        method=METHOD,
        kinds=WRITERS,
        fewest=FEWEST,
        most=MOST,
        swatches=palette.SWATCHES,
    )


@blueprint.get("/paint")
def paint() -> str:
    return render_template("finish.html", temperature=TEMPERATURE, painting=True)


@blueprint.post("/api/palette")
def extract() -> Response:
    return as_json(run_on_upload(jobs.extract, Extracting))


@blueprint.post("/api/palette/borrow")
def borrow() -> Response:
    return as_json(run_on_upload(jobs.borrow, Borrowing))


@blueprint.post("/api/palette/edit")
def edit() -> Response:
    return as_json(run_as_asked(jobs.edit, jobs.Edit))


@blueprint.post("/api/palette/export")
def export() -> Response:
    return Response(run_as_asked(jobs.export, jobs.Export), mimetype="application/octet-stream")


@blueprint.post("/api/palette/recolour")
def recolour() -> Response:
    content, kind = run_on_upload(jobs.recolour, Recolouring)
    return Response(content, mimetype=f"image/{kind}")
