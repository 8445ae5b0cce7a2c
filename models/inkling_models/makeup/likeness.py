"""How alike two faces are, in shape and in skin, for suggesting whose makeup to try."""

import numpy as np

from inkling_models.makeup import portrait
from inkling_models.makeup.faces import CHEEKS, TOP_AND_CHIN, Face, Floats
from inkling_models.makeup.portrait import Portrait, hue

# The outline, the eyes, the brows and the nose. The mouth would mostly tell of a smile.
EYES, BROWS = [133, 33, 159, 362, 263, 386], [55, 52, 46, 285, 282, 276]
SHAPE = [*portrait.OVAL[::2], *EYES, *BROWS, 1, 2, 6, 64, 294]
SHAPE_WEIGHT = 2.5  # So that shape and skin differ by about as much between two strangers.


def describe(face: Face, seen: Portrait) -> Floats:
    """Return numbers that lie near each other for faces that are alike, however they are turned."""
    across, down = (np.diff(face.points[ends], axis=0)[0] for ends in (CHEEKS, TOP_AND_CHIN))
    deep = np.cross(across, down)
    axes = np.array([across, np.cross(deep, across)])
    flat = face.points[SHAPE] @ (axes / np.linalg.norm(axes, axis=1, keepdims=True)).T
    flat -= flat.mean(axis=0)
    shape = SHAPE_WEIGHT * flat.ravel() / np.linalg.norm(flat)
    skin = [*hue(seen.complexion), 0.5 * seen.complexion.mean()]
    return np.concatenate([shape, skin]).astype(np.float32)
