"""Registers the features that are switched on, and makes the menu of them."""

from importlib import import_module

from flask import Flask
from werkzeug.routing import BaseConverter

from inkling.feature import GROUPS, Link
from inkling.features import FEATURES
from inkling.http import errors, operations, visitors
from inkling.settings import Settings
from inkling_models import images
from inkling_models.sketch import svg


class Token(BaseConverter):
    """One of our own ids. Nothing else need reach the database, which refuses some characters."""

    regex = r"[A-Za-z0-9_-]{1,64}"


def register(app: Flask, settings: Settings) -> None:
    app.url_map.converters["token"] = Token
    app.register_blueprint(errors.blueprint)
    app.register_blueprint(operations.blueprint)
    # The routes of one that is off are not even imported, which saves the memory of its libraries.
    names = [name for name in FEATURES if name not in settings.pages_off]
    for name in names:
        app.register_blueprint(import_module(f"inkling.features.{name}.routes").blueprint)
    app.jinja_env.filters["path_data"] = svg.centred_path
    app.jinja_env.filters["layers"] = svg.layers
    app.jinja_env.globals.update(
        features=names,
        menu=_menu([link for name in names for link in FEATURES[name].links]),
        public_url=visitors.public_url,
        only_local=visitors.only_local,
        picture_bytes=settings.upload_bytes,
        picture_suffixes=",".join(sorted(images.SUFFIXES)),
    )


def _menu(links: list[Link]) -> dict[str, list[Link]]:
    groups = {group: sorted(x for x in links if x.group == group) for group in GROUPS}
    return {group: listed for group, listed in groups.items() if listed}
