"""The origin check and the security headers, for every HTTP request."""

from flask import Flask, Response, abort, request

from inkling.settings import Settings

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def register(app: Flask, settings: Settings) -> None:
    @app.before_request
    def check_origin() -> None:
        if not settings.allows(request.origin, request.host):
            abort(403, "this site is not in the server's INKLING_ORIGINS")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(HEADERS)
        if request.path.startswith("/api/"):
            response.vary.add("Origin")
            response.cache_control.no_store = True
            # Never with credentials: other sites may ask for guesses, but not as a player.
            if request.origin and settings.allows(request.origin, request.host):
                response.access_control_allow_origin = request.origin
                response.headers["Access-Control-Allow-Headers"] = "Content-Type"
        return response
