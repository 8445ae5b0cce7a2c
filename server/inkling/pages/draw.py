"""Free drawing, and guesses over HTTP."""

from typing import Any

import msgspec
from flask import Blueprint, render_template, request

from inkling.services import services
from inkling_models import sketch

blueprint = Blueprint("draw", __name__)


class GuessRequest(msgspec.Struct, forbid_unknown_fields=True):
    strokes: list[list[list[float]]]
    top: int = 5
    words: list[str] | None = None


@blueprint.get("/draw")
def page() -> str:
    return render_template("draw.html")


@blueprint.post("/api/guess")
def guess() -> dict[str, Any]:
    asked = msgspec.json.decode(request.get_data(), type=GuessRequest)
    guesses = services().jobs.run(lambda: sketch.guess(asked.strokes, asked.top, words=asked.words))
    return {"guesses": [each._asdict() for each in guesses]}


@blueprint.get("/api/words")
def words() -> dict[str, Any]:
    return {"words": sketch.words()}
