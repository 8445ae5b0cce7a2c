"""A network between a browser and its servers, which a test can spoil."""

import itertools
import select
import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit


class Proxy:
    """Each new connection goes to the next server, as with a balancer that is not sticky.

    `websockets` may be "refused", or "ignored" by a firewall that never answers them.
    """

    def __init__(self, *servers, websockets="allowed"):
        self._ports = itertools.cycle(urlsplit(each.url).port for each in servers)
        self._websockets = websockets
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets, self._dead, self._silent = [], set(), False
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.sent = bytearray()  # All that browsers have sent, in which to look for requests.
        threading.Thread(target=self._accept, daemon=True).start()

    def go_silent(self):
        """Stop forwarding, and tell neither end."""
        self._silent = True
        self._dead.update(self._sockets)

    def recover(self):
        """Forward new connections. The old ones stay dead, as after a change of network."""
        self._silent = False

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                self._sockets.append(client)
                if self._silent:
                    self._dead.add(client)
                threading.Thread(target=self._forward, args=[client], daemon=True).start()

    def _forward(self, client):
        with suppress(OSError, ValueError), client, socket.socket() as server:
            server.connect(("127.0.0.1", next(self._ports)))
            while True:
                source = select.select([client, server], [], [])[0][0]
                data = source.recv(65536)
                if source is client:
                    self.sent += data
                    if b"transport=websocket" in data and self._websockets != "allowed":
                        if self._websockets == "refused":
                            return client.sendall(b"HTTP/1.1 403 No\r\nContent-Length: 0\r\n\r\n")
                        self._dead.add(client)
                if client in self._dead:
                    while data:  # Not even the server's closing gets through.
                        data = client.recv(65536)
                if not data:
                    return None
                (server if source is client else client).sendall(data)
        return None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for each in [self._listener, *self._sockets]:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
        self._listener.close()
