"""The page and its endpoints."""

import msgspec
from flask import Blueprint, Response, render_template, request

from inkling.http import limits, visitors
from inkling.http.api import as_json
from inkling.services import services
from inkling.views import Done, Words
from inkling_models.sketch import teaching

blueprint = Blueprint("teach", __name__, template_folder="templates")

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
    return as_json(content)


@blueprint.post("/api/taught")
def teach() -> Response:
    LESSONS.spend(limits.subscriber(request.remote_addr))
    lessons = teaching.decode(request.get_data())
    services().taught.teach(visitors.player(), lessons)
    return as_json(Words(list(lessons)))


@blueprint.post("/api/taught/forget")
def forget() -> Response:
    word = msgspec.json.decode(request.get_data(), type=Forgetting).word
    if word.isprintable():  # No other can have been taught.
        services().database.run(services().lessons.forget, visitors.player(), word)
    return as_json(Done())
