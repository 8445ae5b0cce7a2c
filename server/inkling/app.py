"""The app factory. Whoever calls it must have let gevent patch the standard library first."""

import gc
from datetime import timedelta

from flask import Flask
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from inkling.http import bodies, connections, languages, pages, safety
from inkling.live import transport
from inkling.live.handlers import Handlers
from inkling.services import Services
from inkling.settings import Settings

MAX_FORM_BYTES = 1 << 20  # Any other body is read by `http.bodies`, which has its own limits.


def create_app(settings: Settings | None = None) -> Flask:
    settings = settings or Settings.from_environment()
    app = Flask("inkling")
    app.config.update(
        SECRET_KEY=settings.secret_key,
        MAX_CONTENT_LENGTH=MAX_FORM_BYTES,
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),  # The longest that browsers allow.
        SESSION_REFRESH_EACH_REQUEST=False,  # Pages renew it. A static file should not carry it.
        SESSION_COOKIE_NAME="inkling",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=(settings.public_origin or "").startswith("https:"),
        # Not JSON: a photo's answers are large, and compressing them would hold up the ink.
        COMPRESS_MIMETYPES=["text/html", "text/css", "text/javascript", "image/svg+xml"],
    )
    services = app.extensions["inkling"] = Services.start(settings)
    Compress(app)
    connections.register(app)
    bodies.register(app, settings)
    languages.register(app)
    safety.register(app, settings)
    pages.register(app, settings)
    app.extensions["inkling.live"] = Handlers(transport.attach(app, settings), services)
    # Outermost, so that sockets see the client's address too.
    app.wsgi_app = ProxyFix(app.wsgi_app, settings.proxies, min(settings.proxies, 1))  # type: ignore[method-assign]
    gc.freeze()  # Else each full collection walks the start-up objects, and stalls every player.
    return app
