"""What the endpoint sends."""

from msgspec import Struct

from inkling_models.sketch.ink import Listed


class Traced(Struct):
    strokes: Listed
