"""The endpoint."""

from flask import Blueprint, Response

from inkling.features.tracing import jobs
from inkling.http.api import as_json
from inkling.http.uploads import Plain, run_on_upload

blueprint = Blueprint("tracing", __name__, template_folder="templates")


@blueprint.post("/api/trace")
def trace() -> Response:
    return as_json(run_on_upload(jobs.trace, Plain))
