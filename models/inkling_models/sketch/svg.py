"""Drawings as SVG."""

from typing import NamedTuple

import numpy as np

from inkling_models.sketch.ink import LIFT, Ink, Strokes, from_strokes
from inkling_models.sketch.pens import WIDTH, Pens, Picture, stroke_starts
from inkling_models.sketch.simplify import BOX, centred, extent

COLOURS = ("#221d3d", "#5b4be8")
MARGIN = 16


class Layer(NamedTuple):
    """Strokes in a row that share a pen. What is None is left to the style sheet."""

    path: str
    colour: str | None = None
    width: float | None = None


def to_svg(start: Ink, ending: Ink) -> str:
    """Return a document of a start and its ending, which hold at least one point in all."""
    both = centred(np.concatenate([start, ending]))
    paths = [
        f'<path stroke="{colour}" d="{path(ink)}"/>'
        for colour, ink in zip(COLOURS, np.split(both, [len(start)]), strict=True)
        if len(ink)
    ]
    side = BOX + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-MARGIN} {-MARGIN} {side} {side}" '
        'fill="none" stroke-width="4" stroke-linecap="round" stroke-linejoin="round">'
        f"{''.join(paths)}</svg>\n"
    )


def centred_path(strokes: Strokes) -> str:
    """Return path data for a drawing in the middle of the box."""
    return path(centred(from_strokes(strokes)))


def layers(strokes: Strokes, pens: Pens | None) -> list[Layer]:
    """Return a drawing in the middle of the box. Widths keep their scale, so colouring fits."""
    picture = Picture.of(strokes, pens)
    if not (changes := picture.pens):
        return [Layer(centred_path(strokes))]
    if changes[0][0]:
        changes.insert(0, (0, None, WIDTH))
    ink, side = centred(picture.ink), extent(picture.ink)
    padded = side + max(width for _, _, width in changes)
    ink[:, :LIFT] = (ink[:, :LIFT] - BOX / 2) * side / padded + BOX / 2
    parts = np.split(ink, stroke_starts(ink)[[start for start, _, _ in changes[1:]]])
    return [
        Layer(path(part), colour, round(width * BOX / padded, 1))
        for part, (_, colour, width) in zip(parts, changes, strict=True)
    ]


def path(ink: Ink) -> str:
    """Return SVG path data. A last, empty step in each stroke gives a lone point its round cap."""
    points = ink.round(1).tolist()
    data = "".join(f"{x:g} {y:g}{'h0M' if lift else ' '}" for x, y, lift in points)
    return f"M{data.removesuffix('h0M').rstrip()}h0" if points else ""
