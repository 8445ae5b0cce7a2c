"""A start and its ending as an SVG document."""

import numpy as np

from inkling_models.sketch.ink import Ink, Strokes, from_strokes
from inkling_models.sketch.simplify import BOX, centred

COLOURS = ("#221d3d", "#5b4be8")
MARGIN = 16


def to_svg(start: Ink, ending: Ink) -> str:
    """The two must hold at least one point between them."""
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


def path(ink: Ink) -> str:
    """Return SVG path data. A last, empty step in each stroke gives a lone point its round cap."""
    points = ink.round(1).tolist()
    data = "".join(f"{x:g} {y:g}{'h0M' if lift else ' '}" for x, y, lift in points)
    return f"M{data.removesuffix('h0M').rstrip()}h0" if points else ""
