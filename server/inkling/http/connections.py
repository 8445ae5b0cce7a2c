"""The socket under a request: noticing that its client has left, and closing it in order."""

import socket
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

import gevent
from flask import Flask, request
from gevent.lock import Semaphore
from gevent.select import select
from gevent.socket import wait_read
from werkzeug.wsgi import ClosingIterator, get_content_length

SOCKET = "inkling.socket"  # Where gevent's server puts it in the environ.
BODY_READ = "inkling.body_read"
SMALL_BODY = 1 << 14  # Bytes. The server itself skips so few, and keeps the connection.
LINGER_SECONDS = 30

_skipping = Semaphore()  # However many connections are skipped, they take one turn of the loop.


def register(app: Flask) -> None:
    """Keep the set of requests not yet answered in full, which a stopping server waits for."""
    under_way = app.extensions["inkling.requests"] = set()
    inner = app.wsgi_app

    def tracked(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        def finish() -> None:
            under_way.discard(id(environ))
            if _body_remains(environ):
                _close_gently(_socket(environ))

        under_way.add(id(environ))
        return ClosingIterator(inner(environ, start_response), finish)

    app.wsgi_app = tracked  # type: ignore[method-assign]


@contextmanager
def on_leaving(act: Callable[[], object]) -> Iterator[None]:
    """Call `act` if the client closes its connection meanwhile. Its body must have been read."""
    link = _socket(request.environ)

    def watch() -> None:
        wait_read(link.fileno())
        if _is_closed(link):
            act()

    watcher = gevent.spawn(watch)
    try:
        yield
    finally:
        watcher.kill()


def has_left() -> bool:
    link = _socket(request.environ)
    return bool(select([link], [], [], 0)[0]) and _is_closed(link)


def _is_closed(readable: socket.socket) -> bool:
    """If not, the client has sent its next request already."""
    try:
        return not socket.socket.recv(readable, 1, socket.MSG_PEEK)  # The base class's, under TLS.
    except OSError:
        return True


def _socket(environ: dict[str, Any]) -> socket.socket:
    return cast(socket.socket, environ.get(SOCKET) or environ["gunicorn.socket"])


def _body_remains(environ: dict[str, Any]) -> bool:
    if BODY_READ in environ:
        return not environ[BODY_READ]
    return "HTTP_TRANSFER_ENCODING" in environ or (get_content_length(environ) or 0) > SMALL_BODY


def _close_gently(link: socket.socket) -> None:
    """Skip what the client is still sending: closing at once would lose it the answer.

    Both servers would skip it themselves, but without a deadline, and without yielding to the ink.
    """
    with suppress(OSError), gevent.Timeout(LINGER_SECONDS, False):
        link.shutdown(socket.SHUT_WR)
        while link.recv(1 << 16):
            with _skipping:
                gevent.sleep(0)
    with suppress(OSError):
        link.shutdown(socket.SHUT_RDWR)
