"""The pages and their endpoints."""

import json
from typing import Literal

import msgspec
from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from werkzeug import Response as AnyResponse

from inkling.http import visitors
from inkling.services import services

blueprint = Blueprint("mine", __name__, template_folder="templates")

PAGE = 36


class Paging(msgspec.Struct):
    page: int = 1

    def __post_init__(self) -> None:
        self.page = min(max(self.page, 1), 10**6)


class Change(Paging, kw_only=True):
    act: Literal["share", "unshare", "offer", "withdraw", "delete"]


@blueprint.get("/me")
def page() -> Response:
    number = msgspec.convert(request.args.to_dict(), Paging, strict=False).page
    skip = (number - 1) * PAGE
    found = services().database.run(services().drawings.of, visitors.player(), skip, PAGE + 1)
    shown = {"drawings": found[:PAGE], "page": number, "more": len(found) > PAGE}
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
    if asked.act in ("share", "unshare"):
        run(store.share, player, drawing, asked.act == "share")
    elif asked.act in ("offer", "withdraw"):
        run(store.offer, player, drawing, asked.act == "offer")
    else:
        services().forgetting.drawing(player, drawing)
    return redirect(url_for(".page", page=asked.page, _anchor=f"d{drawing}"), 303)


@blueprint.post("/me/forget")
def forget() -> AnyResponse:
    services().forgetting.everything(visitors.player())
    return redirect(url_for(".page", forgotten=1), 303)


@blueprint.get("/d/<token:link>")
def shared(link: str) -> Response:
    drawing = services().database.run(services().drawings.linked, link) or abort(404)
    return _private(Response(render_template("shared.html", drawing=drawing)))


def _private(response: Response) -> Response:
    response.cache_control.no_store = True
    response.headers["X-Robots-Tag"] = "noindex"
    return response
