"""gunicorn's settings and worker: `gunicorn --config python:inkling.gunicorn`.

The app is imported only in the worker, once gevent has patched the standard library there.
"""

import os
import socket
import sys
from functools import partial
from typing import Any

import gevent
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.arbiter import Arbiter
from gunicorn.http.unreader import SocketUnreader
from gunicorn.workers.base_async import AsyncWorker
from gunicorn.workers.ggevent import GeventWorker

from inkling.timeouts import DRAIN_SECONDS, IDLE_TIMEOUT
from inkling_models.errors import InputError

wsgi_app = "inkling.serving:start()"
bind = f"0.0.0.0:{os.environ.get('PORT') or 8000}"
worker_class = "inkling.gunicorn.Worker"
workers = 1  # Whatever WEB_CONCURRENCY says: long-polling fails across workers.
worker_connections = 10_000
keepalive = IDLE_TIMEOUT  # It also bounds the wait for a slow phone's headers.
timeout = 120  # The first start compiles the hot loops.
graceful_timeout = 2 * DRAIN_SECONDS + 3
limit_request_line = 8190  # A recolouring has two palettes in its query.
secure_scheme_headers: dict[str, str] = {}  # INKLING_PROXIES alone says who is believed.
control_socket_disable = True

# On a host with many cores, each idle BLAS thread would hold memory.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Else each upload has a megabyte read ahead, which no limit counts and every read copies.
SocketUnreader.max_body_chunk = 1 << 14


class Worker(GeventWorker):  # type: ignore[misc]
    """gunicorn's own would wait for the WebSockets to close, and then drop the queued writes."""

    def load_wsgi(self) -> None:
        try:
            super().load_wsgi()
        except (InputError, OSError) as error:
            self.log.error("%s", error)
            sys.exit(Arbiter.WORKER_BOOT_ERROR)

    def run(self) -> None:
        from inkling import serving

        pool = Pool(self.worker_connections)
        servers = [StreamServer(x, partial(self.handle, x), spawn=pool) for x in self.sockets]
        for server in servers:
            server.max_accept = serving.MAX_ACCEPT
            server.start()
        while self.alive:
            self.notify()
            gevent.sleep(0.25)
        for server in servers:
            server.close()
        serving.drain(self.wsgi)

    def handle(self, listener: socket.socket, client: socket.socket, address: Any) -> None:
        client.settimeout(IDLE_TIMEOUT)
        AsyncWorker.handle(self, listener, client, address)  # GeventWorker's clears the timeout.

    def handle_quit(self, *signalled: object) -> None:
        """Ctrl+C stops it in order too."""
        self.handle_exit(*signalled)
