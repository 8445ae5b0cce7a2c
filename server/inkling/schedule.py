"""Work that comes round again and again, on the socket loop."""

import logging
from collections.abc import Callable

import gevent

log = logging.getLogger(__name__)


def every(seconds: float, work: Callable[[], object]) -> gevent.Greenlet:
    """Call `work` now, and again so long after each call ends. One failure stops nothing."""

    def repeat() -> None:
        while True:
            try:
                work()
            except Exception:
                log.exception("Regular work failed, and will be tried again")
            gevent.sleep(seconds)

    return gevent.spawn(repeat)
