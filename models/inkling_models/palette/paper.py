"""The two methods of Shugrina et al., "Generating Playful Palettes from Images" (2019)."""

import numpy as np
from scipy import optimize, spatial

from inkling_models.palette import dish
from inkling_models.palette.cloud import Cloud, gather
from inkling_models.palette.colour import Floats
from inkling_models.palette.dish import BLOBS, MARGIN, PLACE, RADIUS
from inkling_models.palette.energy import energy
from inkling_models.palette.nearest import k_means, nearest

COLOURS = 1000
EVALUATIONS = 6000
STEP = 0.05
MAP_SIDE = 32
MAP_ROUNDS = 10
TOUCHING = 0.9 * RADIUS


def optimise(cloud: Cloud, alpha: float) -> Floats:
    """Search without derivatives. Blobs start at the centre: apart, they would feel no pull."""
    colours, shares = gather(cloud, COLOURS)[0]
    places, no_rarity = dish.grid(dish.SIZE), np.zeros(len(colours))
    start = np.full((BLOBS, 5), 0.5)
    start[:, :PLACE] = np.resize(k_means(colours, shares, BLOBS)[0], (BLOBS, 3))
    low = np.array([0, 0, 0, MARGIN, MARGIN])

    def blobs(moves: Floats) -> Floats:
        return np.asarray((start + STEP * moves.reshape(BLOBS, 5)).clip(low, 1 - low))

    def cost(moves: Floats) -> float:
        return energy(blobs(moves), places, colours, shares, no_rarity, alpha)[0]

    # Counted in small steps, since Powell's method first tries a whole unit each way.
    found = optimize.minimize(
        cost, np.zeros(start.size), method="Powell", options={"maxfev": EVALUATIONS, "xtol": 0.05}
    )
    return blobs(found.x)


def approximate(cloud: Cloud) -> Floats:
    """Cluster a self-organising map, and let blobs touch whose clusters are Delaunay neighbours."""
    units = dish.grid(MAP_SIDE).T
    learned = _organise(gather(cloud, COLOURS)[0], units)
    centres, owners = k_means(learned, np.ones(len(units)), BLOBS)
    # A picture of one colour puts all centres in one place, which has no triangulation.
    places = np.random.default_rng(0).normal(0.5, 0.01, (BLOBS, 2))
    for k in np.unique(owners):
        places[k] += units[owners == k].mean(axis=0) - 0.5
    touching = np.eye(BLOBS, dtype=bool)
    for triangle in spatial.Delaunay(places).simplices:
        touching[np.ix_(triangle, triangle)] = True
    for _ in range(200):
        apart = places[:, None] - places
        distance = np.linalg.norm(apart, axis=2) + np.eye(BLOBS)
        stretch = np.where(touching, TOUCHING - distance, (1.5 * TOUCHING - distance).clip(min=0))
        places += 0.1 * (apart * (stretch / distance)[..., None]).sum(axis=1)
    places = (places - places.mean(axis=0) + 0.5).clip(MARGIN, 1 - MARGIN)
    return np.hstack([centres.clip(0, 1), places])


def _organise(cloud: Cloud, units: Floats) -> Floats:
    """Train a batch self-organising map, from a sheet along the cloud's two main axes."""
    mean = cloud.shares @ cloud.colours
    centred = cloud.colours - mean
    variances, axes = np.linalg.eigh(centred.T * cloud.shares @ centred)
    learned = mean + (units - 0.5) * 4 * np.sqrt(np.abs(variances[1:])) @ axes[:, 1:].T
    for reach in np.geomspace(0.3, 0.03, MAP_ROUNDS):
        winners = units[nearest(cloud.colours, learned)[0]]
        gaps = spatial.distance.cdist(units, winners, "sqeuclidean")
        pull = np.exp((gaps.min(axis=1, keepdims=True) - gaps) / (2 * reach**2)) * cloud.shares
        learned = pull @ cloud.colours / pull.sum(axis=1, keepdims=True)
    return np.asarray(learned)
