"""The one way to run slow work off the socket loop: in worker processes, one job each.

Processes, because a decoder that crashes on a strange file must not take the game down.
ProcessPoolExecutor is no use here: under gevent it deadlocks on large arguments.
"""

from collections.abc import Callable, Generator, Iterator
from typing import TypeVar

import gevent
from gevent.lock import Semaphore

from inkling.workers import child, looking
from inkling.workers.lane import BusyError, Lane
from inkling.workers.process import CrashError, Worker

Result = TypeVar("Result")

LARGE_BYTES = 1000 << 20  # With a lower limit, a worker would load the model for every look.
LONGEST_STREAM = 1800  # Seconds. It may have a network to download first.


class Pool:
    """Each lane has its own workers, so that play never waits behind bulk work.

    `play` is for the recogniser and the artist, on one drawing of an ordinary size. `bulk` is for
    whatever may take long, or needs other libraries. `large` is for the large model.
    """

    def __init__(self, workers: int, most_bytes: int) -> None:
        self.play = Lane("play", workers, most_bytes, child.warm_up, standing=True)
        self.bulk = Lane("bulk", workers, most_bytes)
        self.large = Lane("large", workers, max(most_bytes, LARGE_BYTES), looking.warm_up)
        self._streaming = Semaphore()

    def stream(self, job: Callable[[], Iterator[Result]]) -> Generator[Result | None, None, None]:
        """Yield what a long job yields, and nothing each second in between. Closing ends the job.

        It has a worker of its own, so that it holds up no other job and its memory is given back.
        """
        if not self._streaming.acquire(timeout=2):  # One that was cancelled may still be ending.
            raise BusyError
        worker = Worker("stream")
        reading = gevent.spawn(worker.ask, job)
        try:
            for _ in range(LONGEST_STREAM):
                reading.join(timeout=1)
                result, error = reading.get() if reading.ready() else (None, None)
                if isinstance(error, StopIteration):
                    return
                if error:
                    raise error
                reading = gevent.spawn(worker.ask) if reading.ready() else reading
                yield result
            raise CrashError
        finally:
            reading.kill()
            worker.end()
            self._streaming.release()

    def stop(self) -> None:
        self.play.stop()
        self.bulk.stop()
        self.large.stop()
