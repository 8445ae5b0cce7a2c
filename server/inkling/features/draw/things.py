"""The things in a picture, each with its colouring. This runs in a worker."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inkling.features.draw.jobs import CANVAS
from inkling.features.draw.views import Lines, Thing
from inkling_models import sketch
from inkling_models.sketch import colouring
from inkling_models.sketch.ink import LIFT, Ink, Listed, split
from inkling_models.sketch.pens import PEN, Pens, Picture, Rows, stroke_starts
from inkling_models.sketch.recogniser import Recogniser
from inkling_models.sketch.scenes import backgrounds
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

    Strokes that have the same pin, other than 0, stay one thing wherever they are moved to. A
    negative pin is a background's.
    """
    if len(pins) != len(strokes):
        raise sketch.InputError("there must be a pin for each stroke")
    each = split(_rows(strokes, pens))
    if not each:
        return []
    boxes = np.array([[x[:, :LIFT].min(axis=0), x[:, :LIFT].max(axis=0)] for x in each])
    bands = [[i for i in band if not pins[i]] for band in backgrounds.painted(each, CANVAS[0])]
    behind = {i for band in bands for i in band} | {i for i, pin in enumerate(pins) if pin < 0}
    front = [i for i in range(len(each)) if i not in behind]
    drawn = _outline(each, front)
    found = [[drawn[i] for i in thing] for thing in sketch.objects([strokes[i] for i in drawn])]
    groups = _pinned(found, pins, boxes)
    plain = [group for group in groups if pins[group[0]] < 0]
    groups = [group for group in groups if pins[group[0]] >= 0]
    plain += _fill(groups, list(filter(None, bands)), boxes)
    patches = sorted(i for i in set(front).difference(drawn) if not pins[i])
    plain += _add_patches([*groups, *plain], patches, boxes)
    things = [(Thing(sorted(group), []), np.empty((0, 3))) for group in plain]
    for group in map(sorted, groups):
        # What is colouring in the picture may be a line of its own thing, such as a tree's crown.
        outline = _outline(each, group)
        ink = np.concatenate([each[i][:, :PEN] for i in outline])
        things.append((Thing(group, outline), simplified(ink)))
    return named(sorted(things, key=lambda pair: pair[0].strokes), sketch.load())


def named(things: list[tuple[Thing, Ink]], recogniser: Recogniser) -> list[tuple[Thing, Ink]]:
    newest = [(thing, ink) for thing, ink in things if thing.lines][-MOST_NAMED:]
    if not newest:
        return things
    readings = recogniser.read_many([ink for _, ink in newest])
    for (thing, _), reading in zip(newest, readings, strict=True):
        word, chance = recogniser.rank(reading.probabilities, 1)[0]
        thing.word, thing.chance = word if chance >= WORTH_NAMING else None, chance
    return things


def _rows(strokes: Listed, pens: Pens) -> Rows:
    rows = Picture.of(strokes, pens).rows
    if len(stroke_starts(rows)) != len(strokes):
        raise sketch.InputError("each stroke must have a point")
    return rows


def _is_colouring(rows: Rows) -> NDArray[np.bool_]:
    return colouring.find(rows)[stroke_starts(rows)]


def _outline(each: list[Rows], group: list[int]) -> list[int]:
    """Return those of the strokes that are not the colouring of the others."""
    if not group:
        return []
    painted = _is_colouring(np.concatenate([each[i] for i in group]))
    return [stroke for stroke, colours in zip(group, painted, strict=True) if not colours]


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


def _around(groups: list[list[int]], boxes: Boxes) -> Boxes:
    corners = [[boxes[x, 0].min(axis=0), boxes[x, 1].max(axis=0)] for x in groups]
    return np.array(corners).reshape(-1, 2, 2)


def _fill(groups: list[list[int]], bands: list[list[int]], boxes: Boxes) -> list[list[int]]:
    """A band that lies within a thing colours that in. Return the others."""
    around, left = _around(groups, boxes) + np.array([[-2], [2]]) * REACH, []
    for band, (low, high) in zip(bands, _around(bands, boxes), strict=True):
        holds = ((around[:, 0] <= low) & (high <= around[:, 1])).all(axis=1)
        if holds.any():
            groups[holds.argmax()] += band
        else:
            left.append(band)
    return left


def _add_patches(groups: list[list[int]], patches: list[int], boxes: Boxes) -> list[list[int]]:
    """Give each patch of colouring to the thing that it fits best. Return those that fit none."""
    around, count = _around(groups, boxes), len(groups)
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
    return groups[count:]
