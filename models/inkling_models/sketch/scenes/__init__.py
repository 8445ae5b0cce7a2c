"""Pictures of several things: which strokes make each, and where there is room for another.

`parts` gathers the strokes that plainly belong together, `joining` joins those parts into things,
and `space` places a new one.
"""

from collections.abc import Sequence
from typing import cast

import numpy as np

from inkling_models.sketch.artist.canvas import Size
from inkling_models.sketch.files import AnyDrawing, Drawing, to_ink
from inkling_models.sketch.ink import Ink, Listed, Strokes, split, to_strokes
from inkling_models.sketch.scenes import joining, space
from inkling_models.sketch.scenes.parts import Parts


def objects(strokes: AnyDrawing) -> list[list[int]]:
    """Return the indices of the strokes of each thing in a picture, in the order begun.

    A ground line or a sky behind several things is a thing of its own. A stroke with no points is
    in none.
    """
    found = things(to_ink(strokes))
    if isinstance(strokes, Drawing) or not isinstance(strokes, Sequence):
        return found
    given = [number for number, stroke in enumerate(cast(Strokes, strokes)) if len(stroke[0])]
    return [[given[number] for number in thing] for thing in found]


def things(ink: Ink) -> list[list[int]]:
    """As `objects`, for ink."""
    if not len(ink):
        return []
    parts = Parts.of(ink)
    groups = joining.groups(parts)
    return sorted(np.flatnonzero(members[parts.owners]).tolist() for members in groups)


def place(
    strokes: AnyDrawing, among: AnyDrawing, word: str | None = None, *, canvas: Size
) -> Listed:
    """Move and scale a drawing into free space `among` the things on a canvas.

    `word` says what it is, so that a sun goes high, and a tree stands taller than a cat.
    """
    picture = to_ink(among)
    lines = split(picture)
    present = [np.concatenate([lines[number] for number in thing]) for thing in things(picture)]
    return to_strokes(space.place(to_ink(strokes), word, present, canvas))
