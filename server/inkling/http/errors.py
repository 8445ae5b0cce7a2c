"""Errors as JSON for the API, and as a page for people."""

import msgspec
from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import (
    HTTPException,
    RequestEntityTooLarge,
    ServiceUnavailable,
    default_exceptions,
)

from inkling.http.api import as_json
from inkling.http.bodies import StalledError
from inkling.http.languages import locale
from inkling.http.limits import TooOftenError
from inkling.refusals import refusal
from inkling.workers.lane import BusyError
from inkling.workers.process import CrashError
from inkling_models.errors import CodedError, InputError

blueprint = Blueprint("errors", __name__)

STATUSES: dict[type[Exception], int] = {StalledError: 408, TooOftenError: 429, CrashError: 500}


@blueprint.app_errorhandler(CodedError)
@blueprint.app_errorhandler(msgspec.DecodeError)
def refused(error: Exception) -> ResponseReturnValue:
    return _answer(default_exceptions[STATUSES.get(type(error), 400)](), error)


@blueprint.app_errorhandler(BusyError)
def busy(error: BusyError) -> ResponseReturnValue:
    return _answer(ServiceUnavailable(retry_after=1), error)


@blueprint.app_errorhandler(RequestEntityTooLarge)
def too_large(_: RequestEntityTooLarge) -> ResponseReturnValue:
    most = (request.max_content_length or 0) >> 20
    error = InputError("the request may be at most {most} MB", "requestBytes", most=most)
    return _answer(RequestEntityTooLarge(), error)


@blueprint.app_errorhandler(HTTPException)
def failed(error: HTTPException) -> ResponseReturnValue:
    if error.code == 500:
        return _answer(error, CodedError("the server failed to handle that", "serverError"))
    return _answer(error, InputError(error.description or error.name))


def _answer(kind: HTTPException, error: Exception) -> ResponseReturnValue:
    status = kind.code or 500
    headers = [each for each in kind.get_headers() if each[0] != "Content-Type"]
    if request.path.startswith("/api/"):
        return _as_refusal(error), status, headers
    return render_template("error.html", status=status), status, headers


def _as_refusal(error: Exception) -> Response:
    # A job's future and its error's frames form a cycle, which would keep the request's body.
    return as_json(refusal(error.with_traceback(None), locale()))
