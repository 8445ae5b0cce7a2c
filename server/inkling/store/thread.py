"""Database calls block, so they take turns on a thread of their own."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from itertools import islice
from typing import Any, TypeVar

import gevent
from gevent.event import Event
from gevent.threadpool import ThreadPool

from inkling.jobs import BusyError
from inkling.store.database import cause, is_away
from inkling_models.errors import InputError

log = logging.getLogger(__name__)

Result = TypeVar("Result")
Call = Callable[[], Any]
Outcome = tuple[Any, Exception | None]

BACKLOG = 50_000
BATCH = 200
PATIENCE = 5  # Seconds that somebody is kept waiting for an answer.
RETRY = 0.5  # Seconds.


class DatabaseThread:
    """Calls run in order, so a read sees every write that was queued before it.

    While the database is away, a call is tried again until it works. It may have worked just as
    the connection broke, so making it twice must do no harm.
    """

    def __init__(self) -> None:
        self.reachable = True
        self._thread = ThreadPool(1)
        self._waiting: deque[tuple[Call, Future[Any]]] = deque()
        self._wanted = Event()
        gevent.spawn(self._work)

    def __len__(self) -> int:
        return len(self._waiting)

    def submit(self, call: Callable[..., Result], *arguments: Any) -> Future[Result]:
        future: Future[Result] = Future()
        if len(self._waiting) >= BACKLOG:
            raise BusyError
        self._waiting.append((lambda: call(*arguments), future))
        self._wanted.set()
        return future

    def run(self, call: Callable[..., Result], *arguments: Any) -> Result:
        """Wait for a call, while the loop serves everyone else."""
        future = self.submit(call, *arguments)
        try:
            return future.result(PATIENCE)
        except TimeoutError:
            future.cancel()
            raise BusyError from None

    def drain(self, seconds: float) -> None:
        try:
            self.submit(lambda: None).result(seconds)
        except TimeoutError:
            log.error("Stopping with %d database calls not made", len(self) - 1)

    def _work(self) -> None:
        while self._wanted.wait():
            # Many at a time: on a busy loop, each trip to the thread and back takes a whole turn.
            batch = list(islice(self._waiting, BATCH))
            calls = [None if future.cancelled() else call for call, future in batch]
            outcomes, away = self._thread.apply(_make, (calls,))
            for outcome in outcomes:
                _settle(self._waiting.popleft()[1], *outcome)
            if away or any(calls):
                self._notice(away)
            if away:
                gevent.sleep(RETRY)
            if not self._waiting:
                self._wanted.clear()

    def _notice(self, away: Exception | None) -> None:
        if away and self.reachable:
            log.error("The database is away, and changes are being held: %s", cause(away))
        elif not away and not self.reachable:
            log.info("The database is back")
        self.reachable = not away


def _make(calls: list[Call | None]) -> tuple[list[Outcome], Exception | None]:
    """Return the outcomes up to a call that found the database away, and that call's error."""
    outcomes: list[Outcome] = []
    for call in calls:
        try:
            outcomes.append((call and call(), None))
        except Exception as error:
            if is_away(error):
                return outcomes, error
            outcomes.append((None, error))
    return outcomes, None


def _settle(future: Future[Any], result: object, error: Exception | None) -> None:
    if error and not isinstance(error, InputError):
        log.error("A database call failed", exc_info=error)
    if future.cancelled():
        return
    if error:
        future.set_exception(error)
    else:
        future.set_result(result)
