"""Free drawing, and guesses over HTTP."""

from typing import Any

import msgspec
from flask import Blueprint, render_template

from inkling.pages.api import run_as_asked
from inkling_models import sketch
from inkling_models.sketch.ink import Listed

blueprint = Blueprint("draw", __name__)


class GuessRequest(msgspec.Struct, forbid_unknown_fields=True):
    strokes: Listed
    top: int = 5
    words: list[str] | None = None


@blueprint.get("/draw")
def page() -> str:
    return render_template("draw.html")


@blueprint.post("/api/guess")
def guess() -> dict[str, Any]:
    return {"guesses": [each._asdict() for each in run_as_asked(sketch.guess, GuessRequest)]}


@blueprint.get("/api/words")
def words() -> dict[str, Any]:
    return {"words": sketch.words()}
