"""One blueprint a page, with its JSON endpoints."""

from importlib import import_module

from flask import Flask
from werkzeug.routing import BaseConverter

from inkling.pages import visitors
from inkling.settings import SIDE_PAGES, Settings
from inkling_models import images

ALWAYS = ("play", "draw", "rooms", "mine", "operations", "errors")


class Token(BaseConverter):
    """One of our own ids. Nothing else need reach the database, which refuses some characters."""

    regex = r"[A-Za-z0-9_-]{1,64}"


def register(app: Flask, settings: Settings) -> None:
    app.url_map.converters["token"] = Token
    # A page that is switched off is not even imported, which saves the memory of its libraries.
    for page in (*ALWAYS, *(each for each in SIDE_PAGES if each not in settings.pages_off)):
        app.register_blueprint(import_module(f"inkling.pages.{page}").blueprint)
    app.jinja_env.globals.update(
        pages=app.blueprints,
        public_url=visitors.public_url,
        picture_bytes=settings.upload_bytes,
        picture_suffixes=",".join(sorted(images.SUFFIXES)),
    )
