"""Run the app in gevent's own server, which needs no fork and so suits Windows too."""

import ipaddress
import signal
import socket
from collections.abc import Callable
from typing import Any

import gevent
import ifaddr
from gevent.pywsgi import WSGIServer

from inkling.app import create_app
from inkling_models.errors import InputError


class Server(WSGIServer):  # type: ignore[misc]
    def handle(self, sock: socket.socket, address: Any) -> None:
        # A win sends two small frames, and Nagle's algorithm would hold the second for 40 ms.
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().handle(sock, address)


def serve(port: int, share: bool, ready: Callable[[list[str]], None]) -> None:
    """Serve until interrupted. `ready` is given the addresses to open, this machine's first."""
    app = create_app()
    server = Server(("0.0.0.0" if share else "127.0.0.1", port), app, backlog=1024, log=None)  # noqa: S104
    try:
        server.start()
    except OSError as error:
        raise InputError(
            f"cannot listen on port {port}, so try --port: {error.strerror}"
        ) from error
    hosts = ["127.0.0.1", *(_network_addresses() if share else [])]
    for stop in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(stop, server.stop, timeout=0)
    ready([f"http://{host}:{server.server_port}" for host in hosts])
    server.serve_forever()
    app.extensions["inkling"].database.drain()


def _network_addresses() -> list[str]:
    own = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4)
    addresses = (ipaddress.ip_address(str(each)) for each in own)
    return [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
