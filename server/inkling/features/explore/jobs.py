"""Searches of the gallery, which run in the pool."""

import functools
from pathlib import Path

import msgspec

from inkling.defaults import default
from inkling.features.explore.views import Lookalike, Lookalikes
from inkling_models import sketch
from inkling_models.sketch import svg
from inkling_models.sketch.ink import Listed

REINDEX_SECONDS = 1  # Of a search, that may go on catching up with new weights.

_gallery = functools.cache(sketch.Gallery)


class Search(msgspec.Struct, forbid_unknown_fields=True):
    strokes: Listed
    count: int = default(sketch.Gallery.nearest, "count")
    word: str | None = None


def lookalikes(folder: Path, strokes: Listed, count: int, word: str | None) -> bytes:
    found = _gallery(folder).nearest(strokes, count, word=word, patience=REINDEX_SECONDS)
    listed = [Lookalike(**each._asdict(), path=svg.centred_path(each.strokes)) for each in found]
    return msgspec.json.encode(Lookalikes(listed, svg.centred_path(strokes) if found else ""))
