"""A JSON endpoint is a library function whose arguments are the request's fields."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import msgspec
from flask import Response, request

from inkling.services import services

Result = TypeVar("Result")


def run_as_asked(function: Callable[..., Result], shape: type[msgspec.Struct]) -> Result:
    asked = msgspec.json.decode(request.get_data(), type=shape)
    return services().pool.run(partial(function, **msgspec.structs.asdict(asked)))


def as_json(view: msgspec.Struct | bytes) -> Response:
    """A job with a large answer encodes its view itself, so that the loop need not."""
    body = view if isinstance(view, bytes) else msgspec.json.encode(view)
    return Response(body, mimetype="application/json")
