"""White balance: find the colour of the light, and take a cast out of a photo.

An image is what `images.read` gives. Input that cannot be used raises `InputError`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from inkling_models import images
from inkling_models.balance import channels, photos, rendering
from inkling_models.balance.adjusting import AUTOMATIC, METHODS, Adjustment
from inkling_models.balance.chroma import Floats, to_rgb
from inkling_models.balance.estimating import Belief, believe
from inkling_models.errors import InputError
from inkling_models.images import Image

__all__ = [
    "METHODS",
    "Adjustment",
    "Estimate",
    "InputError",
    "correct",
    "estimate",
    "illuminant",
    "load",
]


class Estimate(NamedTuple):
    cast: Floats  # To take out, as log(g / r) and log(g / b). Zero for a photo that is fine.
    confidence: float  # The chance that the truth is within about three degrees.
    obstacle: photos.Obstacle | None  # Why there was nothing to go on.
    belief: Belief | None


def illuminant(linear_rgb: ArrayLike) -> Floats:
    """Return the light's unit RGB, for any camera. A pixel with a channel at zero is masked."""
    try:
        linear = np.ascontiguousarray(linear_rgb, np.float64)
    except (TypeError, ValueError):
        linear = np.empty(0)
    if linear.ndim != 3 or linear.shape[2] != 3 or not np.isfinite(linear).all():
        raise InputError("linear RGB is an array [height, width, 3] of finite numbers")
    belief = _under_what_light(linear)
    if belief is None:
        raise InputError("every pixel is masked, so there is nothing to go on")
    return to_rgb(belief.mean())


def estimate(image: Image) -> Estimate:
    """Find the cast of a finished sRGB photo."""
    image = images.as_image(image)
    sampled = photos.samples(image)
    if obstacle := photos.obstacle(image, sampled):
        return Estimate(np.zeros(2), 0, obstacle, None)
    belief = believe(photos.thumbnail(sampled), "photo")
    cast = photos.decide(belief)
    return Estimate(cast, belief.confidence(cast), None, belief)


def correct(image: Image, adjustment: Adjustment = AUTOMATIC) -> Image:
    """Return a finished photo without its cast. One that is fine comes back as it was."""
    image = images.as_image(image)
    return rendering.remove_cast(
        image.copy(), adjustment.total(image, lambda: estimate(image).cast)
    )


def load(source: images.Source) -> tuple[images.Photo, Estimate]:
    """Read a file and find its cast. A raw file is developed for its light, which leaves none."""
    beliefs: list[Belief] = []

    def find_light(linear: Floats) -> Floats | None:
        beliefs.extend(filter(None, [_under_what_light(linear)]))
        return to_rgb(beliefs[0].mean()) if beliefs else None

    photo = images.load(source, find_light)
    if not beliefs:
        return photo, estimate(photo.image)
    return photo, Estimate(np.zeros(2), beliefs[0].confidence(beliefs[0].mean()), None, beliefs[0])


def _under_what_light(linear: Floats) -> Belief | None:
    thumbnail = channels.thumbnail(linear)
    return believe(thumbnail, "camera") if thumbnail.any() else None
