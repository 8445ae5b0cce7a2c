"""The page and its endpoints."""

from functools import partial

from flask import Blueprint, Response, render_template, request

from inkling.features.teach import jobs
from inkling.http import bodies, limits, visitors
from inkling.http.api import as_json, run_as_asked
from inkling.services import services
from inkling.views import Done, Words
from inkling_models.sketch import teaching

blueprint = Blueprint("teach", __name__, template_folder="templates")

SUGGESTED = 10
LESSONS = limits.Limit("1000/hour")  # From one address, which may be a whole school's.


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
    player = visitors.player()
    with bodies.received() as body:
        # Not dropped if the player leaves the page, since the words are theirs to keep.
        job = partial(jobs.learn_file, body)
        words, learned = services().pool.bulk.submit(job, visitors.client(), "teach").result()
    services().taught.keep(player, learned)
    return as_json(Words(words))


@blueprint.post("/api/taught/forget")
def forget() -> Response:
    word = run_as_asked(jobs.Forgetting, jobs.Forgetting, play=True).word
    if word.isprintable():  # No other can have been taught.
        services().database.run(services().lessons.forget, visitors.player(), word)
    return as_json(Done())
