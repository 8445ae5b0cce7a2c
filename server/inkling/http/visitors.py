"""Who is asking, and the address by which others can reach this server."""

import secrets
from urllib.parse import urlsplit

from flask import current_app, request, session

from inkling.http import limits
from inkling.services import services
from inkling.workers.sharing import Client

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def player() -> str:
    """The cookie holds only this random id, which ties a browser to its games and drawings."""
    session.permanent = True
    return str(session.setdefault("player", secrets.token_urlsafe(16)))


def client() -> Client:
    """Whose turn a request takes. Programs without a cookie differ only in what they ask for."""
    name = f"{session.get('player')} {request.endpoint}"
    return Client(limits.subscriber(request.remote_addr), name)


def public_url(path: str) -> str:
    """Return a link that works on somebody else's device, if any can."""
    shared = current_app.config.get("SHARED_AT") if _is_local(request.host_url) else None
    own = shared[0] if shared else request.host_url.rstrip("/")
    return (services().settings.public_origin or own) + path


def only_local() -> bool:
    return _is_local(public_url("/"))


def _is_local(url: str) -> bool:
    return urlsplit(url).hostname in LOOPBACK
