"""What the endpoint takes and does, in a worker."""

import msgspec

from inkling.features.habits.views import Direction
from inkling_models.sketch import habits
from inkling_models.sketch.ink import Listed


class Loop(msgspec.Struct, forbid_unknown_fields=True):
    strokes: Listed


def direction(strokes: Listed) -> Direction:
    way = habits.loop_direction(strokes)
    return Direction(way, cornered=not way and len(habits.largest_loop(strokes)) > 0)
