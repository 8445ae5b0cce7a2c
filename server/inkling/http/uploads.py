"""Pictures come as a request's whole body, and so are never spooled to a file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import msgspec
from flask import request

from inkling.services import services
from inkling.workers.pool import BusyError

Result = TypeVar("Result")

LARGEST_HELD = 5  # As many bytes as so many of the largest uploads.
_bytes_held = 0


class Plain(msgspec.Struct, forbid_unknown_fields=True):
    """For an upload that takes no arguments."""


def run_on_upload(function: Callable[..., Result], shape: type[msgspec.Struct]) -> Result:
    """Run `function` on the body as a job, with the query's fields as its other arguments."""
    with uploaded(shape) as (body, asked):
        return services().pool.run(partial(function, body, **asked))


@contextmanager
def uploaded(shape: type[msgspec.Struct]) -> Iterator[tuple[bytes, dict[str, Any]]]:
    """Give the body and the query's fields. A body with a `split` is two files."""
    asked = msgspec.structs.asdict(msgspec.convert(request.args.to_dict(), shape, strict=False))
    largest = services().settings.upload_bytes
    limit = request.max_content_length = largest * (2 if asked.get("split") else 1)
    global _bytes_held
    size = min(request.content_length or limit, limit)
    if _bytes_held + size > LARGEST_HELD * largest:
        raise BusyError
    _bytes_held += size
    try:
        yield request.get_data(cache=False), asked
    finally:
        _bytes_held -= size
