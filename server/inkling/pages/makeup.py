"""Try on a reference photo's makeup."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

import msgspec
from flask import Blueprint, Response, render_template, stream_with_context
from msgspec import Meta, Struct

from inkling.jobs import BusyError, CrashError, Named
from inkling.languages import explained
from inkling.pages.uploads import Plain, run_on_upload, uploaded
from inkling.services import services
from inkling_models import extras
from inkling_models.errors import InputError

blueprint = Blueprint("makeup", __name__)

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
    eyes: float = 1
    lips: float = 1
    foundation: float = 1
    skin_tone: float = 0


@blueprint.get("/makeup")
def page() -> str:
    return render_template("makeup.html", deep=extras.installed("deep"))


@blueprint.post("/api/makeup/faces")
def examine() -> Response:
    body = run_on_upload(Named("inkling.makeup_jobs:examine"), Plain)
    return Response(body, mimetype="application/json")


@blueprint.post("/api/makeup/layers")
def layers() -> Response:
    body = run_on_upload(Named("inkling.makeup_jobs:quick_layers"), Trying)
    return Response(body, mimetype="application/json")


@blueprint.post("/api/makeup/refine")
def refine() -> Response:
    """Progress comes a line at a time. Closing the connection cancels the job."""
    with uploaded(Trying) as (body, asked):
        job = partial(Named("inkling.makeup_jobs:layers"), body, method="deep", **asked)
    steps = services().jobs.stream(job)

    def lines() -> Iterator[bytes]:
        try:
            for line in steps:
                yield line or b"\n"  # Writing is the only way to learn that nobody is reading.
        except (InputError, BusyError, CrashError) as error:
            yield msgspec.json.encode({"error": explained(error)}) + b"\n"
        finally:
            steps.close()

    unbuffered = {"X-Accel-Buffering": "no"}
    return Response(stream_with_context(lines()), 200, unbuffered, "application/x-ndjson")


@blueprint.post("/api/makeup/apply")
def apply() -> Response:
    content, kind = run_on_upload(Named("inkling.makeup_jobs:apply"), Applying)
    return Response(content, mimetype=f"image/{kind}")
