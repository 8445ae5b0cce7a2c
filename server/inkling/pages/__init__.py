"""One blueprint a page, with its JSON endpoints."""

from flask import Flask

from inkling.pages import draw, errors, phrases, play, studio


def register(app: Flask) -> None:
    for page in (play, draw, studio, errors):
        app.register_blueprint(page.blueprint)
    app.add_template_global(phrases.phrases)
