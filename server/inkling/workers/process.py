"""A worker process, as the server sees it. `child.py` is the other end."""

import os
import pickle
import sys
from contextlib import suppress
from typing import Any

import gevent
import psutil
from gevent import subprocess

from inkling_models.errors import CodedError


class CrashError(CodedError):
    def __init__(self) -> None:
        super().__init__("that was more than the server could handle", "crashed")


class Worker:
    def __init__(self, role: str) -> None:
        # -P keeps files in the working folder from standing in for modules.
        command = [sys.executable, "-P", "-m", "inkling.workers.child", role]
        # Most jobs are small, and idle BLAS threads would spin on the core that the ink needs.
        settings = {**({} if role == "stream" else {"OMP_NUM_THREADS": "1"}), **os.environ}
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=settings)

    @property
    def status(self) -> int | None:
        """How it ended, if it has."""
        return self._process.poll()  # type: ignore[no-any-return]

    def ask(self, job: object = None, seconds: float | None = None) -> tuple[Any, Exception | None]:
        """Send a job, if there is one, and return the next result or error."""
        try:
            with gevent.Timeout(seconds, TimeoutError):
                if job:
                    pickle.dump(job, self._process.stdin)
                    self._process.stdin.flush()
                return pickle.load(self._process.stdout)  # type: ignore[no-any-return]  # noqa: S301 - our own child.
        except (EOFError, OSError, pickle.PickleError):
            return None, CrashError()

    def resident(self) -> int:
        try:
            return int(psutil.Process(self._process.pid).memory_info().rss)
        except psutil.Error:  # It has died, which the next job will notice.
            return 0

    def end(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:  # Leaving closes its pipes, and waits for it.
            pass
