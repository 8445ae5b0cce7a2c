"""Errors as JSON for the API, and as a page for people."""

import msgspec
from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from flask_babel import gettext
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, ServiceUnavailable

from inkling.jobs import BusyError, CrashError
from inkling.limits import TooOftenError
from inkling_models.errors import InputError
from inkling_models.sketch import UnknownWordError

blueprint = Blueprint("errors", __name__)


@blueprint.app_errorhandler(InputError)
@blueprint.app_errorhandler(msgspec.DecodeError)
@blueprint.app_errorhandler(UnicodeDecodeError)
def refused(error: Exception) -> ResponseReturnValue:
    extra = {"suggestions": error.suggestions} if isinstance(error, UnknownWordError) else {}
    # The commonest refusals are translated. What a decoder adds, in brackets, is not.
    said, bracket, detail = str(error)[:300].partition(" (")
    return {"error": (said and gettext(said)) + bracket + detail, **extra}, 400


@blueprint.app_errorhandler(TooOftenError)
def too_often(error: TooOftenError) -> ResponseReturnValue:
    return {"error": str(error)}, 429


@blueprint.app_errorhandler(BusyError)
def busy(error: BusyError) -> ResponseReturnValue:
    return failed(ServiceUnavailable(str(error), retry_after=1))


@blueprint.app_errorhandler(CrashError)
def crashed(error: CrashError) -> ResponseReturnValue:
    return {"error": str(error)}, 500


@blueprint.app_errorhandler(RequestEntityTooLarge)
def too_large(_: RequestEntityTooLarge) -> ResponseReturnValue:
    return {
        "error": f"the request may be at most {(request.max_content_length or 0) >> 20} MB"
    }, 413


@blueprint.app_errorhandler(HTTPException)
def failed(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    headers = [each for each in error.get_headers() if each[0] != "Content-Type"]
    if request.path.startswith("/api/"):
        return {"error": error.description}, status, headers
    return render_template("error.html", status=status), status, headers
