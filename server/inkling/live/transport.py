"""Socket.IO, set up for many small messages on many connections."""

import re
from types import SimpleNamespace
from typing import Any

import engineio.socket
import msgspec
from engineio.payload import Payload
from flask import Flask
from flask_socketio import SocketIO
from socketio.packet import Packet

from inkling.live import engine
from inkling.live.allowance import BURST
from inkling.live.websocket import WebSocket
from inkling.settings import Settings

MAX_MESSAGE_BYTES = 1_000_000
EVENT_NAME = re.compile(r'\[\s*"(\w{1,32})"')


def _unparsed(text: str) -> list[str] | str:
    """Give a handler its event's whole text.

    So a message past the allowance is never parsed, and JSON that cannot be read is refused with
    an ack like any other.
    """
    named = EVENT_NAME.match(text)
    return [named[1], text] if named else text


JSON = SimpleNamespace(
    dumps=lambda value, **_: msgspec.json.encode(value).decode(), loads=_unparsed
)


class TextPacket(Packet):  # type: ignore[misc]
    uses_binary_events = False  # Else every message is searched, item by item, for bytes.


def attach(app: Flask, settings: Settings) -> SocketIO:
    def allows(origin: str | None, environ: dict[str, Any]) -> bool:
        return settings.allows(origin, environ.get("HTTP_HOST", ""))

    # Under long-polling a burst shares one request, and the default would drop the connection.
    Payload.max_decode_packets = 10 * BURST
    engineio.socket.Socket = engine.Socket  # The library has no option for either.
    socketio = SocketIO(
        app,
        async_mode="gevent",
        async_handlers=False,  # They would reorder a player's events.
        cors_allowed_origins=allows,
        max_http_buffer_size=MAX_MESSAGE_BYTES,
        ping_interval=engine.PING_INTERVAL,
        ping_timeout=engine.PING_TIMEOUT,
        json=JSON,
        serializer=TextPacket,
    )
    socketio.server.eio._async = {**socketio.server.eio._async, "websocket": WebSocket}
    return socketio
