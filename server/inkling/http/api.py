"""A JSON endpoint is a library function whose arguments are the request's fields.

A worker parses the body, so a request's Struct belongs in a module that imports no Flask.
"""

from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from functools import partial
from typing import TypeVar

import msgspec
from flask import Response, request
from werkzeug.exceptions import ClientDisconnected

from inkling.http import bodies, connections, parsing, visitors
from inkling.services import services
from inkling_models.sketch import large

Result = TypeVar("Result")

ORDINARY_POINTS = 10_000  # A larger drawing is bulk work, whatever is asked of it.


def run_as_asked(
    function: Callable[..., Result], shape: type[msgspec.Struct], *, play: bool = False
) -> Result:
    with bodies.received() as body:
        job = partial(parsing.call_as_asked, function, shape, body)
        return run(job, play=play and len(body) <= bodies.ORDINARY_JSON)


def run_on_drawing(
    function: Callable[..., Result], shape: type[msgspec.Struct], *, play: bool = True
) -> Result:
    """As `run_as_asked`, but a file may stand for `strokes`, with the other fields in the query."""
    query = {name: values for name, values in request.args.lists() if name != "lang"}
    with bodies.received(max(services().settings.upload_bytes, bodies.MAX_JSON_BYTES)) as body:
        if parsing.is_json(body):
            job = partial(parsing.call_on_drawing, function, shape, query, body)
            return run(job, play=play and len(body) <= bodies.ORDINARY_JSON)
        # A job of its own, so that the worker that holds a photo need not load the networks too.
        ink = run(partial(parsing.drawing_in, body), feature="tracing")
        job = partial(parsing.call_on_ink, function, shape, query, ink)
        return run(job, play=play and len(ink) <= ORDINARY_POINTS)


def run(job: Callable[[], Result], *, play: bool = False, feature: str | None = None) -> Result:
    """Wait for a job, while the loop serves everyone else. It is dropped if its client leaves."""
    if not play and connections.has_left():  # As it may have while its body waited for room.
        raise ClientDisconnected
    pool, client = services().pool, visitors.client()
    future = (
        pool.play.submit(job, client)
        if play
        else pool.bulk.submit(job, client, feature or request.blueprint)
    )
    return _awaited(future)


def run_with_large_model(job: Callable[[], Result]) -> Result:
    """It waits behind the looks that decide a round."""
    if not large.installed():
        raise large.NotInstalledError
    return _awaited(services().pool.large.submit(job, visitors.client(), spare=True))


def _awaited(future: Future[Result]) -> Result:
    try:
        with connections.on_leaving(future.cancel):
            return future.result()
    except CancelledError:
        raise ClientDisconnected from None


def as_json(view: msgspec.Struct | bytes) -> Response:
    """A job with a large answer encodes its view itself, so that the loop need not."""
    body = view if isinstance(view, bytes) else msgspec.json.encode(view)
    return Response(body, mimetype="application/json")
