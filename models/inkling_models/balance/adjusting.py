"""A person's say in a correction."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from inkling_models.balance import photos, rendering
from inkling_models.balance.baselines import NORMS, baseline
from inkling_models.balance.chroma import GREENER, WARMER, Floats, to_chroma
from inkling_models.errors import InputError
from inkling_models.images import Image

METHODS = ("ccc", *NORMS)
MAX_CAST = 3.0
WARMTH_REACH, TINT_REACH = 0.6, 0.25  # In log-chroma, at the ends of their ranges.
DARKEST_GREY = 16


@dataclass(frozen=True)
class Adjustment:
    """`grey` overrules `cast`, which overrules `method`. Then the other three apply."""

    method: str = "ccc"
    cast: tuple[float, float] | None = None  # Such as another photo's, to give both the same fix.
    grey: tuple[int, int, int] | None = None  # A colour in the photo that should be neutral.
    strength: float = 1  # From 0 to 1.5.
    warmth: float = 0  # From -1, bluer, to 1.
    tint: float = 0  # From -1, greener, to 1, pinker.

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"the methods are {', '.join(METHODS)}")
        if not (0 <= self.strength <= 1.5 and abs(self.warmth) <= 1 and abs(self.tint) <= 1):
            raise InputError("strength must be from 0 to 1.5, and warmth and tint from -1 to 1")
        if self.cast is not None and not (
            np.shape(self.cast) == (2,) and np.abs(self.cast).max() <= MAX_CAST
        ):
            raise InputError(f"a cast is two numbers within ±{MAX_CAST}")
        if self.grey is not None and not (
            np.shape(self.grey) == (3,)
            and min(self.grey) >= 0
            and DARKEST_GREY <= max(self.grey) < rendering.CLIPPED
        ):
            raise InputError(
                "that is too dark or too bright to show the light: pick a middle grey", "badGrey"
            )

    def total(self, image: Image, estimated: Callable[[], Floats]) -> Floats:
        """Return all that is to be taken out of the image."""
        by_hand = TINT_REACH * self.tint * GREENER - WARMTH_REACH * self.warmth * WARMER
        return np.asarray(self.strength * self.found(image, estimated) + by_hand)

    def found(self, image: Image, estimated: Callable[[], Floats]) -> Floats:
        if self.grey is not None:
            light = rendering.to_camera(np.array(self.grey, np.uint8))
            return to_chroma(light.clip(min=light.max() * np.exp(-MAX_CAST)))
        if self.cast is not None:
            return np.array(self.cast, np.float64)
        if self.method == "ccc":
            return estimated()
        sampled = photos.samples(image)
        thumbnail = photos.thumbnail(sampled)
        if photos.obstacle(image, sampled) or not thumbnail.any():
            return np.zeros(2)
        return to_chroma(baseline(thumbnail, self.method))


AUTOMATIC = Adjustment()
