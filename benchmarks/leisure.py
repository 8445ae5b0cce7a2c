"""Drawings made at leisure in another tool: line icons whose file names are among the words."""

import numpy as np
import svgelements

from inkling_models.sketch import Drawing
from inkling_models.sketch.ink import join
from inkling_models.sketch.vocabulary import plain


def icons(folders, words):
    known = {plain(word): word for word in words}
    paths = sorted(path for folder in folders for path in folder.glob("*.svg"))
    return [Drawing(known[plain(p.stem)], trace(p)) for p in paths if plain(p.stem) in known]


def trace(path):
    strokes = []
    for shape in svgelements.SVG.parse(path).elements():
        if not isinstance(shape, svgelements.Shape):
            continue
        if shape.values.get("stroke") == shape.values.get("fill") == "none":
            continue  # An invisible box that only sets the icon's bounds.
        for segment in abs(svgelements.Path(shape)):
            if isinstance(segment, svgelements.Move):
                strokes.append([tuple(segment.end)])
            else:
                strokes[-1] += [tuple(segment.point(at)) for at in np.linspace(0, 1, 13)[1:]]
    return join([np.array(stroke) for stroke in strokes if len(stroke) > 1])
