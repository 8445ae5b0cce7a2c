"""The page and its endpoints."""

import time
from functools import partial

from flask import Blueprint, Response, render_template, request

from inkling.features.teach import jobs
from inkling.features.teach.views import Lessons, WordStatus
from inkling.http import bodies, languages, limits, visitors
from inkling.http.api import as_json, run_as_asked
from inkling.services import services
from inkling.views import Done
from inkling_models.sketch import teaching
from inkling_models.sketch.ink import Listed
from inkling_models.sketch.vocabulary import plain

blueprint = Blueprint("teach", __name__, template_folder="templates")

SUGGESTED = 10
LESSONS = limits.Limit("1000/hour")  # From one address, which may be a whole school's.


@blueprint.get("/teach")
def page() -> str:
    lessons = services().database.run(services().lessons.of, visitors.player())
    return render_template("teach.html", lessons=lessons, suggested=SUGGESTED, limits=teaching)


@blueprint.get("/api/taught")
def export() -> Response:
    return as_json(teaching.encode(_drawings(visitors.player())))


@blueprint.get("/api/taught/status")
def status() -> Response:
    """Say what teaching a word would do, before any is drawn."""
    word, taught = request.args.get("word", ""), _drawings(visitors.player())
    count = sum(len(taught[each]) for each in taught if plain(each) == plain(word))
    return as_json(WordStatus(jobs.is_known(word, languages.locale().code) and not count, count))


@blueprint.post("/api/taught")
def teach() -> Response:
    since = time.time()
    LESSONS.spend(limits.subscriber(request.remote_addr))
    player = visitors.player()
    with bodies.received() as body:
        taught = _drawings(player)
        while True:
            # Not dropped if the player leaves the page, since the words are theirs to keep.
            job = partial(jobs.learn_file, body, taught, languages.locale().code)
            outcome = services().pool.bulk.submit(job, visitors.client(), "teach").result()
            before, taught = _of(outcome, taught), _drawings(player)
            if _of(outcome, taught) == before:  # Or else another tab added to them meanwhile.
                break
    services().taught.keep(player, outcome.learned, since)
    return as_json(Lessons(outcome.words, outcome.known))


@blueprint.post("/api/taught/forget")
def forget() -> Response:
    word = run_as_asked(jobs.Forgetting, jobs.Forgetting, play=True).word
    if word.isprintable():  # No other can have been taught.
        services().forgetting.word(visitors.player(), word)
    return as_json(Done())


def _drawings(player: str) -> dict[str, list[Listed]]:
    lessons = services().database.run(services().lessons.of, player)
    return {each.word: each.drawings for each in lessons}


def _of(outcome: jobs.Outcome, taught: dict[str, list[Listed]]) -> dict[str, list[Listed]]:
    named = set(map(plain, outcome.words))
    return {word: drawings for word, drawings in taught.items() if plain(word) in named}
