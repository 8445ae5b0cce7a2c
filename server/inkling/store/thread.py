"""Database calls block, so they take turns on a thread of their own."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

import gevent
from gevent.queue import JoinableQueue
from gevent.threadpool import ThreadPool

Result = TypeVar("Result")


class DatabaseThread:
    """Calls run in order, so a read sees every write that was queued before it."""

    def __init__(self) -> None:
        self._thread = ThreadPool(1)
        self._waiting = JoinableQueue()
        gevent.spawn(self._work)

    def submit(self, call: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        self._waiting.put((call, future))
        return future

    def drain(self) -> None:
        self._waiting.join(timeout=10)

    def _work(self) -> None:
        while True:
            self._make(*self._waiting.get())
            self._waiting.task_done()

    def _make(self, call: Callable[[], Any], future: Future[Any]) -> None:
        try:
            future.set_result(self._thread.apply(call))
        except Exception as error:  # gevent has already printed it.
            future.set_exception(error)
