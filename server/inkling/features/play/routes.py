"""The pages and their endpoints."""

import re

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from inkling.game.rules import HINT_COST, Game, Mode
from inkling.http import visitors
from inkling.services import services

blueprint = Blueprint("play", __name__, template_folder="templates")


@blueprint.get("/")
def classic() -> str:
    return _page(Mode.CLASSIC)


@blueprint.get("/streak")
def streak() -> str:
    return _page(Mode.STREAK)


@blueprint.get("/reverse")
def reverse() -> str:
    return _page(Mode.REVERSE)


@blueprint.get("/daily")
def daily() -> str:
    return _page(Mode.CLASSIC, "daily")


@blueprint.get("/taught")
def taught() -> str:
    return _page(Mode.CLASSIC, "taught")


@blueprint.get("/words")
def listed() -> str:
    return _page(Mode.CLASSIC, "list")


@blueprint.get("/challenge/<token:game>")
def challenge(game: str) -> ResponseReturnValue:
    played, player = _load(game), visitors.player()
    if played and played.over:
        return _page(played.mode, game, rival=None if played.player == player else played.score)
    own = _load(request.args.get("own", ""))
    if own and own.player == player:
        return _page(own.mode, own.id)
    return render_template("withdrawn.html"), 404


def _load(game: str) -> Game | None:
    is_an_id = re.fullmatch("[A-Za-z0-9_-]{1,64}", game)
    return services().database.run(services().games.load, game) if is_an_id else None


def _page(mode: Mode, words: str | None = None, rival: int | None = None) -> str:
    visitors.player()
    template = "reverse.html" if mode is Mode.REVERSE else "play.html"
    return render_template(template, mode=mode, words=words, rival=rival, hint_cost=HINT_COST)
