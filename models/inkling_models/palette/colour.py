"""Colours are sRGB in 0..1. Oklab (Björn Ottosson, 2020) is for judging how far apart they look."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]

TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
)
TO_OKLAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
)
FROM_OKLAB, FROM_CONES = np.linalg.inv(TO_OKLAB), np.linalg.inv(TO_CONES)


def to_oklab(colours: Floats) -> Floats:
    linear = np.where(colours <= 0.04045, colours / 12.92, ((colours + 0.055) / 1.055) ** 2.4)
    return np.asarray(np.cbrt(linear @ TO_CONES.T) @ TO_OKLAB.T)


def from_oklab(lab: Floats) -> Floats:
    linear = ((lab @ FROM_OKLAB.T) ** 3 @ FROM_CONES.T).clip(0, 1)
    return np.asarray(
        np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    )


def to_bytes(colours: Floats) -> NDArray[np.uint8]:
    return np.asarray((colours * 255).round(), np.uint8)


def to_hex(colour: Floats) -> str:
    return "#" + to_bytes(colour).tobytes().hex()
