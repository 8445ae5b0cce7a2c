"""The page and its endpoints."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import msgspec
from flask import Blueprint, Response, render_template, stream_with_context
from msgspec import Meta, Struct

from inkling.features.makeup import jobs
from inkling.http.api import as_json
from inkling.http.languages import locale
from inkling.http.uploads import Plain, run_on_upload, uploaded
from inkling.refusals import refusal
from inkling.services import services
from inkling_models import extras, makeup
from inkling_models.errors import CodedError
from inkling_models.makeup.painting import STRONGEST

blueprint = Blueprint("makeup", __name__, template_folder="templates")

USUAL = makeup.Strengths()

Count = Annotated[int, Meta(ge=1, le=1 << 30)]
Place = Annotated[int, Meta(ge=0, le=1 << 30)]


class Trying(Struct, forbid_unknown_fields=True):
    which: Count = 1
    look: str | None = None
    split: Count | None = None
    reference_which: Count | None = None

    def __post_init__(self) -> None:
        if bool(self.look) == bool(self.split):
            raise ValueError("give either a look, or split and a reference photo")


class Applying(Struct, forbid_unknown_fields=True):
    split: Count
    left: Place
    top: Place
    width: Count
    height: Count
    eyes: float = USUAL.eyes
    lips: float = USUAL.lips
    foundation: float = USUAL.foundation
    skin_tone: float = USUAL.skin_tone


@blueprint.get("/makeup")
def page() -> str:
    return render_template(
        "makeup.html",
        deep=extras.installed("deep"),
        looks=makeup.LOOKS,
        usual=USUAL,
        strongest=STRONGEST,
    )


@blueprint.post("/api/makeup/faces")
def examine() -> Response:
    body = run_on_upload(jobs.examine, Plain)
    return as_json(body)


@blueprint.post("/api/makeup/layers")
def layers() -> Response:
    body = run_on_upload(jobs.quick_layers, Trying)
    return as_json(body)


@blueprint.post("/api/makeup/refine")
def refine() -> Response:
    """Progress comes a line at a time. Closing the connection cancels the job."""
    with uploaded(Trying) as (body, asked):
        job = partial(jobs.layers, body, method="deep", **asked)
    steps = services().pool.stream(job)

    def lines() -> Iterator[bytes]:
        try:
            for line in steps:
                yield line or b"\n"  # Writing is the only way to learn that nobody is reading.
        except CodedError as error:
            yield msgspec.json.encode(refusal(error, locale())) + b"\n"
        finally:
            steps.close()

    unbuffered = {"X-Accel-Buffering": "no"}
    return Response(stream_with_context(lines()), 200, unbuffered, "application/x-ndjson")


@blueprint.post("/api/makeup/apply")
def apply() -> Response:
    content, kind = run_on_upload(jobs.apply, Applying)
    return Response(content, mimetype=f"image/{kind}")
