"""Errors as JSON for the API, and as a page for people."""

import msgspec
from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, ServiceUnavailable

from inkling.jobs import BusyError, CrashError
from inkling.languages import explained
from inkling.limits import TooOftenError
from inkling_models.errors import InputError
from inkling_models.sketch import UnknownWordError

blueprint = Blueprint("errors", __name__)


@blueprint.app_errorhandler(InputError)
@blueprint.app_errorhandler(msgspec.DecodeError)
@blueprint.app_errorhandler(UnicodeDecodeError)
def refused(error: Exception) -> ResponseReturnValue:
    extra = {"suggestions": error.suggestions} if isinstance(error, UnknownWordError) else {}
    return {"error": explained(error), **extra}, 400


@blueprint.app_errorhandler(TooOftenError)
def too_often(error: TooOftenError) -> ResponseReturnValue:
    return {"error": explained(error)}, 429


@blueprint.app_errorhandler(BusyError)
def busy(error: BusyError) -> ResponseReturnValue:
    return failed(ServiceUnavailable(explained(error), retry_after=1))


@blueprint.app_errorhandler(CrashError)
def crashed(error: CrashError) -> ResponseReturnValue:
    return {"error": explained(error)}, 500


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
