"""The operator's download of the large model. It goes on whether or not a page is watching."""

import logging
from typing import Literal

import gevent

from inkling.features.lists import jobs
from inkling.workers.process import Worker
from inkling_models.sketch import large

log = logging.getLogger(__name__)

BYTES = 813_470_650  # The library's `download.SIZE`, whose module is too heavy for this process.


class Download:
    def __init__(self) -> None:
        self.stage: Literal["fetching", "preparing"] | None = None  # While it runs.
        self.error: Exception | None = None

    @property
    def fetched(self) -> int:
        """It is read from the disk, so it is right after a restart too."""
        try:
            return sum(x.stat().st_size for x in (large.folder() / "partial-download").iterdir())
        except OSError:
            return 0

    def start(self) -> None:
        if not (self.stage or large.installed()):
            self.stage, self.error = "fetching", None
            gevent.spawn(self._run)

    def _run(self) -> None:
        worker = Worker("stream")
        try:
            stage, error = worker.ask(jobs.install)
            while not error:
                self.stage = stage
                stage, error = worker.ask()
            if not isinstance(error, StopIteration):
                log.warning("The large model was not installed: %s", error)
                self.error = error
        finally:
            worker.end()
            self.stage = None
