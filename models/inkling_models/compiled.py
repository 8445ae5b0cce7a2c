"""The one way that a hot loop is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile on first call and cache on disk, keeping the signature for the type checker."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def compiled_holding_gil(function: Function) -> Function:
    """As `compiled`, for a loop of microseconds: getting the GIL back could take far longer."""
    return cast(Function, numba.njit(cache=True, error_model="numpy")(function))
