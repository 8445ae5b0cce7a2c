"""The game, in each of its modes."""

import secrets

from flask import Blueprint, render_template, session

from inkling.game.rules import HINT_COST, Mode

blueprint = Blueprint("play", __name__)


@blueprint.get("/")
def classic() -> str:
    return _page(Mode.CLASSIC)


@blueprint.get("/streak")
def streak() -> str:
    return _page(Mode.STREAK)


@blueprint.get("/reverse")
def reverse() -> str:
    return _page(Mode.REVERSE, "reverse.html")


def _page(mode: Mode, template: str = "play.html") -> str:
    # The cookie holds only this random id, which ties a browser to its games and best scores.
    session.setdefault("player", secrets.token_urlsafe(16))
    session.permanent = True
    return render_template(template, mode=mode, hint_cost=HINT_COST)
