"""A child of the pool: it runs the jobs that come on standard input, until that closes."""

import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from inkling.workers.memory import skip_blas
from inkling_models.errors import InputError

NICENESS = {"play": 2, "bulk": 5, "stream": 5, "large": 6}  # The ink comes first, and then play.


def warm_up() -> bool:
    """Load what play needs before a player can be kept waiting. Say whether any was compiled."""
    from numba.core import event  # Here, since a worker for photos needs none of this.

    from inkling_models import sketch
    from inkling_models.sketch import pad

    skip_blas()
    corner = [[[0, 90, 90], [0, 0, 90]]]
    with event.install_recorder("numba:compile") as compilations:
        sketch.guess(corner)
        sketch.finish(corner, canvas=(99, 99), candidates=1)
        sketch.objects([*corner, [[300, 390], [0, 90]]])
        pad.warm_up()  # For the server's own process, which then only reads the cache.
    return bool(compilations.buffer)


def next_job() -> Any:
    return pickle.load(sys.stdin.buffer)  # noqa: S301 - it comes from our own parent.


def answer(job: Callable[[], object], results: BinaryIO) -> bool:
    """Say whether it gave a result."""
    try:
        result = job()
    except Exception as error:
        if not isinstance(error, InputError | StopIteration):
            traceback.print_exc()
        # Sent from here: kept in a variable, it would form a cycle that holds the job's upload.
        _send((None, error), results)
        return False
    _send((result, None), results)
    return True


def _send(outcome: tuple[object, Exception | None], results: BinaryIO) -> None:
    pickle.dump(outcome, results)
    results.flush()


def main() -> None:
    # A terminal or a host signals every process. The server ends this one when its jobs are done.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    role = sys.argv[1]
    # Whatever a library prints must not land among the results.
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    if sys.platform == "linux":
        os.nice(NICENESS[role])
        with suppress(OSError):  # If memory runs out, it is a bulk job that should end.
            score = "500" if role == "play" else "1000"
            Path("/proc/self/oom_score_adj").write_text(score, encoding="ascii")
    try:
        if role == "stream":
            steps = next_job()()
            while answer(steps.__next__, results):
                pass
            return
        while True:
            answer(next_job(), results)
    except (EOFError, BrokenPipeError):
        os._exit(0)


if __name__ == "__main__":
    main()
