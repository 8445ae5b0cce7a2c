"""The pages and their endpoints."""

import json
import math
import re
import secrets
from typing import Literal

import msgspec
from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    redirect,
    render_template,
    request,
    url_for,
)
from werkzeug import Response as AnyResponse

from inkling.http import visitors
from inkling.services import services

blueprint = Blueprint("mine", __name__, template_folder="templates")

PAGE = 36


class Change(msgspec.Struct):
    act: Literal["share", "unshare", "offer", "withdraw", "delete"]
    page: int = 1


@blueprint.get("/me")
def page() -> Response:
    """A page that is not there, as after deleting its last drawing, gives the nearest that is."""
    run, store, player = services().database.run, services().drawings, visitors.player()
    last = max(math.ceil(run(store.count, player) / PAGE), 1)
    number = min(max(request.args.get("page", 1, type=int), 1), last)
    found = run(store.of, player, (number - 1) * PAGE, PAGE)
    shown = {"drawings": found, "page": number, "more": number < last, "room": _room()}
    return _private(Response(render_template("mine.html", **shown)))


@blueprint.get("/me/drawings.ndjson")
def export() -> Response:
    found = services().database.run(services().drawings.of, visitors.player(), 0, None)
    records = (
        {"word": x.word, "recognized": x.won, "drawing": x.strokes}
        | ({"pens": x.pens} if x.pens else {})
        for x in found
    )
    lines = "".join(f"{json.dumps(each)}\n" for each in records)
    return _private(Response(lines, mimetype="application/x-ndjson"))


@blueprint.post("/me/drawings/<token:drawing>")
def change(drawing: str) -> AnyResponse:
    asked = msgspec.convert(request.form.to_dict(), Change, strict=False)
    run, store, player = services().database.run, services().drawings, visitors.player()
    deleted = None
    if asked.act in ("share", "unshare"):
        run(store.share, player, drawing, asked.act == "share")
    elif asked.act in ("offer", "withdraw"):
        run(store.offer, player, drawing, asked.act == "offer")
    else:
        deleted = services().forgetting.drawing(player, drawing)
    back = url_for(".page", page=asked.page, room=_room(), deleted=deleted, _anchor=f"d{drawing}")
    return redirect(back, 303)


@blueprint.post("/me/forget")
def forget() -> AnyResponse:
    services().forgetting.everything(visitors.player())
    response, config = redirect(url_for(".page", forgotten=1), 303), current_app.config
    # Each tab's scripts see this change, and delete what the browser keeps.
    response.set_cookie(
        "forgotten",
        secrets.token_hex(4),
        max_age=config["PERMANENT_SESSION_LIFETIME"],
        secure=config["SESSION_COOKIE_SECURE"],
        samesite="Lax",
    )
    return response


@blueprint.get("/d/<token:link>")
def shared(link: str) -> Response:
    drawing = services().database.run(services().drawings.linked, link) or abort(404)
    return _private(Response(render_template("shared.html", drawing=drawing)))


def _room() -> str | None:
    """The room that the player came from."""
    code = request.args.get("room", "")
    known = "rooms" in current_app.blueprints and re.fullmatch("[A-Za-z0-9]{1,12}", code)
    return code if known else None


def _private(response: Response) -> Response:
    response.cache_control.no_store = True
    response.headers["X-Robots-Tag"] = "noindex"
    return response
