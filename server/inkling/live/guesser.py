"""Guesses for all players, made together: a drawing costs less in a batch."""

from typing import NamedTuple

import gevent
from gevent.event import AsyncResult
from gevent.queue import Queue
from gevent.threadpool import ThreadPool

from inkling_models.sketch.ink import Ink
from inkling_models.sketch.recogniser import Reading, Recogniser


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
        self._requests = Queue()
        self._thread = ThreadPool(1)
        gevent.spawn(self._work)

    def read(self, recogniser: Recogniser, ink: Ink) -> Reading:
        """Wait for a reading. `recogniser` is the base one, with or without taught words."""
        request = _Request(recogniser, ink, AsyncResult())
        self._requests.put(request)
        reading: Reading = request.reading.get()
        return reading

    def _work(self) -> None:
        while True:
            batch = [self._requests.get()]
            batch += [self._requests.get() for _ in range(self._requests.qsize())]
            recognisers, inks, results = zip(*batch, strict=True)
            try:
                readings = self._thread.apply(self._base.read_many, (inks, recognisers))
            except Exception as error:
                for result in results:
                    result.set_exception(error)
            else:
                for result, reading in zip(results, readings, strict=True):
                    result.set(reading)
