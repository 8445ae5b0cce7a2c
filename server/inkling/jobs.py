"""The one way to run slow work off the socket loop."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

import gevent
from gevent.queue import Full, JoinableQueue
from gevent.threadpool import ThreadPool

Result = TypeVar("Result")


class BusyError(Exception):
    def __init__(self) -> None:
        super().__init__("the server is busy; try again in a moment")


class Worker:
    """Runs jobs in order, on one real thread. Beyond `backlog` waiting jobs it is busy."""

    def __init__(self, backlog: int | None = None) -> None:
        self._thread = ThreadPool(1)
        self._waiting = JoinableQueue(backlog)
        gevent.spawn(self._work)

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

    def drain(self) -> None:
        self._waiting.join(timeout=10)

    def _work(self) -> None:
        while True:
            job, future = self._waiting.get()
            result, error = self._thread.apply(_attempt, (job,))
            if error:
                future.set_exception(error)
            else:
                future.set_result(result)
            self._waiting.task_done()
            del job, future, result, error  # Else the last job's data stays until the next.


def _attempt(job: Callable[[], Any]) -> tuple[Any, Exception | None]:
    """Hand an error back as a value, or gevent would print every refused input as a crash."""
    try:
        return job(), None
    except Exception as error:
        return None, error
