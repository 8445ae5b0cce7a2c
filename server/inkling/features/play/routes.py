"""The pages and their endpoints."""

from flask import Blueprint, abort, render_template

from inkling.game.rules import HINT_COST, Mode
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
def challenge(game: str) -> str:
    played = services().database.run(services().games.load, game)
    if played is None or not played.over:
        abort(404)
    own = played.player == visitors.player()
    return _page(played.mode, game, rival=None if own else played.score)


def _page(mode: Mode, words: str | None = None, rival: int | None = None) -> str:
    visitors.player()
    template = "reverse.html" if mode is Mode.REVERSE else "play.html"
    return render_template(template, mode=mode, words=words, rival=rival, hint_cost=HINT_COST)
