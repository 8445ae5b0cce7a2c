"""A picture's Playful Palette: a dish of eight blending blobs, with flat swatches beside it.

An image is what `images.read` gives. Input that cannot be used raises `InputError`.
"""

from typing import Literal, TypeAlias, get_args

import numpy as np

from inkling_models.errors import InputError
from inkling_models.images import Image, as_image
from inkling_models.palette import cloud, gradient
from inkling_models.palette.colour import Floats
from inkling_models.palette.dish import colours, render
from inkling_models.palette.formats import Palette, export
from inkling_models.palette.recolouring import borrow, recolour
from inkling_models.palette.swatches import FEWEST, MOST, Chooser, ramps

__all__ = [
    "InputError",
    "Palette",
    "borrow",
    "colours",
    "export",
    "extract",
    "ramps",
    "recolour",
    "render",
    "transfer",
]

Method: TypeAlias = Literal["gradient", "optimiser", "approximation"]

ALPHA = 0.9
SWATCHES = 8


def extract(
    image: Image, *, swatches: int = SWATCHES, method: Method = "gradient", alpha: float = ALPHA
) -> Palette:
    """Return the palette, which is always the same for the same picture.

    `alpha` weighs missing a colour of the picture against inventing one. The paper's
    `approximation` does not use it, and its `optimiser` takes a second or two.
    """
    if not (isinstance(swatches, int | np.integer) and FEWEST <= swatches <= MOST):
        raise InputError(f"swatches must be a whole number from {FEWEST} to {MOST}")
    if not 0 <= alpha <= 1:
        raise InputError("alpha must be from 0 to 1")
    if method not in get_args(Method):
        raise InputError(f"the methods are {', '.join(get_args(Method))}")
    image = as_image(image)
    sample = cloud.sample(image)
    blobs = _fit(cloud.of_pixels(sample.averaged), method, float(alpha))
    return Palette(blobs, *Chooser(image, sample).choose(swatches))


def transfer(image: Image, palette: Palette) -> Image:
    """Return the picture in another picture's palette."""
    own = extract(image).blobs
    return recolour(image, own, borrow(own, palette.blobs))


def _fit(colours: cloud.Cloud, method: Method, alpha: float) -> Floats:
    if method == "gradient":
        return gradient.fit(colours, alpha)
    from inkling_models.palette import paper  # SciPy takes longer to import than all the rest.

    return paper.optimise(colours, alpha) if method == "optimiser" else paper.approximate(colours)
