"""For whoever runs the server: whether it is alive, whether it is ready, and its figures."""

import ipaddress

import prometheus_client
from flask import Blueprint, Response, abort, current_app, request
from flask.typing import ResponseReturnValue

from inkling import metrics
from inkling.http import bodies
from inkling.services import services

blueprint = Blueprint("operations", __name__)


@blueprint.get("/healthz")
def health() -> dict[str, bool]:
    return {"alive": True}


@blueprint.get("/readyz")
def readiness() -> ResponseReturnValue:
    """Without Redis a room still plays, so that is reported and no more."""
    reachable = _reachable()
    ready = reachable["database"] and not current_app.config.get("DRAINING")
    return {"ready": ready, **reachable}, 200 if ready else 503


@blueprint.get("/metrics")
def figures() -> Response:
    through_a_proxy = "X-Forwarded-For" in request.headers
    if through_a_proxy or ipaddress.ip_address(request.remote_addr or "").is_global:
        abort(404)
    metrics.WAITING.labels("database").set(len(services().database))
    metrics.WAITING.labels("jobs").set(len(services().pool.play))
    metrics.WAITING.labels("bulk_jobs").set(len(services().pool.bulk))
    metrics.WAITING.labels("large_jobs").set(len(services().pool.large))
    metrics.WAITING.labels("uploads").set(len(bodies.memory()))
    for service, answers in _reachable().items():
        metrics.REACHABLE.labels(service).set(answers)
    text = prometheus_client.generate_latest()
    return Response(text, content_type=prometheus_client.CONTENT_TYPE_LATEST)


def _reachable() -> dict[str, bool]:
    bus = current_app.extensions["inkling.live"].sync.bus
    return {"database": services().database.reachable, **({"redis": bus.reachable} if bus else {})}
