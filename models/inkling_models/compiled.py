"""The one way that a hot loop is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile on first call and cache on disk, keeping the signature for the type checker."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
