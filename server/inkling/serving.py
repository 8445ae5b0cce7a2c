"""Starting and stopping the app, and gevent's own server, which suits a laptop and Windows."""

import ipaddress
import logging
import signal
import socket
import sys
import time
from collections.abc import Callable
from typing import Any

import gevent
import ifaddr
from flask import Flask
from gevent.event import Event
from gevent.pywsgi import WSGIHandler, WSGIServer

from inkling import metrics
from inkling.app import create_app
from inkling.http import connections
from inkling.schedule import every
from inkling.timeouts import DRAIN_SECONDS, IDLE_TIMEOUT
from inkling_models.errors import InputError
from inkling_models.sketch import large

log = logging.getLogger(__name__)

MOST_FILES = 1 << 16
MAX_ACCEPT = 8  # New connections in one turn of the loop, so that a burst cannot hold up the ink.


class Handler(WSGIHandler):  # type: ignore[misc]
    def get_environ(self) -> dict[str, Any]:
        return {**super().get_environ(), connections.SOCKET: self.socket}

    def handle_one_response(self) -> None:
        super().handle_one_response()
        if "Upgrade" in self.headers:  # What follows a WebSocket is no request.
            self.close_connection = True


class Server(WSGIServer):  # type: ignore[misc]
    handler_class = Handler
    max_accept = MAX_ACCEPT

    def handle(self, sock: socket.socket, address: Any) -> None:
        # A win sends two small frames, and Nagle's algorithm would hold the second for 40 ms.
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        sock.settimeout(IDLE_TIMEOUT)
        super().handle(sock, address)


def serve(port: int, share: bool, ready: Callable[[list[str]], None]) -> None:
    """Serve until interrupted. `ready` is given the addresses to open, this machine's first."""
    app = _start()
    host = "0.0.0.0" if share else "127.0.0.1"  # noqa: S104
    server = Server((host, port), app, backlog=1024, log=None)
    try:
        server.start()
    except OSError as error:
        raise InputError(
            f"cannot listen on port {port}, so try --port: {error.strerror}"
        ) from error
    shared = [f"http://{x}:{server.server_port}" for x in (_network_addresses() if share else [])]
    app.config["SHARED_AT"] = shared
    stopping = Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(stop, stopping.set)
    ready([f"http://127.0.0.1:{server.server_port}", *shared])
    _offer_large_model(app, f"http://127.0.0.1:{server.server_port}")
    stopping.wait()
    server.close()
    drain(app)


def start() -> Flask:
    """For gunicorn."""
    app = _start()
    _offer_large_model(app)
    return app


def _start() -> Flask:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("inkling").setLevel(logging.INFO)
    _allow_many_sockets()
    # It would keep a stack trace for each greenlet, and a socket has four.
    gevent.config.track_greenlet_tree = False
    app = create_app()
    every(0.25, _measure_lag)
    return app


def _offer_large_model(app: Flask, own: str = "") -> None:
    """Log the operator's link. Whoever can read the log is the operator."""
    if not large.installed():
        settings = app.extensions["inkling"].settings
        link = f"{settings.public_origin or own}/operator/{settings.operator_key}"
        log.info("To play with any word, get the large model at %s (keep this link private)", link)


def drain(app: Flask) -> None:
    """Finish what is under way, and send the players on to another server."""
    log.info("Stopping")
    app.config["DRAINING"] = True
    services = app.extensions["inkling"]
    app.extensions["inkling.live"].stop()
    with gevent.Timeout(DRAIN_SECONDS, False):
        while True:
            gevent.sleep(0.1)  # First, for a request that has only just been accepted.
            if not app.extensions["inkling.requests"]:
                break
    services.pool.stop()
    services.database.drain(DRAIN_SECONDS)
    log.info("Stopped")


def _measure_lag() -> None:
    began = time.monotonic()
    gevent.sleep(0.01)
    metrics.LAG.observe(max(time.monotonic() - began - 0.01, 0))


def _allow_many_sockets() -> None:
    """A WebSocket takes two files, and the usual limit is 1,024, or 256 on a Mac."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, MOST_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, most), hard))


def _network_addresses() -> list[str]:
    """The likeliest first: home and school networks, before those of containers and VPNs."""
    own = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4)
    addresses = (ipaddress.ip_address(str(each)) for each in own)
    usable = [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
    return sorted(usable, key=lambda each: (not each.startswith("192.168."), each[:3] != "10."))
