"""Drawings like yours."""

from functools import partial

import msgspec
from flask import Blueprint, render_template

from inkling import gallery_jobs
from inkling.pages.api import run_as_asked
from inkling.services import services
from inkling_models.sketch.ink import Listed

blueprint = Blueprint("explore", __name__)


class Search(msgspec.Struct, forbid_unknown_fields=True):
    strokes: Listed
    count: int = 12
    word: str | None = None


@blueprint.get("/explore")
def page() -> str:
    return render_template("explore.html")


@blueprint.post("/api/lookalikes")
def lookalikes() -> dict[str, object]:
    return run_as_asked(partial(gallery_jobs.lookalikes, services().settings.folder), Search)
