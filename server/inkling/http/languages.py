"""The visitor's language: the one that they switched to, or else their browser's."""

from collections.abc import Callable

from flask import Flask, Response, g, request, session

from inkling.locales import ENGLISH, LOCALES, Locale
from inkling.services import services


def register(app: Flask) -> None:
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.install_gettext_callables(  # type: ignore[attr-defined]
        lambda line: locale().messages.gettext(line),
        lambda one, many, count: locale().messages.ngettext(one, many, count),
        newstyle=True,
    )
    app.jinja_env.globals.update(
        locale=locale,
        locales=LOCALES.values(),
        labels=lambda: _every_word(locale().label),
        phrases=lambda: _every_word(locale().phrase),
    )
    app.jinja_env.filters["label"] = lambda word: locale().label(word)

    @app.before_request
    def remember() -> None:
        if request.args.get("lang") in LOCALES:
            session["language"], session.permanent = request.args["lang"], True

    @app.after_request
    def vary(response: Response) -> Response:
        if response.mimetype == "text/html":
            response.vary.add("Accept-Language")
        return response


def locale() -> Locale:
    if "locale" not in g:
        offered = (code.lower().partition("-")[0] for code in request.accept_languages.values())
        wanted = [session.get("language", ""), *offered]
        g.locale = next((LOCALES[code] for code in wanted if code in LOCALES), ENGLISH)
    found: Locale = g.locale
    return found


def _every_word(say: Callable[[str], str]) -> dict[str, str]:
    return {word: say(word) for word in services().recogniser.words}
