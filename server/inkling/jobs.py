"""The one way to run slow work off the socket loop: in warm child processes, one job each.

Processes, because a decoder that crashes on a strange file must not take the game down.
ProcessPoolExecutor is no use here: under gevent it deadlocks on large arguments.
"""

import logging
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

import gevent
from gevent import subprocess
from gevent.queue import Full, Queue

log = logging.getLogger(__name__)

Result = TypeVar("Result")

CHILDREN = 2  # So that one large photo holds up nobody's hint.
BACKLOG = 256
LONGEST_JOB = 120  # Seconds.


class BusyError(Exception):
    def __init__(self) -> None:
        super().__init__("the server is busy; try again in a moment")


class CrashError(Exception):
    def __init__(self) -> None:
        super().__init__("that was more than the server could handle")


class Jobs:
    """A job and its result must pickle: use `functools.partial` of a module's function."""

    def __init__(self) -> None:
        self._waiting = Queue(BACKLOG)
        for _ in range(CHILDREN):
            gevent.spawn(self._mind_a_child)

    def submit(self, job: Callable[[], Result]) -> Future[Result]:
        """Queue a job without waiting. Its future's callbacks run on the loop."""
        future: Future[Result] = Future()
        try:
            self._waiting.put_nowait((job, future))
        except Full:
            raise BusyError from None
        return future

    def run(self, job: Callable[[], Result]) -> Result:
        """Wait for a job, while the loop serves everyone else."""
        return self.submit(job).result()

    def _mind_a_child(self) -> None:
        while True:
            # -P keeps files in the working folder from standing in for modules.
            command = [sys.executable, "-P", "-m", "inkling.worker"]
            child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            while self._hand_over(child):
                pass
            child.kill()
            log.warning("A worker ended with status %s, and is replaced", child.wait())

    def _hand_over(self, child: subprocess.Popen) -> bool:
        """See the next job through, and say whether the child is fit for another."""
        self._waiting.peek()
        if child.poll() is not None:  # It died idle, which should cost nobody their job.
            gevent.sleep(1)
            return False
        if self._waiting.empty():  # The other child took it meanwhile.
            return True
        job, future = self._waiting.get()
        try:
            with gevent.Timeout(LONGEST_JOB, TimeoutError):
                pickle.dump(job, child.stdin)
                child.stdin.flush()
                result, error = pickle.load(child.stdout)  # noqa: S301 - it is our own child.
        except (EOFError, OSError, pickle.PickleError):
            future.set_exception(CrashError())
            return False
        if error:
            future.set_exception(error)
        else:
            future.set_result(result)
        return True
