"""Pictures come as a request's whole body, and so are never spooled to a file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import msgspec
from flask import request

from inkling.http import api, bodies
from inkling.services import services

Result = TypeVar("Result")


class Plain(msgspec.Struct, forbid_unknown_fields=True):
    """For an upload that takes no arguments."""


def run_on_upload(function: Callable[..., Result], shape: type[msgspec.Struct]) -> Result:
    """Run `function` on the body as a bulk job, with the query's fields as its other arguments."""
    with uploaded(shape) as (body, asked):
        return api.run(partial(function, body, **asked))


@contextmanager
def uploaded(shape: type[msgspec.Struct]) -> Iterator[tuple[bytes, dict[str, Any]]]:
    """Give the body and the query's fields. A body with a `split` is two files."""
    asked = msgspec.structs.asdict(msgspec.convert(request.args.to_dict(), shape, strict=False))
    files = 2 if asked.get("split") else 1
    with bodies.received(files * services().settings.upload_bytes) as body:
        yield body, asked
