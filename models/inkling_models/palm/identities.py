"""What makes one palm itself, and how it lies differently at each visit."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from inkling_models.palm import creases
from inkling_models.palm.creases import SIDE, TEMPLATES, Crease, Plane, Template

GRAIN_SIDE = 40
LATENT = 8
# With these, a competitive code finds two samples as far apart as two visits of a real palm.
TURN = 2.0  # Degrees, either way.
ZOOM = 0.02
SLIDE = 2.0  # Pixels.
FLEX = 0.5  # Pixels, as a spread: a hand is never held equally flat twice.
LOOK_KEPT = 0.87  # The light changes between visits, but the skin does not.


@dataclass(frozen=True, eq=False)
class Palm:
    """`grain` seeds the creases that are too fine to draw, and `look` is its usual latent."""

    lines: Sequence[Crease]
    wrinkles: Sequence[Crease]
    grain: Plane
    look: Plane

    @classmethod
    def random(cls, rng: Generator, template: Template | None = None) -> "Palm":
        chosen, other_hand = TEMPLATES[rng.integers(len(TEMPLATES))], rng.random() < 0.5
        grain, look = _smooth_noise(rng, GRAIN_SIDE), rng.standard_normal(LATENT, np.float32)
        wrinkles, lines = creases.wrinkles(rng), creases.main_lines(template or chosen, rng)
        return cls(creases.mirrored(lines) if other_hand else lines, wrinkles, grain, look)

    def drawn(self) -> Plane:
        """[2, SIDE, SIDE]: the drawing and the grain, which is what the first stage reads."""
        return np.stack([creases.draw([*self.lines, *self.wrinkles]), self.grain])

    def look_at_a_visit(self, rng: Generator) -> Plane:
        change = rng.standard_normal(LATENT, np.float32)
        look: Plane = LOOK_KEPT * self.look + (1 - LOOK_KEPT**2) ** 0.5 * change
        return look


def posed(planes: Plane, rng: Generator) -> Plane:
    """Move [planes, SIDE, SIDE] together, as a hand lies at one visit."""
    turn, zoom = rng.uniform(-TURN, TURN), rng.uniform(1 - ZOOM, 1 + ZOOM)
    pose = np.array(cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), turn, zoom), float)
    pose[:, 2] += rng.uniform(-SLIDE, SLIDE, 2)
    rows, columns = np.indices((SIDE, SIDE), np.float32)
    x, y = (
        (across * columns + down * rows + shift + FLEX * _smooth_noise(rng, 4)).astype("f")
        for across, down, shift in pose
    )
    return np.stack([cv2.remap(p, x, y, cv2.INTER_CUBIC, None, cv2.BORDER_REFLECT) for p in planes])


def _smooth_noise(rng: Generator, side: int) -> Plane:
    coarse = rng.standard_normal((side, side), np.float32)
    return np.asarray(cv2.resize(coarse, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC))
