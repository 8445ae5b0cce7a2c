"""The things in a picture, each with its colouring. This runs in a worker."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inkling.features.draw.views import Lines, Thing
from inkling_models import sketch
from inkling_models.sketch import colouring
from inkling_models.sketch.ink import LIFT, Ink, Listed, split
from inkling_models.sketch.pens import Pens, Picture, Rows, stroke_starts
from inkling_models.sketch.recogniser import Recogniser
from inkling_models.sketch.simplify import simplified

Boxes = NDArray[np.float64]  # [boxes, least or most, axis]

REACH = 20  # Canvas units by which a patch may miss the thing that it colours.
BACKDROP = 1.8  # A patch so many times a thing's size is the sky or the grass behind it.
WORTH_NAMING = 0.05
MOST_NAMED = 40  # The newest. No more tags than this would fit on the canvas.


def lines(strokes: Listed, pens: Pens) -> Lines:
    return Lines(np.flatnonzero(~_is_colouring(_rows(strokes, pens))).tolist())


def find(strokes: Listed, pens: Pens, pins: Sequence[int]) -> list[tuple[Thing, Ink]]:
    """Return each thing, in the order begun, with its lines.

    Strokes that have the same pin, other than 0, stay one thing wherever they are moved to.
    """
    if len(pins) != len(strokes):
        raise sketch.InputError("there must be a pin for each stroke")
    rows = _rows(strokes, pens)
    each, painted = split(rows), _is_colouring(rows)
    if not each:
        return []
    boxes = np.array([[x[:, :LIFT].min(axis=0), x[:, :LIFT].max(axis=0)] for x in each])
    drawn = np.flatnonzero(~painted).tolist()
    found = [[drawn[i] for i in thing] for thing in sketch.objects([strokes[i] for i in drawn])]
    groups = _pinned(found, pins, boxes)
    _add_patches(groups, [i for i in np.flatnonzero(painted).tolist() if not pins[i]], boxes)
    things = []
    for group in sorted(map(sorted, groups)):
        # What is colouring in the picture may be a line of its own thing, such as a tree's crown.
        own = np.concatenate([each[i] for i in group])
        outline = np.compress(~_is_colouring(own), group).tolist()
        things.append((Thing(group, outline), simplified(colouring.lines(own))))
    return named(things, sketch.load())


def named(things: list[tuple[Thing, Ink]], recogniser: Recogniser) -> list[tuple[Thing, Ink]]:
    newest = things[-MOST_NAMED:]
    readings = recogniser.read_many([ink for _, ink in newest])
    for (thing, _), reading in zip(newest, readings, strict=True):
        word, chance = recogniser.rank(reading.probabilities, 1)[0]
        thing.word = word if chance >= WORTH_NAMING else None
    return things


def _rows(strokes: Listed, pens: Pens) -> Rows:
    rows = Picture.of(strokes, pens).rows
    if len(stroke_starts(rows)) != len(strokes):
        raise sketch.InputError("each stroke must have a point")
    return rows


def _is_colouring(rows: Rows) -> NDArray[np.bool_]:
    return colouring.find(rows)[stroke_starts(rows)]


def _pinned(found: list[list[int]], pins: Sequence[int], boxes: Boxes) -> list[list[int]]:
    """A stroke with no pin goes with the nearest pinned one that it was found together with."""
    by_pin: dict[int, list[int]] = {}
    for stroke, pin in enumerate(pins):
        if pin:
            by_pin.setdefault(pin, []).append(stroke)
    free, middles = [], boxes.mean(axis=1)
    for group in found:
        held = [stroke for stroke in group if pins[stroke]]
        if not held:
            free.append(group)
            continue
        theirs = middles[held]
        for stroke in set(group).difference(held):
            nearest = held[np.linalg.norm(theirs - middles[stroke], axis=1).argmin()]
            by_pin[pins[nearest]].append(stroke)
    return [*by_pin.values(), *free]


def _add_patches(groups: list[list[int]], patches: list[int], boxes: Boxes) -> None:
    """Give each patch of colouring to the thing that it fits best, or make it a thing itself."""
    around = np.array([[boxes[x, 0].min(axis=0), boxes[x, 1].max(axis=0)] for x in groups])
    for patch in patches:
        low, high = boxes[patch] + [[-REACH], [REACH]]
        sides = around[:, 1] - around[:, 0] + REACH
        shared = (np.minimum(around[:, 1], high) - np.maximum(around[:, 0], low)).clip(min=0)
        fit = shared.prod(axis=1) / (sides.prod(axis=1) + (high - low).prod())
        fit *= (high - low).max() <= BACKDROP * sides.max(axis=1)
        if fit.any():
            groups[fit.argmax()].append(patch)
        else:
            groups.append([patch])
            around = np.concatenate([around, boxes[[patch]]])
