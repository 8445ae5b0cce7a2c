"""The page and its endpoint."""

from functools import partial

from flask import Blueprint, Response, render_template, session

from inkling.features.lists import jobs
from inkling.game import packs
from inkling.http.api import as_json, run_as_asked
from inkling.http.languages import locale
from inkling.services import services
from inkling_models.sketch import large

blueprint = Blueprint("lists", __name__, template_folder="templates")


@blueprint.get("/lists")
def page() -> str:
    return render_template("lists.html")


@blueprint.post("/api/lists")
def read() -> Response:
    taught = services().taught.recogniser_for(session.get("player")).taught
    job = partial(jobs.read, taught, large.installed(), locale().code)
    return as_json(run_as_asked(job, jobs.Typed, play=True))


@blueprint.app_template_global()
def ready_made_lists() -> dict[str, str]:
    """Return each pack as the visitor would have typed it."""
    listed = {**packs.WISHED_FOR, **{str(name): words for name, words in packs.THEMES.items()}}
    return {name: "\n".join(sorted(map(_line, words))) for name, words in listed.items()}


def _line(word: str) -> str:
    label = locale().label(word)
    return word if label == word else f"{label} = {word}"
