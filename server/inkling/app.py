"""The app factory. Whoever calls it must have let gevent patch the standard library first."""

import gc
from datetime import timedelta
from typing import Any

from engineio.payload import Payload
from flask import Flask
from flask_babel import Babel
from flask_socketio import SocketIO

from inkling import pages, safety
from inkling.live import events
from inkling.live.handlers import Handlers
from inkling.services import Services
from inkling.settings import Settings

MAX_JSON_BYTES = 8 << 20


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.from_environment()
    app = Flask("inkling")
    app.config.update(
        SECRET_KEY=settings.secret_key,
        MAX_CONTENT_LENGTH=MAX_JSON_BYTES,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # The longest that browsers allow.
        SESSION_COOKIE_NAME="inkling",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=(settings.public_origin or "").startswith("https:"),
    )
    services = app.extensions["inkling"] = Services.start(settings)
    Babel(app)
    safety.guard(app, settings)
    pages.register(app)

    def allows(origin: str | None, environ: dict[str, Any]) -> bool:
        return settings.allows(origin, environ.get("HTTP_HOST", ""))

    # Under long-polling a burst shares one request, and the default would drop the connection.
    Payload.max_decode_packets = 10 * events.BURST
    # Asynchronous handlers would reorder a player's events.
    socketio = SocketIO(app, async_mode="gevent", async_handlers=False, cors_allowed_origins=allows)
    Handlers(socketio, services)
    gc.freeze()  # Else each full collection walks the start-up objects, and stalls every player.
    return app
