"""A queue of jobs, and the workers that start for it and end when it has long been empty."""

import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

import gevent
from gevent.event import Event

from inkling.workers.process import CrashError, Worker
from inkling.workers.sharing import Client, FairQueue
from inkling_models.errors import CodedError

log = logging.getLogger(__name__)

Result = TypeVar("Result")

BACKLOG = 256  # Jobs, in each queue.
MOST_CHORES = 32
KEPT_WAITING = 0.1  # Seconds.
IDLE_TIMEOUT = 300  # Seconds without a job, after which a worker ends and gives its memory back.
LONGEST_JOB = 120  # Seconds.


class BusyError(CodedError):
    def __init__(self) -> None:
        super().__init__("the server is busy; try again in a moment", "busy")


class Job(Future[Result]):
    """Until it runs, its `call` may be replaced, and it keeps its turn."""

    def __init__(self, call: Callable[[], Result], feature: str | None) -> None:
        super().__init__()
        self.call, self.feature = call, feature


class Lane:
    """A job and its result must pickle: use `functools.partial` of a module's function."""

    def __init__(
        self,
        role: str,
        workers: int,
        most_bytes: int,
        warm_up: Callable[[], bool] | None = None,
        standing: bool = False,
    ) -> None:
        """If `standing`, one worker is always ready. Others run only while there are jobs."""
        self._role, self._most_bytes, self._warm_up = role, most_bytes, warm_up
        self._waiting: FairQueue[Job[Any]] = FairQueue()
        self._spare: FairQueue[Job[Any]] = FairQueue()
        self._chores = [deque[Job[Any]](maxlen=MOST_CHORES) for _ in range(workers)]
        self._added = Event()
        self.compiled = Event()  # Set once `warm_up` has left its hot loops in numba's cache.
        self._supervisors = [
            gevent.spawn(self._supervise, n, standing and n == 0) for n in range(workers)
        ]

    def __len__(self) -> int:
        return len(self._waiting) + len(self._spare)

    def submit(
        self,
        call: Callable[[], Result],
        client: Client,
        feature: str | None = None,
        spare: bool = False,
    ) -> Job[Result]:
        """Queue a job. Its future's callbacks run on the loop, and cancelling it drops the job.

        When too many wait, the client who has most loses their newest to a `BusyError`. A `spare`
        job waits for all others, and only the first worker takes it, which leaves a core free.
        """
        job, queue = Job(call, feature), self._spare if spare else self._waiting
        queue.add(client, job)
        job.add_done_callback(partial(self._forget, queue, client))
        if len(queue) > BACKLOG:
            queue.surplus().set_exception(BusyError())
        self._added.set()
        return job

    def tell_all(self, call: Callable[[], object]) -> None:
        """Have each worker start, and make this call when no job waits."""
        for chores in self._chores:
            chores.append(Job(call, None))
        self._added.set()

    def drop(self, client: Client) -> None:
        """Cancel the waiting jobs of a client who has gone."""
        for job in self._waiting.of(client):
            job.cancel()

    def stop(self) -> None:
        gevent.killall(self._supervisors)

    def _forget(self, queue: FairQueue[Job[Any]], client: Client, job: Any) -> None:
        queue.discard(client, job)
        del job.call  # It may hold an upload.

    def _supervise(self, number: int, standing: bool) -> None:
        held: Job[Any] | None = None  # Taken by a worker that has made way for a fresh one.
        while True:
            if not (standing or held):
                self._wait_for_a_job(number, None)
                gevent.sleep(KEPT_WAITING if number else 0)
                if not self._has_work(number):
                    continue
            worker = Worker(self._role)
            try:
                if self._make_ready(worker):
                    held = self._work(worker, number, held, standing)
            finally:
                worker.end()

    def _make_ready(self, worker: Worker) -> bool:
        """It takes no job until it has answered, so that a failed start costs nobody theirs."""
        compiled, error = worker.ask(self._warm_up or bool)
        first_time = not self.compiled.is_set()
        self.compiled.set()
        if isinstance(error, CrashError):
            for chores in self._chores:  # Else it would be started for them for ever.
                chores.clear()
            gevent.sleep(1)
            log.warning("A worker ended with status %s as it started", worker.status)
            return False
        # Compiling leaves 50 MB behind. The next worker only reads the cache.
        return not (compiled and first_time)

    def _work(
        self, worker: Worker, number: int, job: Job[Any] | None, standing: bool
    ) -> Job[Any] | None:
        """Run jobs until the worker should end. Return one that it took and did not begin."""
        used, feature = False, None
        while job or self._wait_for_a_job(number, None if standing and not used else IDLE_TIMEOUT):
            if not job:
                job = self._take(number)
                job.set_running_or_notify_cancel()
            # Each feature leaves its libraries behind, which a small host has no room for.
            crowded = used and job.feature != feature and worker.resident() > self._most_bytes / 2
            if crowded or worker.status is not None:  # Dying idle should cost nobody their job.
                return job
            survived, used, feature, job = _run(worker, job), True, job.feature, None
            if not survived or worker.resident() > self._most_bytes:
                break
        return None

    def _has_work(self, number: int) -> bool:
        return bool(self._waiting or self._chores[number] or (number == 0 and self._spare))

    def _take(self, number: int) -> Job[Any]:
        if self._waiting:
            return self._waiting.take()
        return self._chores[number].popleft() if self._chores[number] else self._spare.take()

    def _wait_for_a_job(self, number: int, seconds: float | None) -> bool:
        """Jobs that are not for this worker do not keep it from ending."""
        deadline = None if seconds is None else time.monotonic() + seconds
        while not self._has_work(number):
            self._added.clear()
            left = None if deadline is None else deadline - time.monotonic()
            if (left is not None and left <= 0) or not self._added.wait(left):
                return False
        return True


def _run(worker: Worker, job: Job[Any]) -> bool:
    """See a job through, and say whether the worker is able to take another."""
    result, error = worker.ask(job.call, LONGEST_JOB)
    if error:
        job.set_exception(error)
    else:
        job.set_result(result)
    if isinstance(error, CrashError):
        log.warning("A job crashed its worker or took too long, and the worker is replaced")
    return not isinstance(error, CrashError)
