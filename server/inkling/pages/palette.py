"""Steal a picture's palette, recolour with it, and paint with it."""

from typing import Annotated

from flask import Blueprint, Response, render_template
from msgspec import Meta, Struct

from inkling import palette_jobs
from inkling.pages.api import run_as_asked
from inkling.pages.uploads import run_on_upload
from inkling_models import palette
from inkling_models.palette.swatches import MOST
from inkling_models.sketch.artist import TEMPERATURE

blueprint = Blueprint("palette", __name__)

Unit = Annotated[float, Meta(ge=0, le=1)]


class Stealing(Struct, forbid_unknown_fields=True):
    method: palette.Method = "gradient"
    alpha: Unit = palette.ALPHA


class Borrowing(Struct):
    blobs: str


class Recolouring(Borrowing):
    edited: str


class Edit(Struct):
    blobs: list[list[float]]
    edited: list[list[float]]
    swatches: Annotated[list[tuple[Unit, Unit, Unit, Unit]], Meta(min_length=1, max_length=MOST)]


class Export(Edit):
    kind: str
    name: Annotated[str, Meta(max_length=200)] = "Inkling"


@blueprint.get("/palette")
def page() -> str:
    return render_template("palette.html", alpha=palette.ALPHA)


@blueprint.get("/paint")
def paint() -> str:
    return render_template("finish.html", temperature=TEMPERATURE, painting=True)


@blueprint.post("/api/palette")
def steal() -> Response:
    return Response(run_on_upload(palette_jobs.steal, Stealing), mimetype="application/json")


@blueprint.post("/api/palette/borrow")
def borrow() -> Response:
    return Response(run_on_upload(palette_jobs.borrow, Borrowing), mimetype="application/json")


@blueprint.post("/api/palette/edit")
def edit() -> Response:
    return Response(run_as_asked(palette_jobs.edit, Edit), mimetype="application/json")


@blueprint.post("/api/palette/export")
def export() -> Response:
    return Response(run_as_asked(palette_jobs.export, Export), mimetype="application/octet-stream")


@blueprint.post("/api/palette/recolour")
def recolour() -> Response:
    content, kind = run_on_upload(palette_jobs.recolour, Recolouring)
    return Response(content, mimetype=f"image/{kind}")
