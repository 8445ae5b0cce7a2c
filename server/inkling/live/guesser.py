"""Guesses for all players, made together: a drawing costs less in a batch."""

from collections import deque
from typing import NamedTuple

import gevent
from gevent.event import AsyncResult, Event
from gevent.threadpool import ThreadPool

from inkling_models.sketch.ink import Ink
from inkling_models.sketch.recogniser import Reading, Recogniser

# With no limit, every player soon waits for the same batch, and the loop and the thread take
# turns instead of working side by side.
BATCH = 32


class _Request(NamedTuple):
    recogniser: Recogniser
    ink: Ink
    reading: "AsyncResult[Reading]"


class Guesser:
    """A batch is whatever came while the last was read, so a quiet server makes nobody wait.

    The network runs on a thread, and without Python's lock, so the loop goes on beside it.
    """

    def __init__(self, base: Recogniser) -> None:
        self._base = base
        self._requests: deque[_Request] = deque()
        self._pending = Event()
        self._on_loop = gevent.get_hub().loop.run_callback_threadsafe
        gevent.spawn(self._work, ThreadPool(1))

    def read(self, recogniser: Recogniser, ink: Ink) -> Reading:
        """Wait for a reading. `recogniser` is the base one, with or without taught words."""
        request = _Request(recogniser, ink, AsyncResult())
        self._requests.append(request)
        self._pending.set()
        reading: Reading = request.reading.get()
        return reading

    def _work(self, thread: ThreadPool) -> None:
        while self._pending.wait():
            thread.apply(self._read_all)
            if not self._requests:
                self._pending.clear()

    def _read_all(self) -> None:
        """The thread takes each batch itself, so that it never waits for a busy loop."""
        while self._requests:
            batch = [self._requests.popleft() for _ in range(min(len(self._requests), BATCH))]
            recognisers, inks, _ = zip(*batch, strict=True)
            try:
                self._on_loop(_deliver, batch, self._base.read_many(inks, recognisers))
            except Exception as error:
                for request in batch:
                    self._on_loop(request.reading.set_exception, error)


def _deliver(batch: list[_Request], readings: list[Reading]) -> None:
    for request, reading in zip(batch, readings, strict=True):
        request.reading.set(reading)
