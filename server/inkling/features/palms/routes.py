"""The page and its endpoints."""

from typing import Annotated

from flask import Blueprint, Response, render_template
from msgspec import Meta, Struct

from inkling.features.palms import jobs
from inkling.http.api import as_json, run_as_asked
from inkling.http.uploads import Plain, run_on_upload
from inkling_models import palm
from inkling_models.palm.identities import LATENT

blueprint = Blueprint("palms", __name__, template_folder="templates")

Place = Annotated[float, Meta(ge=-1, le=2)]
Line = Annotated[list[tuple[Place, Place]], Meta(min_length=2, max_length=5000)]


class Rendering(Struct, forbid_unknown_fields=True):
    identity: int
    look: list[float]
    template: palm.Template = palm.TEMPLATES[0]
    lines: Annotated[list[Line], Meta(max_length=100)] | None = None


@blueprint.get("/palms")
def page() -> str:
    return render_template("palms.html", templates=palm.TEMPLATES, latent=LATENT)


@blueprint.post("/api/palms")
def render() -> Response:
    body = run_as_asked(jobs.render, Rendering)
    return as_json(body)


@blueprint.post("/api/palms/energy")
def examine() -> Response:
    body = run_on_upload(jobs.examine, Plain)
    return as_json(body)
