"""Carry a change to a dish over to a picture.

Each colour moves by as much as the part of the dish that is nearest it did. Adding that shift,
where painting with the dish would replace the colour, keeps the picture's detail.
"""

import numpy as np
import PIL.Image
from numpy.typing import ArrayLike
from PIL import ImageFilter

from inkling_models.images import Image, as_image
from inkling_models.palette import dish
from inkling_models.palette.colour import Floats
from inkling_models.palette.dish import PLACE, THRESHOLD, as_blobs
from inkling_models.palette.nearest import nearest

TABLE_SIDE = 17
DISH_SIZE = 28
SOFTNESS = 0.11  # In RGB. Sharper, and neighbouring colours would part, leaving contours.
BORROWING_ROUNDS = 6
RESTRAINT = 2.0  # Holds a blob that hardly shows from being given a wild colour.
GRAIN = 0.01  # A spread that every dish is taken to have, even one of a single colour.
BAND_ROWS = 256


def shifts(blobs: ArrayLike, edited: ArrayLike) -> Floats:
    """Return what to add to each colour of a lattice over RGB: [blue, green, red, 3]."""
    before, after = as_blobs(blobs), as_blobs(edited)
    places, colours, mix = _wet(before)
    # A place goes along with its blobs. Where they have parted, it keeps the mix that it had.
    moved = places + (mix @ (after - before)[:, PLACE:]).T
    blended, paint = dish.blend(after, np.ascontiguousarray(moved))
    trust = (paint / THRESHOLD).clip(max=1)[:, None]
    change = trust * blended + (1 - trust) * (mix @ after[:, :PLACE]) - colours

    lattice = _lattice().reshape(-1, 3).astype(np.float32)
    near = colours.astype(np.float32)
    closeness = (2 * lattice @ near.T - (near**2).sum(axis=1)) / SOFTNESS**2
    pull = np.exp((closeness - closeness.max(axis=1, keepdims=True)).clip(min=-30))
    table = pull @ change.astype(np.float32) / pull.sum(axis=1, keepdims=True)
    return np.asarray(table, np.float64).reshape(_lattice().shape)


def recolour(image: Image, blobs: ArrayLike, edited: ArrayLike) -> Image:
    """Return the picture as it would be with `edited` for its dish. Alpha is kept."""
    result = as_image(image).copy()
    table = shifts(blobs, edited)
    if np.abs(table).max() * 255 < 0.5:
        return result
    lookup = ImageFilter.Color3DLUT(TABLE_SIDE, (_lattice() + table).astype(np.float32))
    for top in range(0, len(result), BAND_ROWS):
        band = result[top : top + BAND_ROWS]
        band[:] = np.asarray(PIL.Image.fromarray(band).filter(lookup))
    return result


def borrow(blobs: ArrayLike, other: ArrayLike) -> Floats:
    """Return `blobs`, coloured so that their dish comes as near as it can to the other.

    The dish's colours first take on the other's mean and spread by the least movement, which keeps
    dark for dark and warm for warm. Then each is drawn to the other's nearest colours.
    """
    own = as_blobs(blobs)
    (_, colours, mix), (_, wanted, _) = _wet(own), _wet(as_blobs(other))
    root = _power(_spread(colours), 0.5)
    transport = (
        np.linalg.inv(root) @ _power(root @ _spread(wanted) @ root, 0.5) @ np.linalg.inv(root)
    )
    start = painted = (own[:, :PLACE] - colours.mean(axis=0)) @ transport + wanted.mean(axis=0)
    for _ in range(BORROWING_ROUNDS):
        of_own, of_wanted = nearest(mix @ painted, wanted)
        rows = np.vstack([mix, mix[of_wanted], RESTRAINT * np.eye(len(own))])
        targets = np.vstack([wanted[of_own], wanted, RESTRAINT * start])
        painted = np.linalg.lstsq(rows, targets)[0].clip(0, 1)
    own[:, :PLACE] = painted
    return own


def _wet(blobs: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the places that are in the dish, their colours, and each blob's share in those."""
    places = dish.grid(DISH_SIZE)
    colours, total = dish.blend(blobs, places)
    inside = total >= THRESHOLD
    return (
        places[:, inside],
        colours[inside],
        (dish.weigh(blobs, places) / total.clip(min=THRESHOLD)).T[inside],
    )


def _spread(colours: Floats) -> Floats:
    return np.cov(colours.T) + GRAIN**2 * np.eye(3)


def _power(matrix: Floats, exponent: float) -> Floats:
    values, axes = np.linalg.eigh(matrix)
    return np.asarray(axes * values**exponent @ axes.T)


def _lattice() -> Floats:
    return np.moveaxis(np.indices([TABLE_SIDE] * 3)[::-1], 0, -1) / (TABLE_SIDE - 1)
