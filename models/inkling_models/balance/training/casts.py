"""Render photos, right and wrong, as cameras do."""

import csv
import tarfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from inkling_models import images
from inkling_models.balance import photos, rendering
from inkling_models.balance.chroma import WARMER, Floats, to_chroma
from inkling_models.balance.training.data import Scenes
from inkling_models.images import Image

# Where a camera's presets lie along WARMER, from that camera's usual daylight.
PRESETS = (-0.25, 1.0)
ODD_SHARE = 0.15  # Casts of any hue: fluorescent tubes, tinted glass, faded prints.
HELD_BACK = 3  # Every so many of the good photos is kept for measuring.


class Shot(NamedTuple):
    """A scene in white-balanced camera RGB, and how it is to be rendered."""

    linear: Floats
    matrix: Floats
    contrast: float
    warmth: float  # Of its light.

    def render(self, cast: Floats) -> Image:
        tinted = self.linear * np.exp(-np.insert(cast, 1, 0))
        pixels = 255 * rendering.tone(tinted @ self.matrix.T, self.contrast)
        shown = 255 * (self.linear.max(axis=2) > 0)
        return np.dstack([pixels.round(), shown]).astype(np.uint8)


def matrices(folder: Path) -> dict[str, Floats]:
    with (folder / "ccm.csv").open(encoding="utf-8") as file:
        return {
            name: np.array(row, float).reshape(3, 3) for name, *row in list(csv.reader(file))[1:]
        }


def photos_in(archive: Path) -> dict[str, Image]:
    with tarfile.open(archive) as tar:
        files = {member.name: tar.extractfile(member) for member in tar}
        return {name: images.read(file.read()) for name, file in sorted(files.items()) if file}


def good_photos(folder: Path) -> tuple[list[Image], list[Image]]:
    """Return those to train on, and those held back."""
    found = list(photos_in(folder / "good.tar").values())
    return [each for i, each in enumerate(found) if i % HELD_BACK], found[::HELD_BACK]


def warmths(scenes: Scenes) -> Floats:
    along = to_chroma(scenes.lights) @ WARMER
    for camera in np.unique(scenes.cameras):
        along[scenes.cameras == camera] -= np.quantile(along[scenes.cameras == camera], 0.3)
    return np.asarray(along)


def from_raw(image: Floats, light: Floats, warmth: float, matrix: Floats, rng: Generator) -> Shot:
    linear = _cropped(image / light, rng, smallest=0.75)
    green = linear[..., 1][linear[..., 1] > 0] if linear.any() else np.ones(1)
    # Exposed for the middle tones, unless that would burn out much.
    exposure = min(0.2 / green.mean(), 1.1 / np.quantile(green, 0.95)) * np.exp(rng.normal(0, 0.3))
    return Shot(linear * exposure, _vivid(matrix, rng), rng.uniform(0.1, 0.8), warmth)


def from_photo(image: Image, matrix: Floats, rng: Generator) -> Shot:
    """Take a finished photo back to a camera's RGB. With no cast, it renders as it was."""
    pixels, contrast = photos.samples(_cropped(image, rng, smallest=0.45)), rng.uniform(0.1, 0.8)
    linear = rendering.untone(np.arange(256) / 255, contrast)[pixels[..., :3]] + 1e-9
    warmth = rng.normal(0, 0.1) if rng.random() < 0.7 else rng.uniform(0.1, 0.9)
    return Shot(linear @ np.linalg.inv(matrix).T, matrix, contrast, warmth)


def wrong_balance(shot: Shot, rng: Generator) -> Floats:
    """Return the cast of a camera that was set for some other light."""
    if rng.random() < ODD_SHARE:
        return rng.normal(0, 0.18, 2)
    return np.asarray((shot.warmth - rng.uniform(*PRESETS)) * WARMER + rng.normal(0, 0.04, 2))


def as_served(shot: Shot, cast: Floats) -> tuple[Floats, Floats]:
    """Return the thumbnail, and the cast as our one usual camera would have to take it out."""
    wrong, right = (photos.thumbnail(shot.render(each)) for each in (cast, np.zeros(2)))
    usable = (wrong.min(axis=2) > 0) & (right.min(axis=2) > 0)
    if not usable.any():
        return wrong, cast
    shifts = to_chroma(wrong[usable]) - to_chroma(right[usable])
    return wrong, np.average(shifts, axis=0, weights=right[usable][:, 1] ** 0.5)


def _cropped(image: np.ndarray, rng: Generator, smallest: float) -> np.ndarray:
    sides = np.rint(rng.uniform(smallest, 1, 2) * image.shape[:2]).astype(int)
    top, left = rng.integers(image.shape[:2] - sides + 1)
    return image[top : top + sides[0], left : left + sides[1]]


def _vivid(matrix: Floats, rng: Generator) -> Floats:
    """Makers' picture styles differ in saturation."""
    saturation = rng.uniform(0.9, 1.35)
    return np.asarray(
        (saturation * np.eye(3) + (1 - saturation) * np.array([0.21, 0.72, 0.07])) @ matrix
    )
