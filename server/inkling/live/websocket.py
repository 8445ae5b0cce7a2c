"""A WebSocket that is read only when the next message is wanted.

The library's own reads ahead without limit, so all that a client sent too fast was kept in memory.
Here it waits in the network's buffers, and TCP slows the client down.
"""

import socket
from collections.abc import Callable
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

import gevent
import simple_websocket
from engineio.async_drivers.gevent import WebSocketWSGI
from wsproto.utilities import LocalProtocolError

CHUNK = 8192  # Bytes. Even as the smallest frames, so many take only a few milliseconds.
# Seconds. A sleep of none would let fifty callbacks run before any other socket was read.
YIELD = 0.0001


class _OnDemand(simple_websocket.Server):
    def __init__(self, environ: dict[str, Any], most_bytes: int) -> None:
        no_reader: Any = lambda target: SimpleNamespace(name="", start=lambda: None)  # noqa: E731
        super().__init__(environ, max_message_size=most_bytes, thread_class=no_reader)
        self.queued = False  # The latest message had begun to come before the one ahead was taken.
        self._more = False

    def receive(self, timeout: float | None = None) -> str | bytes | None:
        """Return the next message, or None once the connection has ended."""
        self.queued = self._more or bool(self.input_buffer)
        while self.connected and not self.input_buffer:
            try:
                data = self.sock.recv(CHUNK)
                self._more = len(data) == CHUNK
                self.ws.receive_data(data)
                self.connected = bool(data) and self._handle_events()
            except (OSError, LocalProtocolError):
                self.connected = False
            if not self.input_buffer:
                gevent.sleep(YIELD)
        return self.input_buffer.pop(0) if self.input_buffer else None


class WebSocket(WebSocketWSGI):  # type: ignore[misc]
    def __init__(self, handler: Callable[..., Any], server: Any) -> None:
        self.app, self._most_bytes = handler, server.max_http_buffer_size

    def __call__(self, environ: dict[str, Any], start_response: Any) -> Any:
        # Browsers offer compression, which would cost more memory than all the rest of a socket.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        self.ws = _OnDemand(environ, self._most_bytes)
        with self.ws.sock:
            result = self.app(self)
        if self.ws.mode == "gunicorn":
            raise StopIteration  # It tells gunicorn to write no response.
        return result

    @property
    def queued(self) -> bool:
        return self.ws.queued

    def close(self) -> None:
        with suppress(OSError):
            super().close()
        with suppress(OSError):
            self.ws.sock.shutdown(socket.SHUT_RDWR)  # A client that has gone would never do so.
