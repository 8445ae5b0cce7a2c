"""One blueprint a page, with its JSON endpoints."""

from flask import Flask

from inkling.pages import balance, draw, errors, palette, phrases, play, studio
from inkling_models import images


def register(app: Flask) -> None:
    for page in (play, draw, studio, palette, balance, errors):
        app.register_blueprint(page.blueprint)
    app.jinja_env.globals.update(
        phrases=phrases.phrases,
        picture_bytes=images.MAX_BYTES,
        picture_suffixes=",".join(sorted(images.SUFFIXES)),
    )
