"""Socket.IO, set up for many small messages on many connections."""

import json
from types import SimpleNamespace
from typing import Any

import msgspec
from engineio.async_drivers.gevent import WebSocketWSGI
from engineio.payload import Payload
from flask import Flask
from flask_socketio import SocketIO
from socketio.packet import Packet

from inkling.live import payloads
from inkling.settings import Settings

MAX_MESSAGE_BYTES = 1_000_000
# The standard library reads what msgspec will not, such as NaN, which then gets a proper refusal.
JSON = SimpleNamespace(
    dumps=lambda value, **_: msgspec.json.encode(value).decode(), loads=json.loads
)


class TextPacket(Packet):  # type: ignore[misc]
    uses_binary_events = False  # Else every message is searched, item by item, for bytes.


class WebSocket(WebSocketWSGI):  # type: ignore[misc]
    def __call__(self, environ: dict[str, Any], start_response: Any) -> Any:
        # Browsers offer compression, which would cost more memory than all the rest of a socket.
        environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
        # Engine.IO checks a message's size only once it has all been read.
        self.server_args["max_message_size"] = MAX_MESSAGE_BYTES
        return super().__call__(environ, start_response)


def attach(app: Flask, settings: Settings) -> SocketIO:
    def allows(origin: str | None, environ: dict[str, Any]) -> bool:
        return settings.allows(origin, environ.get("HTTP_HOST", ""))

    # Under long-polling a burst shares one request, and the default would drop the connection.
    Payload.max_decode_packets = 10 * payloads.BURST
    socketio = SocketIO(
        app,
        async_mode="gevent",
        async_handlers=False,  # They would reorder a player's events.
        cors_allowed_origins=allows,
        max_http_buffer_size=MAX_MESSAGE_BYTES,
        json=JSON,
        serializer=TextPacket,
    )
    socketio.server.eio._async = {**socketio.server.eio._async, "websocket": WebSocket}
    return socketio
