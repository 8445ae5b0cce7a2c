"""The page and its endpoints."""

from typing import Annotated

from flask import Blueprint, Response, render_template
from msgspec import Meta, Struct

from inkling.features.balance import jobs
from inkling.http.api import as_json, run_as_asked
from inkling.http.uploads import Plain, run_on_upload
from inkling_models.balance.adjusting import AUTOMATIC, METHODS

blueprint = Blueprint("balance", __name__, template_folder="templates")

Chroma = Annotated[float, Meta(ge=-6, le=6)]


class Fixing(Struct, forbid_unknown_fields=True):
    """The cast to take out. Without one, it is the photo's own."""

    u: Chroma | None = None
    v: Chroma | None = None

    def __post_init__(self) -> None:
        if (self.u is None) != (self.v is None):
            raise ValueError("give both u and v, or neither")


@blueprint.get("/balance")
def page() -> str:
    return render_template("balance.html", methods=METHODS, automatic=AUTOMATIC)


@blueprint.post("/api/balance")
def fix() -> Response:
    content, kind = run_on_upload(jobs.fix, Fixing)
    return Response(content, mimetype=f"image/{kind}")


@blueprint.post("/api/balance/examine")
def examine() -> Response:
    return as_json(run_on_upload(jobs.examine, Plain))


@blueprint.post("/api/balance/adjust")
def adjust() -> Response:
    return as_json(run_as_asked(jobs.adjust, jobs.Adjusting))
