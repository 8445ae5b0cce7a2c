"""The page and its endpoints."""

import base64
import functools
from pathlib import Path

import babel
import msgspec
import numpy as np
from flask import Blueprint, Response, abort, render_template, request

from inkling.features.habits import jobs
from inkling.http.api import as_json, run_on_drawing
from inkling.http.languages import locale
from inkling.services import services
from inkling_models import images
from inkling_models.sketch import habits
from inkling_models.sketch.habits import ENOUGH, Habits

blueprint = Blueprint("habits", __name__, template_folder="templates")

FILE_NAME = "habits.ndjson"
CIRCLE = "circle"


@blueprint.get("/habits")
def page() -> str:
    """Show the operator's own figures, if there are any in the data folder."""
    own = services().settings.folder / FILE_NAME
    path = own if own.exists() else Path(__file__).with_name(FILE_NAME)
    measured = _load(path, path.stat().st_mtime_ns)
    told = [x for x in measured if x.drawings >= ENOUGH]
    # The page asks for a circle, so that comes first, even if it has no places to compare.
    shown = {x.word for x in told if x.word and (x.country or x.word == CIRCLE)}
    words = sorted(shown, key=lambda word: (word != CIRCLE, word))
    word = request.args.get("word", next(iter(words), "")) or None
    if word not in (None, *words):
        abort(404)
    return render_template(
        "habits.html",
        words=words,
        word=word,
        rows=[each for each in measured if each.word == word],
        circle=next((x.clockwise for x in told if (x.word, x.country) == (CIRCLE, None)), None),
        enough=ENOUGH,
        countries=babel.Locale.parse(locale().tag, sep="-").territories,
    )


@blueprint.post("/api/loop")
def loop() -> Response:
    return as_json(run_on_drawing(jobs.direction, jobs.Loop, play=False))


@blueprint.app_template_filter()
def average_picture(average: bytes) -> str:
    image = np.full((habits.SIDE, habits.SIDE, 4), 255, np.uint8)
    ink = np.frombuffer(average, np.uint8).reshape(habits.SIDE, habits.SIDE, 1) / 255
    image[..., :3] = 255 - ink * (255 - np.array([50, 36, 170]))
    return f"data:image/png;base64,{base64.b64encode(images.encode(image)).decode()}"


@functools.lru_cache(maxsize=1)
def _load(path: Path, _changed_at: int) -> list[Habits]:
    return msgspec.json.Decoder(Habits).decode_lines(path.read_bytes())
