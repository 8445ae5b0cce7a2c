"""Engine.IO's side of a connection, over either transport: its heartbeat, and its fair share."""

import time
from typing import Any

import gevent
from engineio import packet
from engineio.exceptions import SocketIsClosedError
from engineio.socket import Socket as Base

from inkling.live.allowance import Allowance
from inkling.live.websocket import YIELD, WebSocket

# In seconds. A client gives up when it has had no ping for the sum of the first two.
PING_INTERVAL = 3
PING_TIMEOUT = 4
LONGEST_SILENCE = 30  # The server waits longer, since a tab may be frozen for a moment.
MOST_UNREAD = 2000  # Packets that wait for a client to take them.
TURN = 0.002  # Seconds of one client's messages before the others are served.
# After a large message, the client's next waits about twice as long as that one can have taken.
PAUSE_PER_BYTE = 1e-6
LONGEST_PAUSE = 0.1


class Socket(Base):  # type: ignore[misc]
    def __init__(self, server: Any, sid: str) -> None:
        super().__init__(server, sid)
        self.allowance = Allowance()
        self.last_ping = None  # So the library's own check of pongs never closes it.
        self._heard_at = self._turn_began = self._paused_until = time.monotonic()
        self._handling = False
        self._websocket: WebSocket | None = None
        self._posted: int | None = None  # How many packets of a polling request have been taken.
        gevent.spawn(self._ping)

    def receive(self, pkt: packet.Packet) -> None:
        self._take_turn()
        size = len(pkt.data) if isinstance(pkt.data, str | bytes) else 0
        self.allowance.spend(size, time.monotonic(), self._was_queued())
        if self.allowance.flooding or self.queue.qsize() > MOST_UNREAD:
            self.close()
        if self.closed:
            raise SocketIsClosedError
        pause = 0 if self.allowance.exceeded else min(size * PAUSE_PER_BYTE, LONGEST_PAUSE)
        self._handling = True
        try:
            super().receive(pkt)
        finally:
            self._handling, self._heard_at = False, time.monotonic()
            self._paused_until = self._heard_at + pause

    def _take_turn(self) -> None:
        now = time.monotonic()
        if now - self._heard_at > TURN and now > self._paused_until:
            self._turn_began = now
        elif now - self._turn_began > TURN:
            gevent.sleep(max(self._paused_until - now, YIELD))
            self._turn_began = time.monotonic()

    def _was_queued(self) -> bool:
        if self._posted is None:
            return bool(self._websocket and self._websocket.queued)
        self._posted += 1
        return self._posted > 1

    def handle_post_request(self, environ: dict[str, Any]) -> None:
        """Any fault ends the connection, as it does a WebSocket, so no message is lost unseen."""
        try:
            if self._posted is not None:
                raise ValueError("a second request could overtake the first")
            self._posted = 0
            super().handle_post_request(environ)
            self._posted = None
        except Exception as error:
            self.close()
            raise SocketIsClosedError from error

    def _websocket_handler(self, ws: WebSocket) -> Any:
        self._websocket = ws
        try:
            return super()._websocket_handler(ws)
        except ValueError:  # What came was no Engine.IO packet.
            self.close(abort=True)
            return []

    def close(self, wait: bool = True, abort: bool = False, reason: str | None = None) -> None:
        """Never wait for the client to take what is queued: it may never ask."""
        super().close(False, abort, reason)

    def schedule_ping(self) -> None:
        """Pings do not wait for pongs, which would queue behind any slow handler."""

    def _ping(self) -> None:
        while True:
            gevent.sleep(PING_INTERVAL)
            if not self._handling and time.monotonic() - self._heard_at > LONGEST_SILENCE:
                self.close(reason=self.server.reason.PING_TIMEOUT)
            if self.closed:
                return
            self.send(packet.Packet(packet.PING))
