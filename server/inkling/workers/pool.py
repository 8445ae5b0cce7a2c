"""The one way to run slow work off the socket loop: in warm child processes, one job each.

Processes, because a decoder that crashes on a strange file must not take the game down.
ProcessPoolExecutor is no use here: under gevent it deadlocks on large arguments.
"""

import logging
import os
import pickle
import sys
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

import gevent
import psutil
from gevent import subprocess
from gevent.lock import Semaphore
from gevent.queue import Empty, Full, Queue

from inkling_models.errors import CodedError

log = logging.getLogger(__name__)

Result = TypeVar("Result")

BACKLOG = 256
KEPT_WAITING = 0.1  # Seconds.
IDLE_TIMEOUT = 300  # Seconds without a job, after which a child ends and gives its memory back.
LONGEST_JOB = 120  # Seconds.
LONGEST_STREAM = 1800  # It may have a network to download first.


class BusyError(CodedError):
    def __init__(self) -> None:
        super().__init__("the server is busy; try again in a moment", "busy")


class CrashError(CodedError):
    def __init__(self) -> None:
        super().__init__("that was more than the server could handle", "crashed")


class Pool:
    """A job and its result must pickle: use `functools.partial` of a module's function."""

    def __init__(self, children: int, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._waiting = Queue(BACKLOG)
        self._streaming = Semaphore()
        for number in range(children):
            gevent.spawn(self._supervise, always=number == 0)

    def __len__(self) -> int:
        return int(self._waiting.qsize())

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

    def stream(self, job: Callable[[], Iterator[Result]]) -> Generator[Result | None, None, None]:
        """Yield what a long job yields, and nothing each second in between. Closing ends the job.

        It has a child of its own, so that it holds up no other job and its memory is given back.
        """
        if not self._streaming.acquire(timeout=2):  # One that was cancelled may still be ending.
            raise BusyError
        child = _child("stream")
        reading = gevent.spawn(_ask, child, job)
        try:
            for _ in range(LONGEST_STREAM):
                reading.join(timeout=1)
                result, error = reading.get() if reading.ready() else (None, None)
                if isinstance(error, StopIteration):
                    return
                if error:
                    raise error
                reading = gevent.spawn(_ask, child) if reading.ready() else reading
                yield result
            raise CrashError
        finally:
            reading.kill()
            _end(child)
            self._streaming.release()

    def _supervise(self, always: bool) -> None:
        """One child is always ready. The others run only while jobs are kept waiting."""
        while True:
            if not always:
                self._waiting.peek()
                gevent.sleep(KEPT_WAITING)
                if self._waiting.empty():
                    continue
            child, used = _child(), False
            healthy = not _ask(child, int)[1]  # It takes no job until it has warmed up.
            while healthy and self._wait_for_a_job(IDLE_TIMEOUT if used or not always else None):
                healthy, used = self._run_next(child), True
                # Each feature leaves its libraries behind, which a small host has no room for.
                if healthy and _resident(child) > self._most_bytes:
                    break
            _end(child)
            if not healthy:
                log.warning("A worker ended with status %s, and is replaced", child.returncode)
                gevent.sleep(0 if used else 5)

    def _wait_for_a_job(self, seconds: float | None) -> bool:
        try:
            self._waiting.peek(timeout=seconds)
        except Empty:
            return False
        return True

    def _run_next(self, child: subprocess.Popen) -> bool:
        """See the next job through, and say whether the child is able to take another."""
        if child.poll() is not None:  # It died idle, which should cost nobody their job.
            return False
        if self._waiting.empty():  # Another child took it meanwhile.
            return True
        job, future = self._waiting.get()
        result, error = _ask(child, job, LONGEST_JOB)
        if error:
            future.set_exception(error)
        else:
            future.set_result(result)
        return not isinstance(error, CrashError)


def _child(*arguments: str) -> subprocess.Popen:
    # -P keeps files in the working folder from standing in for modules.
    command = [sys.executable, "-P", "-m", "inkling.workers.child", *arguments]
    # The pool's jobs are small, and idle BLAS threads would spin on the core that the ink needs.
    settings = {**({} if arguments else {"OMP_NUM_THREADS": "1"}), **os.environ}
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=settings)


def _resident(child: subprocess.Popen) -> int:
    try:
        return int(psutil.Process(child.pid).memory_info().rss)
    except psutil.Error:  # It has died, which the next job will notice.
        return 0


def _end(child: subprocess.Popen) -> None:
    child.kill()
    with suppress(OSError), child:  # Leaving closes its pipes, and waits for it.
        pass


def _ask(
    child: subprocess.Popen, job: object = None, seconds: float | None = None
) -> tuple[Any, Exception | None]:
    """Send a job, if there is one, and return the child's next result or error."""
    try:
        with gevent.Timeout(seconds, TimeoutError):
            if job:
                pickle.dump(job, child.stdin)
                child.stdin.flush()
            return pickle.load(child.stdout)  # type: ignore[no-any-return]  # noqa: S301 - our own child.
    except (EOFError, OSError, pickle.PickleError):
        return None, CrashError()
