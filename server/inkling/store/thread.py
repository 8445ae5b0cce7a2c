"""Database calls block, so they take turns on a thread of their own."""

import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Generic, TypeVar

import gevent
from gevent.event import Event
from gevent.threadpool import ThreadPool

from inkling.store.database import is_read_only
from inkling.store.errors import UnavailableError
from inkling.workers.lane import BusyError
from inkling_models.errors import InputError

log = logging.getLogger(__name__)

Result = TypeVar("Result")
Outcome = tuple[Any, Exception | None]

MAX_QUEUED = 50_000
BATCH_SIZE = 200
CALL_TIMEOUT = 5  # Seconds that `run` waits.
RETRY_DELAY = 0.5  # Seconds.
OUTAGE_CHECK = 0.1  # Seconds between `wait`'s looks at whether the database has gone.


class DatabaseThread:
    """Calls run in order, so a read sees every write that was queued before it.

    While the database is unavailable, a call is tried again until it works. It may have worked
    just as the connection broke, so making it twice must do no harm. Any other error fails only
    that call.

    A database that refuses writes can often still be read. So while writes are held, the methods
    marked `read_only` run on a second thread, and see only what has been stored.
    """

    def __init__(self) -> None:
        self.reachable = True
        self._ordered = _Queue(self._set_state)
        self._reads = _Queue(lambda _: None)

    def __len__(self) -> int:
        return len(self._ordered.calls) + len(self._reads.calls)

    def submit(self, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        return self._enqueue(_Call(function, arguments)).future

    def run(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Wait for a call, while the loop serves everyone else."""
        call = self._enqueue(_Call(function, arguments))
        with suppress(TimeoutError):
            return call.future.result(CALL_TIMEOUT)
        call.abandoned = True
        if call.started and not is_read_only(function):  # "Busy" should mean that nothing changed.
            with suppress(TimeoutError):
                return call.future.result(CALL_TIMEOUT)
        raise BusyError

    def wait(self, call: Future[Any]) -> bool:
        """Say whether a submitted call has been made. In an outage it stays queued, and has not."""
        deadline = time.monotonic() + CALL_TIMEOUT
        while self.reachable and not call.done() and time.monotonic() < deadline:
            with suppress(TimeoutError):
                call.exception(OUTAGE_CHECK)
        return call.done()

    def drain(self, seconds: float) -> None:
        last = _Call(lambda: None, ())
        self._ordered.add(last)
        try:
            last.future.result(seconds)
        except TimeoutError:
            log.error("Stopping with %d database calls not made", len(self._ordered.calls) - 1)

    def _enqueue(self, call: "_Call[Result]") -> "_Call[Result]":
        queue = self._reads if is_read_only(call.function) and not self.reachable else self._ordered
        if len(queue.calls) >= MAX_QUEUED:
            raise BusyError
        queue.add(call)
        return call

    def _set_state(self, error: UnavailableError | None) -> None:
        was_reachable, self.reachable = self.reachable, error is None
        if was_reachable and error:
            calls, self._ordered.calls = self._ordered.calls, deque()
            for call in calls:
                (self._reads if is_read_only(call.function) else self._ordered).add(call)
            log.error("Changes are being held: %s", error)
        elif not was_reachable and not error:
            log.info("The database is back")


@dataclass
class _Call(Generic[Result]):
    function: Callable[..., Result]
    arguments: tuple[Any, ...]
    future: Future[Result] = field(default_factory=Future)
    # Both threads use these. The future's own state has a lock that is meant for greenlets.
    started: bool = False
    abandoned: bool = False

    def attempt(self) -> Outcome:
        self.started = True
        if self.abandoned:
            return None, BusyError()
        try:
            return self.function(*self.arguments), None
        except UnavailableError:
            self.started = False
            raise
        except Exception as error:
            return None, error

    def finish(self, result: Result, error: Exception | None) -> None:
        if error is None:
            self.future.set_result(result)
            return
        if not isinstance(error, InputError | BusyError):
            log.error("A database call failed", exc_info=error)
        self.future.set_exception(error)


class _Queue:
    """Calls, and a thread that makes them. `report` is told whether the database took them."""

    def __init__(self, report: Callable[[UnavailableError | None], None]) -> None:
        self.calls: deque[_Call[Any]] = deque()
        self._report = report
        self._thread = ThreadPool(1)
        self._pending = Event()
        gevent.spawn(self._work)

    def add(self, call: _Call[Any]) -> None:
        self.calls.append(call)
        self._pending.set()

    def _work(self) -> None:
        while self._pending.wait():
            # Many at a time: on a busy loop, each trip to the thread and back takes a whole turn.
            batch = list(islice(self.calls, BATCH_SIZE))
            outcomes, error = self._thread.apply(_attempt_all, (batch,))
            for outcome in outcomes:
                self.calls.popleft().finish(*outcome)
            if error or not all(call.abandoned for call in batch):
                self._report(error)
            if error:
                gevent.sleep(RETRY_DELAY)
            if not self.calls:
                self._pending.clear()


def _attempt_all(calls: list[_Call[Any]]) -> tuple[list[Outcome], UnavailableError | None]:
    """Return the outcomes up to a call that found the database unavailable, and its error."""
    outcomes: list[Outcome] = []
    for call in calls:
        try:
            outcomes.append(call.attempt())
        except UnavailableError as error:
            return outcomes, error
    return outcomes, None
