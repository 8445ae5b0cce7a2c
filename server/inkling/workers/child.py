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

from inkling_models import sketch
from inkling_models.errors import InputError


def next_job() -> Any:
    return pickle.load(sys.stdin.buffer)  # noqa: S301 - it comes from our own parent.


def answer(job: Callable[[], object], results: BinaryIO) -> bool:
    """Say whether it gave a result."""
    try:
        outcome: tuple[object, Exception | None] = (job(), None)
    except Exception as error:
        if not isinstance(error, InputError | StopIteration):
            traceback.print_exc()
        outcome = (None, error)
    pickle.dump(outcome, results)
    results.flush()
    return outcome[1] is None


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server to act on.
    # Whatever a library prints must not land among the results.
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    if sys.platform == "linux":
        os.nice(5)  # The ink comes first.
        with suppress(OSError):  # And if memory runs out, it is this job that should end.
            Path("/proc/self/oom_score_adj").write_text("1000", encoding="ascii")
    try:
        if sys.argv[1:] == ["stream"]:
            steps = next_job()()
            while answer(steps.__next__, results):
                pass
            return
        sketch.finish([], candidates=1)  # Loads and compiles before a player can be kept waiting.
        while True:
            answer(next_job(), results)
    except (EOFError, BrokenPipeError):
        os._exit(0)


if __name__ == "__main__":
    main()
