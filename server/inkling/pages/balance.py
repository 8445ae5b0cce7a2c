"""Fix a photo's white balance."""

from typing import Annotated

from flask import Blueprint, Response, render_template
from msgspec import Meta, Struct

from inkling import balance_jobs
from inkling.pages.api import run_as_asked
from inkling.pages.uploads import Plain, run_on_upload

blueprint = Blueprint("balance", __name__)

Chroma = Annotated[float, Meta(ge=-6, le=6)]


class Fixing(Struct, forbid_unknown_fields=True):
    """The cast to take out. Without one, it is the photo's own."""

    u: Chroma | None = None
    v: Chroma | None = None

    def __post_init__(self) -> None:
        if (self.u is None) != (self.v is None):
            raise ValueError("give both u and v, or neither")


class Adjusting(Struct, forbid_unknown_fields=True):
    cast: tuple[float, float] = (0, 0)
    grey: tuple[int, int, int] | None = None
    strength: float = 1
    warmth: float = 0
    tint: float = 0


@blueprint.get("/balance")
def page() -> str:
    return render_template("balance.html")


@blueprint.post("/api/balance")
def fix() -> Response:
    content, kind = run_on_upload(balance_jobs.fix, Fixing)
    return Response(content, mimetype=f"image/{kind}")


@blueprint.post("/api/balance/examine")
def examine() -> Response:
    return Response(run_on_upload(balance_jobs.examine, Plain), mimetype="application/json")


@blueprint.post("/api/balance/adjust")
def adjust() -> Response:
    return Response(run_as_asked(balance_jobs.adjust, Adjusting), mimetype="application/json")
