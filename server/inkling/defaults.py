"""The library's own defaults, for the commands, endpoints and pages that stand in front of it."""

import inspect
from collections.abc import Callable
from typing import Any


def default(function: Callable[..., object], argument: str) -> Any:
    return inspect.signature(function).parameters[argument].default
