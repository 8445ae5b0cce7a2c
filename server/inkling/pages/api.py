"""A JSON endpoint is a library function whose arguments are the request's fields."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import msgspec
from flask import request

from inkling.services import services

Result = TypeVar("Result")


def run_as_asked(function: Callable[..., Result], shape: type[msgspec.Struct]) -> Result:
    asked = msgspec.json.decode(request.get_data(), type=shape)
    return services().jobs.run(partial(function, **msgspec.structs.asdict(asked)))
