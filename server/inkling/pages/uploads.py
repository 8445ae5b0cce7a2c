"""Pictures come as a request's whole body, and so are never spooled to a file."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import msgspec
from flask import request

from inkling.jobs import BusyError
from inkling.services import services
from inkling_models import images

Result = TypeVar("Result")

MAX_BYTES_HELD = 5 * images.MAX_BYTES
_bytes_held = 0


def run_on_upload(function: Callable[..., Result], shape: type[msgspec.Struct]) -> Result:
    """Run `function` on the body as a job, with the query's fields as its other arguments."""
    request.max_content_length = images.MAX_BYTES
    asked = msgspec.convert(request.args.to_dict(), shape, strict=False)
    global _bytes_held
    size = min(request.content_length or images.MAX_BYTES, images.MAX_BYTES)
    if _bytes_held + size > MAX_BYTES_HELD:
        raise BusyError
    _bytes_held += size
    try:
        body = request.get_data(cache=False)
        return services().jobs.run(partial(function, body, **msgspec.structs.asdict(asked)))
    finally:
        _bytes_held -= size
