"""Our method: lay out k-means colours, try several layouts roughly, and descend from the best."""

from typing import NamedTuple

import numpy as np

from inkling_models.compiled import compiled
from inkling_models.palette import dish
from inkling_models.palette.cloud import Cloud, gather, totals
from inkling_models.palette.colour import Floats
from inkling_models.palette.dish import BLOBS, MARGIN, PLACE
from inkling_models.palette.energy import energy
from inkling_models.palette.nearest import k_means
from inkling_models.palette.striking import strikingness


class Stage(NamedTuple):
    dishes: int  # The best so many go through it.
    colours: int
    size: int
    steps: int
    rate: float


STAGES = (Stage(16, 150, 20, 35, 0.06), Stage(4, 300, 32, 35, 0.04), Stage(1, 800, 48, 64, 0.025))
RARITY = 0.0015  # The cost of missing a striking colour, for each unit of distance.
RARE = 0.01  # Of the picture.
SPREAD = 0.22  # Of the first layout, from the centre.
# Eight places at which no blob touches another.
APART = np.array([(u, v) for v in (0.15, 0.5, 0.85) for u in (0.15, 0.5, 0.85)])[:BLOBS]


def fit(cloud: Cloud, alpha: float) -> Floats:
    cloud = gather(cloud, STAGES[-1].colours)[0]
    striking = strikingness(cloud)
    dishes = _layouts(cloud, striking)
    for stage in STAGES:
        (colours, shares), cells = gather(cloud, stage.colours)
        rarity = RARITY * totals(cells, striking)
        task = (dish.grid(stage.size), colours, shares, rarity, alpha, stage.steps, stage.rate)
        tried = [_descend(blobs, *task) for blobs in dishes[: stage.dishes]]
        dishes = [blobs for _, blobs in sorted(tried, key=lambda each: each[0])]
    return dishes[0]


def _layouts(cloud: Cloud, striking: Floats) -> list[Floats]:
    """Lay the colours out by their two main axes, or by the first and a mix of the others."""
    centres, owners = k_means(cloud.colours, cloud.shares + 0.05 * striking, BLOBS)
    centres = np.resize(centres, (BLOBS, 3)).clip(0, 1)
    axes = np.linalg.svd(centres - centres.mean(axis=0), full_matrices=False)[0] * BLOBS**0.5
    axes *= np.where(axes[0] < 0, -1, 1)  # Their signs differ between linear algebra libraries.
    rng = np.random.default_rng(0)
    layouts = [np.hstack([centres, APART])]
    for turn in np.linspace(0, np.pi, STAGES[0].dishes - 1, endpoint=False):
        flat = np.column_stack([axes[:, 0], axes[:, 1:] @ (np.cos(turn), np.sin(turn))])
        places = 0.5 + SPREAD * flat + rng.normal(0, 0.02, flat.shape)
        layouts.append(np.hstack([centres, places.clip(MARGIN, 1 - MARGIN)]))
    # A striking colour may be better off alone, since blends with it are nowhere in the picture.
    oddness = totals(owners, striking) * (totals(owners, cloud.shares) < RARE)
    if oddness.max() > 0.5:
        oddest = cloud.colours[(striking * (owners == oddness.argmax())).argmax()]
        for blobs in layouts[1::3]:
            blobs[:, PLACE:] = 0.62 + 0.7 * (blobs[:, PLACE:] - 0.5).clip(-0.3, 0.3)
            blobs[oddness.argmax()] = *oddest, MARGIN, MARGIN
    return layouts


@compiled
def _descend(
    start: Floats,
    places: Floats,
    cloud: Floats,
    shares: Floats,
    rarity: Floats,
    alpha: float,
    steps: int,
    rate: float,
) -> tuple[float, Floats]:
    """Adam with a falling rate. Return the best energy met, and its blobs."""
    blobs, best, lowest = start.copy(), start, np.inf
    drift, scale = np.zeros_like(start), np.zeros_like(start)
    for step in range(1, steps + 1):
        value, gradient = energy(blobs, places, cloud, shares, rarity, alpha)
        if value < lowest:
            best, lowest = blobs.copy(), value
        pace = rate * (1 - step / (steps + 1)) * (1 - 0.95**step) ** 0.5 / (1 - 0.8**step)
        for k in range(len(blobs)):
            for column in range(5):
                drift[k, column] += 0.2 * (gradient[k, column] - drift[k, column])
                scale[k, column] += 0.05 * (gradient[k, column] ** 2 - scale[k, column])
                moved = blobs[k, column] - pace * drift[k, column] / (
                    scale[k, column] ** 0.5 + 1e-9
                )
                edge = MARGIN if column >= PLACE else 0.0
                blobs[k, column] = min(max(moved, edge), 1 - edge)
    return lowest, best
