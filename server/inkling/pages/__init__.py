"""One blueprint a page, with its JSON endpoints."""

from flask import Flask

from inkling.pages import draw, errors, palette, phrases, play, studio


def register(app: Flask) -> None:
    for page in (play, draw, studio, palette, errors):
        app.register_blueprint(page.blueprint)
    app.add_template_global(phrases.phrases)
