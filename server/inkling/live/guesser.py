"""Guesses for all players, made together: a drawing costs less in a batch."""

from collections import deque
from contextlib import suppress
from typing import NamedTuple

import gevent
from gevent.event import AsyncResult, Event
from gevent.threadpool import ThreadPool

from inkling_models.sketch.ink import Ink
from inkling_models.sketch.recogniser import Reading, Recogniser
from inkling_models.sketch.simplify import simplified

# Readings go back so many at a time, so that the loop sends them while the thread reads the rest.
BATCH = 24
# A thread starts for so many waiting drawings. Below that, a second would only make batches small.
BACKLOGS = (1, 16)


class _Request(NamedTuple):
    recogniser: Recogniser
    ink: Ink
    reading: "AsyncResult[Reading]"


class Guesser:
    """A batch is whatever came while the last was read, so a quiet server makes nobody wait.

    The network runs on threads, and without Python's lock, so the loop goes on beside it.
    """

    def __init__(self, base: Recogniser) -> None:
        self._base = base
        self._requests: deque[_Request] = deque()
        self._wakers = {backlog: Event() for backlog in BACKLOGS}
        self._on_loop = gevent.get_hub().loop.run_callback_threadsafe
        for backlog in BACKLOGS:
            gevent.spawn(self._work, backlog, ThreadPool(1))

    def read(self, recogniser: Recogniser, ink: Ink) -> Reading:
        """Wait for a reading. `recogniser` is the base one, with or without taught words."""
        request = _Request(recogniser, ink, AsyncResult())
        self._requests.append(request)
        for backlog, waker in self._wakers.items():
            if len(self._requests) >= backlog:
                waker.set()
        reading: Reading = request.reading.get()
        return reading

    def _work(self, backlog: int, thread: ThreadPool) -> None:
        while self._wakers[backlog].wait():
            thread.apply(self._read_all, (backlog,))
            if len(self._requests) < backlog:
                self._wakers[backlog].clear()

    def _read_all(self, backlog: int) -> None:
        """The thread takes each batch itself, so that it never waits for a busy loop."""
        while len(self._requests) >= backlog:
            waiting = []
            with suppress(IndexError):  # The other thread may be taking them too.
                while True:
                    waiting.append(self._requests.popleft())
            if len(waiting) > BATCH:  # The network reads together only drawings of like length.
                waiting.sort(key=lambda each: len(each.ink) and len(simplified(each.ink)))
            for start in range(0, len(waiting), BATCH):
                self._read_batch(waiting[start : start + BATCH])

    def _read_batch(self, batch: list[_Request]) -> None:
        recognisers, inks, _ = zip(*batch, strict=True)
        try:
            self._on_loop(_deliver, batch, self._base.read_many(inks, recognisers))
        except Exception as error:
            for request in batch:
                self._on_loop(request.reading.set_exception, error)


def _deliver(batch: list[_Request], readings: list[Reading]) -> None:
    for request, reading in zip(batch, readings, strict=True):
        request.reading.set(reading)
