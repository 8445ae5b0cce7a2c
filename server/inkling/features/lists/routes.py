"""The page and its endpoints."""

from functools import partial
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, redirect, render_template, session, url_for
from werkzeug import Response as AnyResponse

from inkling.features.lists import download, jobs
from inkling.features.lists.views import LargeModel
from inkling.game import packs
from inkling.http import operator
from inkling.http.api import as_json, run_as_asked
from inkling.http.languages import locale
from inkling.refusals import refusal
from inkling.services import services
from inkling_models.sketch import large

blueprint = Blueprint("lists", __name__, template_folder="templates")
_download = download.Download()


@blueprint.get("/lists")
def page() -> str:
    return render_template("lists.html")


@blueprint.post("/api/lists")
def read() -> Response:
    taught = services().taught.recogniser_for(session.get("player")).taught
    job = partial(jobs.read, taught, large.installed(), locale().code)
    return as_json(run_as_asked(job, jobs.Typed, play=True))


@blueprint.get("/operator/<token:key>")
def admit(key: str) -> AnyResponse:
    if not operator.admit(key):
        abort(404)
    return redirect(url_for(".page"))


@blueprint.post("/api/large-model")
def fetch() -> Response:
    if not operator.is_here():
        abort(403, "only the server's operator may download the large model")
    _download.start()
    return progress()


@blueprint.get("/api/large-model")
def progress() -> Response:
    # An error may name the server's folders.
    error = _download.error if operator.is_here() and not large.installed() else None
    why = refusal(error, locale()) if error else None
    stage = _download.stage or ("installed" if large.installed() else "missing")
    return as_json(LargeModel(stage, _download.fetched, download.BYTES, why))


@blueprint.app_template_global()
def may_download() -> bool:
    return operator.is_here() and not large.installed()


@blueprint.app_template_global()
def lacks_model(pack: str) -> bool:
    return pack in packs.WISHED_FOR and not large.installed()


@blueprint.app_template_global()
def pack_link(pack: str, name: str, words: str) -> str:
    """Without the large model, a pack that needs it opens where the page says how to get it."""
    page = url_for("lists.page" if lacks_model(pack) else "play.listed")
    return f"{page}#{urlencode({'name': name, 'words': words})}"


@blueprint.app_template_global()
def ready_made_lists() -> dict[str, str]:
    """Return each pack as the visitor would have typed it."""
    listed = {**packs.WISHED_FOR, **{str(name): words for name, words in packs.THEMES.items()}}
    return {name: "\n".join(sorted(map(_line, words))) for name, words in listed.items()}


def _line(word: str) -> str:
    label = locale().label(word)
    return word if label == word else f"{label} = {word}"
