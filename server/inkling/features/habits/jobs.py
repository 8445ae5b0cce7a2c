"""What the endpoint takes, which a worker reads."""

import msgspec

from inkling_models.sketch.ink import Listed


class Loop(msgspec.Struct, forbid_unknown_fields=True):
    strokes: Listed
