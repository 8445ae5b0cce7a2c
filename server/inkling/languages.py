"""The visitor's language: the one that they switched to, or else their browser's."""

from collections.abc import Callable

from flask import Flask, Response, request, session
from flask_babel import Babel, gettext

from inkling.game import words
from inkling.game.words import LANGUAGES, Language
from inkling.services import services


def speak(app: Flask) -> None:
    Babel(app, locale_selector=language)
    app.jinja_env.globals.update(language=language, labels=labels, phrases=phrases)
    app.jinja_env.filters["label"] = lambda word: words.label(word, language())

    @app.before_request
    def remember() -> None:
        if request.args.get("lang") in LANGUAGES:
            session["language"], session.permanent = request.args["lang"], True

    @app.after_request
    def vary(response: Response) -> Response:
        if response.mimetype == "text/html":
            response.vary.add("Accept-Language")
        return response


def language() -> Language:
    offered = (code.lower().partition("-")[0] for code in request.accept_languages.values())
    wanted = [session.get("language"), *offered]
    return next((known for code in wanted for known in LANGUAGES if known == code), "en")


def explained(error: Exception) -> str:
    """Return a refusal in the visitor's language. What a decoder adds, in brackets, stays."""
    said, bracket, detail = str(error)[:300].partition(" (")
    return (said and gettext(said)) + bracket + detail


def labels() -> dict[str, str]:
    return _every_word(words.label)


def phrases() -> dict[str, str]:
    return _every_word(words.phrase)


def _every_word(say: Callable[[str, Language], str]) -> dict[str, str]:
    spoken = language()
    return {word: say(word, spoken) for word in services().recogniser.words}
