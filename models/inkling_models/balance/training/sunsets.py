"""Made-up sunsets. The data has few, and a model that has seen none takes them for a warm cast."""

import numpy as np
from numpy.random import Generator

from inkling_models.balance import photos
from inkling_models.images import Image

# Skies in sRGB, from overhead down to the horizon. A beige one would pass for a lamplit wall.
SKIES = np.array(
    [
        [(50, 70, 130), (150, 120, 150), (245, 150, 90), (255, 215, 130)],
        [(60, 45, 110), (170, 80, 140), (245, 120, 110), (255, 190, 110)],
        [(120, 60, 35), (205, 95, 35), (250, 150, 40), (255, 220, 110)],
        [(70, 110, 160), (160, 175, 185), (250, 205, 140), (245, 140, 60)],
        [(60, 30, 40), (150, 45, 40), (230, 85, 35), (255, 170, 60)],
    ]
)


def sunset(land: Image, rng: Generator) -> Image:
    """Put an evening sky over a daytime picture, which is dimmed, or mirrors the sky as water."""
    ground = photos.samples(land)[..., :3] / 255
    height, width, _ = ground.shape
    down, across = np.mgrid[0 : 1 : height * 1j, 0 : 1 : width * 1j]
    stops = np.average(SKIES, axis=0, weights=rng.dirichlet([0.25] * len(SKIES)) + 1e-9)
    stops = stops * rng.normal(1, 0.06, stops.shape) * rng.uniform(0.8, 1.05)
    horizon = rng.uniform(0.45, 0.85)
    grey = ground.mean(axis=2)
    # The land's own texture, turned over, makes do for clouds.
    descent = 1 - np.abs(down / horizon - 1) + rng.uniform(0, 0.6) * (grey[::-1] - grey.mean())
    sky = np.dstack([np.interp(descent, (0, 0.45, 0.8, 1), channel) for channel in stops.T])
    sun = np.hypot(across - rng.random(), down - horizon + rng.uniform(0, 0.15))
    sky += (
        np.exp(-sun / rng.uniform(0.03, 0.2))[..., None]
        * rng.uniform(0, 1.3)
        * np.array([160, 130, 70])
    )
    sky *= 1 - rng.uniform(0, 0.5) * grey[::-1, ::-1, None]
    water = rng.uniform(0.3, 0.8) * (rng.random() < 0.5)
    below = water * sky + rng.uniform(0.05, 0.55) * (1 - water) * ground * (stops.mean(axis=0) + 90)
    skyline = horizon - rng.uniform(0, 0.25) * grey[-1]
    pixels = np.where((down < skyline)[..., None], sky, below).clip(0, 255)
    return np.dstack([pixels, np.full_like(grey, 255)]).astype(np.uint8)
