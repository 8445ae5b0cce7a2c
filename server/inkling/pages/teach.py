"""Teach Inkling a word of your own."""

from typing import Any

import msgspec
from flask import Blueprint, Response, render_template, request

from inkling import limits
from inkling.pages import visitors
from inkling.services import services
from inkling_models.sketch import teaching

blueprint = Blueprint("teach", __name__)

SUGGESTED = 10
LESSONS = limits.Limit("1000/hour")  # From one address, which may be a whole school's.


class Forgetting(msgspec.Struct):
    word: str


@blueprint.get("/teach")
def page() -> str:
    lessons = services().database.run(services().lessons.of, visitors.player())
    return render_template("teach.html", lessons=lessons, suggested=SUGGESTED, limits=teaching)


@blueprint.get("/api/taught")
def export() -> Response:
    lessons = services().database.run(services().lessons.of, visitors.player())
    content = teaching.encode({each.word: each.drawings for each in lessons})
    return Response(content, mimetype="application/json")


@blueprint.post("/api/taught")
def teach() -> dict[str, Any]:
    LESSONS.spend(limits.subscriber(request.remote_addr))
    lessons = teaching.decode(request.get_data())
    services().tutor.teach(visitors.player(), lessons)
    return {"words": list(lessons)}


@blueprint.post("/api/taught/forget")
def forget() -> dict[str, Any]:
    word = msgspec.json.decode(request.get_data(), type=Forgetting).word
    if word.isprintable():  # No other can have been taught.
        services().database.run(services().lessons.forget, visitors.player(), word)
    return {}
