"""The pages and their endpoints."""

import io

import segno
from flask import Blueprint, Response, redirect, render_template, request, url_for
from werkzeug import Response as AnyResponse

from inkling.game import names, packs
from inkling.game.modes import MODES
from inkling.game.room import HEAD_START, MOST_ROUNDS
from inkling.http import visitors

blueprint = Blueprint("rooms", __name__, template_folder="templates")


@blueprint.get("/r")
def page() -> str | AnyResponse:
    typed = request.args.get("code")
    if code := names.typed_code(typed or "")[: 2 * names.CODE_LENGTH]:
        return redirect(url_for(".room", code=code))
    visitors.player()
    return render_template("rooms.html", typed=typed)


@blueprint.get("/rooms")
def with_a_list() -> AnyResponse:
    """A browser carries the list, which is in the address's fragment, through a redirect."""
    return redirect(url_for(".page"))


@blueprint.get("/r/<string(maxlength=20):code>")
def room(code: str) -> str:
    """The same for any code, so that only the socket, which counts misses, says which exist."""
    visitors.player()
    return render_template(
        "room.html",
        code=names.typed_code(code),
        join_url=visitors.public_url(url_for(".page")),
        only_local=visitors.only_local(),
        modes=MODES,
        packs=packs.WISHED_FOR,
        head_start=HEAD_START,
        most_rounds=MOST_ROUNDS,
        longest_name=names.LONGEST,
    )


@blueprint.get("/r/<string(maxlength=20):code>/<string(maxlength=32):key>.svg")
def qr_code(code: str, key: str) -> Response:
    picture = io.BytesIO()
    link = visitors.public_url(url_for(".room", code=code, key=key))
    segno.make_qr(link).save(picture, "svg", light="#fff", dark="#221d3d", omitsize=True, border=3)
    return Response(picture.getvalue(), mimetype="image/svg+xml")
