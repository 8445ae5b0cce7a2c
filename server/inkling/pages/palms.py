"""Synthetic palmprints, stage by stage."""

from typing import Annotated, Literal

from flask import Blueprint, Response, render_template
from msgspec import Meta, Struct

from inkling.jobs import Named
from inkling.pages.api import run_as_asked
from inkling.pages.uploads import Plain, run_on_upload

blueprint = Blueprint("palms", __name__)

Place = Annotated[float, Meta(ge=-1, le=2)]
Line = Annotated[list[tuple[Place, Place]], Meta(min_length=2, max_length=5000)]


class Rendering(Struct, forbid_unknown_fields=True):
    identity: int
    look: list[float]
    template: Literal["normal", "bridge", "fork", "cross", "sydney"] = "normal"
    lines: Annotated[list[Line], Meta(max_length=100)] | None = None


@blueprint.get("/palms")
def page() -> str:
    return render_template("palms.html")


@blueprint.post("/api/palms")
def render() -> Response:
    body = run_as_asked(Named("inkling.palm_jobs:render"), Rendering)
    return Response(body, mimetype="application/json")


@blueprint.post("/api/palms/energy")
def examine() -> Response:
    body = run_on_upload(Named("inkling.palm_jobs:examine"), Plain)
    return Response(body, mimetype="application/json")
