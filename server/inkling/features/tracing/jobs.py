"""The work, which runs in the job pool. The result is a response's body."""

import msgspec

from inkling.features.tracing.views import Traced
from inkling_models.sketch import files
from inkling_models.sketch.ink import to_strokes
from inkling_models.sketch.simplify import thin

MAX_POINTS = 4000  # A picture gives no more, but a file of strokes may hold many.


def trace(content: bytes) -> bytes:
    ink = files.decode(content)
    return msgspec.json.encode(
        Traced(to_strokes(thin(ink, 0.0, MAX_POINTS) if len(ink) > MAX_POINTS else ink))
    )
