"""The page and its endpoints."""

from flask import Blueprint, Response, render_template

from inkling.features.palms import jobs
from inkling.http.api import as_json, run_as_asked
from inkling.http.uploads import Plain, run_on_upload
from inkling_models import palm
from inkling_models.palm.identities import LATENT

blueprint = Blueprint("palms", __name__, template_folder="templates")


@blueprint.get("/palms")
def page() -> str:
    return render_template("palms.html", templates=palm.TEMPLATES, latent=LATENT)


@blueprint.post("/api/palms")
def render() -> Response:
    body = run_as_asked(jobs.render, jobs.Rendering)
    return as_json(body)


@blueprint.post("/api/palms/energy")
def examine() -> Response:
    body = run_on_upload(jobs.examine, Plain)
    return as_json(body)
