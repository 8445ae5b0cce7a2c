"""The one way to run slow work off the socket loop: in worker processes, one job each.

Processes, because a decoder that crashes on a strange file must not take the game down.
ProcessPoolExecutor is no use here: under gevent it deadlocks on large arguments.
"""

import logging
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

import gevent
from gevent.event import Event
from gevent.lock import Semaphore

from inkling.workers import child
from inkling.workers.process import CrashError, Worker
from inkling.workers.sharing import Client, FairQueue
from inkling_models.errors import CodedError

log = logging.getLogger(__name__)

Result = TypeVar("Result")

BACKLOG = 256  # Jobs, in each lane.
KEPT_WAITING = 0.1  # Seconds.
IDLE_TIMEOUT = 300  # Seconds without a job, after which a worker ends and gives its memory back.
LONGEST_JOB = 120  # Seconds.
LONGEST_STREAM = 1800  # It may have a network to download first.


class BusyError(CodedError):
    def __init__(self) -> None:
        super().__init__("the server is busy; try again in a moment", "busy")


class Pool:
    """Each lane has its own workers, so that play never waits behind bulk work.

    `play` is for the recogniser and the artist, on one drawing of an ordinary size. `bulk` is for
    whatever may take long, or needs other libraries.
    """

    def __init__(self, workers: int, most_bytes: int) -> None:
        self.play = Lane("play", workers, most_bytes, warm_up=child.warm_up)
        self.bulk = Lane("bulk", workers, most_bytes)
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


class _Job(Future[Any]):
    def __init__(self, call: Callable[[], object], feature: str | None) -> None:
        super().__init__()
        self.call, self.feature = call, feature


class Lane:
    """A job and its result must pickle: use `functools.partial` of a module's function."""

    def __init__(
        self, role: str, workers: int, most_bytes: int, warm_up: Callable[[], bool] | None = None
    ) -> None:
        """With `warm_up`, one worker is always ready. Others run only while there are jobs."""
        self._role, self._most_bytes, self._warm_up = role, most_bytes, warm_up
        self._waiting: FairQueue[_Job] = FairQueue()
        self._added = Event()
        self.compiled = Event()  # Set once `warm_up` has left its hot loops in numba's cache.
        self._supervisors = [gevent.spawn(self._supervise, first=n == 0) for n in range(workers)]

    def __len__(self) -> int:
        return len(self._waiting)

    def submit(
        self, call: Callable[[], Result], client: Client, feature: str | None = None
    ) -> Future[Result]:
        """Queue a job. Its future's callbacks run on the loop, and cancelling it drops the job.

        When too many wait, the client who has most loses their newest to a `BusyError`.
        """
        job = _Job(call, feature)
        self._waiting.add(client, job)
        job.add_done_callback(partial(self._forget, client))
        if len(self._waiting) > BACKLOG:
            self._waiting.surplus().set_exception(BusyError())
        self._added.set()
        return job

    def drop(self, client: Client) -> None:
        """Cancel the waiting jobs of a client who has gone."""
        for job in self._waiting.of(client):
            job.cancel()

    def stop(self) -> None:
        gevent.killall(self._supervisors)

    def _forget(self, client: Client, job: Any) -> None:
        self._waiting.discard(client, job)
        del job.call  # It may hold an upload.

    def _supervise(self, first: bool) -> None:
        standing = first and self._warm_up is not None
        held: _Job | None = None  # Taken by a worker that has made way for a fresh one.
        while True:
            if not (standing or held):
                self._wait_for_a_job(None)
                gevent.sleep(0 if first else KEPT_WAITING)
                if not self._waiting:
                    continue
            worker = Worker(self._role)
            try:
                if self._make_ready(worker):
                    held = self._work(worker, held, standing)
            finally:
                worker.end()

    def _make_ready(self, worker: Worker) -> bool:
        """It takes no job until it has answered, so that a failed start costs nobody theirs."""
        compiled, error = worker.ask(self._warm_up or bool)
        first_time = not self.compiled.is_set()
        self.compiled.set()
        if isinstance(error, CrashError):
            gevent.sleep(1)
            log.warning("A worker ended with status %s as it started", worker.status)
            return False
        # Compiling leaves 50 MB behind. The next worker only reads the cache.
        return not (compiled and first_time)

    def _work(self, worker: Worker, job: _Job | None, standing: bool) -> _Job | None:
        """Run jobs until the worker should end. Return one that it took and did not begin."""
        used, feature = False, None
        while job or self._wait_for_a_job(None if standing and not used else IDLE_TIMEOUT):
            if not job:
                job = self._waiting.take()
                job.set_running_or_notify_cancel()
            # Each feature leaves its libraries behind, which a small host has no room for.
            crowded = used and job.feature != feature and worker.resident() > self._most_bytes / 2
            if crowded or worker.status is not None:  # Dying idle should cost nobody their job.
                return job
            survived, used, feature, job = _run(worker, job), True, job.feature, None
            if not survived or worker.resident() > self._most_bytes:
                break
        return None

    def _wait_for_a_job(self, seconds: float | None) -> bool:
        while not self._waiting:
            self._added.clear()
            if not self._added.wait(seconds):
                return False
        return True


def _run(worker: Worker, job: _Job) -> bool:
    """See a job through, and say whether the worker is able to take another."""
    result, error = worker.ask(job.call, LONGEST_JOB)
    if error:
        job.set_exception(error)
    else:
        job.set_result(result)
    if isinstance(error, CrashError):
        log.warning("A job crashed its worker or took too long, and the worker is replaced")
    return not isinstance(error, CrashError)
