"""The white-balance page's work, which runs in the job pool. Each result is a response's body."""

import msgspec
import numpy as np

from inkling.features.balance import views
from inkling.http.previews import preview
from inkling_models import balance, images
from inkling_models.balance import rendering
from inkling_models.balance.adjusting import AUTOMATIC
from inkling_models.balance.explaining import explain

PREVIEW_SIDE = 900
LATTICE = np.arange(0, 256, 15, dtype=np.uint8)


class Adjusting(msgspec.Struct, forbid_unknown_fields=True):
    cast: tuple[float, float] = (0, 0)
    grey: tuple[int, int, int] | None = None
    strength: float = AUTOMATIC.strength
    warmth: float = AUTOMATIC.warmth
    tint: float = AUTOMATIC.tint


def examine(data: bytes) -> bytes:
    photo, estimate = balance.load(data)
    casts = {
        method: balance.Adjustment(method).found(photo.image, lambda: estimate.cast).tolist()
        for method in balance.METHODS
    }
    why = None
    if belief := estimate.belief:
        span = belief.bins.size * belief.bins.width
        origin = (belief.neutral() - belief.bins.ticks()[:, 0] + belief.bins.width / 2) / span
        why = views.Why(images.encode(explain(belief)), origin.tolist(), span)
    return msgspec.json.encode(
        views.Findings(
            preview=preview(photo.image, PREVIEW_SIDE),
            casts=casts,
            confidence=estimate.confidence,
            obstacle=estimate.obstacle,
            raw=bool(belief and belief.neutral().any()),
            why=why,
        )
    )


def adjust(
    cast: tuple[float, float],
    grey: tuple[int, int, int] | None,
    strength: float,
    warmth: float,
    tint: float,
) -> bytes:
    """Return the cast to take out, and what that does to a lattice of colours, for the preview."""
    colours = np.stack(np.meshgrid(*[LATTICE] * 3, indexing="ij")[::-1], axis=-1).reshape(1, -1, 3)
    lattice = images.as_image(colours)
    adjustment = balance.Adjustment(AUTOMATIC.method, cast, grey, strength, warmth, tint)
    total = adjustment.total(lattice, lambda: np.zeros(2))
    shifts = rendering.remove_cast(lattice, total, dither=False)[..., :3] - colours.astype(int)
    return msgspec.json.encode(views.Fix(total.tolist(), shifts.ravel().tolist()))


def fix(data: bytes, u: float | None, v: float | None) -> tuple[bytes, images.Format]:
    photo, estimate = balance.load(data)
    cast = estimate.cast if u is None or v is None else np.array([u, v])
    return photo.saved(rendering.remove_cast(photo.image, cast))
