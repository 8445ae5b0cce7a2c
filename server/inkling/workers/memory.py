"""Memory that the server and the workers for play would otherwise hold for nothing."""

import sys
from importlib import import_module

BLAS = "scipy.linalg.cython_blas"


def skip_blas() -> None:
    """Call before any hot loop. numba loads SciPy's BLAS, 11 MB, only to see that it is there."""
    if BLAS not in sys.modules:
        sys.modules[BLAS] = None  # type: ignore[assignment]
        import_module("numba.np.arraymath")
        del sys.modules[BLAS]
