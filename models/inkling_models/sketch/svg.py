"""A start and its ending as an SVG document."""

import numpy as np

from inkling_models.sketch.ink import Ink, split
from inkling_models.sketch.simplify import BOX, fit

COLOURS = ("#221d3d", "#5b4be8")
MARGIN = 16


def to_svg(start: Ink, ending: Ink) -> str:
    """The two must hold at least one point between them."""
    both = fit(np.concatenate([start, ending]))
    paths = [
        f'<path stroke="{colour}" d="{"".join(map(_path, split(ink)))}"/>'
        for colour, ink in zip(COLOURS, np.split(both, [len(start)]), strict=True)
        if len(ink)
    ]
    left, top = (both[:, :2].max(axis=0) - BOX) / 2 - MARGIN
    side = BOX + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left:.1f} {top:.1f} {side} {side}" '
        'fill="none" stroke-width="4" stroke-linecap="round" stroke-linejoin="round">'
        f"{''.join(paths)}</svg>\n"
    )


def _path(stroke: Ink) -> str:
    # The last, empty step gives a lone point its round cap.
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y, _ in stroke.tolist()) + "h0"
