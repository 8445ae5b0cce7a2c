"""The operator is whoever has opened the link that the server logs as it starts.

Where a request comes from proves nothing: a proxy or a tunnel brings everybody from loopback.
"""

import hmac

from flask import request, session

from inkling.services import services


def admit(key: str) -> bool:
    if _is_right(key):
        session["operator"], session.permanent = key, True
    return _is_right(key)


def is_here() -> bool:
    """A site in INKLING_ORIGINS may call the API, but never as the operator."""
    own = (services().settings.public_origin, f"http://{request.host}", f"https://{request.host}")
    return request.origin in (None, *own) and _is_right(session.get("operator", ""))


def _is_right(key: str) -> bool:
    return hmac.compare_digest(key.encode(), services().settings.operator_key.encode())
