"""A child of `jobs.Jobs`: it runs the jobs that come on standard input, until that closes."""

import os
import pickle
import signal
import sys
import traceback
from typing import BinaryIO

from inkling_models import sketch
from inkling_models.errors import InputError


def answer(results: BinaryIO) -> None:
    job = pickle.load(sys.stdin.buffer)  # noqa: S301 - it comes from our own parent.
    try:
        pickle.dump((job(), None), results)
    except Exception as error:
        if not isinstance(error, InputError):
            traceback.print_exc()
        pickle.dump((None, error), results)
    results.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server to act on.
    # Whatever a library prints must not land among the results.
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sketch.finish([], candidates=1)  # Loads and compiles before a player can be kept waiting.
    try:
        while True:
            answer(results)
    except (EOFError, BrokenPipeError):
        os._exit(0)


if __name__ == "__main__":
    main()
