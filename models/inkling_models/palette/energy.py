"""The paper's energy of a dish against a cloud of colours, and its gradient.

With each colour's nearest neighbour held fixed for a step, the energy is smooth in the blobs.
"""

import numpy as np

from inkling_models.compiled import compiled
from inkling_models.palette.colour import Floats
from inkling_models.palette.dish import PLACE, RADIUS, THRESHOLD, falloff_slope, weigh
from inkling_models.palette.nearest import nearest

NEAR = 0.02  # A rare colour that the dish comes this close to is in it.


@compiled
def energy(
    blobs: Floats, places: Floats, cloud: Floats, shares: Floats, rarity: Floats, alpha: float
) -> tuple[float, Floats]:
    """Return the energy, and its gradient in the blobs.

    `rarity` is each colour's cost for its plain distance from the dish, beyond NEAR. Unlike a
    squared distance, that keeps pulling until the colour is reached. The paper has it all zero.
    """
    weights = weigh(blobs, places)
    inside, totals, dish = _inside(blobs, weights)
    if not len(dish):
        return 3.0, np.zeros_like(blobs)
    of_cloud, of_dish = nearest(cloud, dish)
    total, pulls = 0.0, np.zeros_like(dish)
    for i in range(len(cloud)):
        gap = _gap(dish, of_cloud[i], cloud, i)
        far = max(gap - NEAR, 0.0)
        total += alpha * (shares[i] * gap * gap + rarity[i] * far)
        force = alpha * (2 * shares[i] + (rarity[i] / gap if far else 0.0))
        for channel in range(3):
            pulls[of_cloud[i], channel] += force * (dish[of_cloud[i], channel] - cloud[i, channel])
    share = (1 - alpha) / len(dish)
    for j in range(len(dish)):
        total += share * _gap(dish, j, cloud, of_dish[j]) ** 2
        for channel in range(3):
            pulls[j, channel] += 2 * share * (dish[j, channel] - cloud[of_dish[j], channel])
    return total, _through_blending(blobs, places, weights, inside, totals, dish, pulls)


@compiled
def _gap(dish: Floats, j: int, cloud: Floats, i: int) -> float:
    red, green = dish[j, 0] - cloud[i, 0], dish[j, 1] - cloud[i, 1]
    return float(np.sqrt(red * red + green * green + (dish[j, 2] - cloud[i, 2]) ** 2))


@compiled
def _inside(blobs: Floats, weights: Floats) -> tuple[np.ndarray, Floats, Floats]:
    """Return the places that are in the dish, with their total weights and their colours."""
    places = weights.shape[1]
    inside, totals, dish = np.empty(places, np.int64), np.empty(places), np.empty((places, 3))
    count = 0
    for i in range(places):
        total = red = green = blue = 0.0
        for k in range(len(blobs)):
            total, red = total + weights[k, i], red + weights[k, i] * blobs[k, 0]
            green, blue = green + weights[k, i] * blobs[k, 1], blue + weights[k, i] * blobs[k, 2]
        if total >= THRESHOLD:
            inside[count], totals[count] = i, total
            dish[count, 0], dish[count, 1], dish[count, 2] = (
                red / total,
                green / total,
                blue / total,
            )
            count += 1
    return inside[:count], totals[:count], dish[:count]


@compiled
def _through_blending(
    blobs: Floats,
    places: Floats,
    weights: Floats,
    inside: np.ndarray,
    totals: Floats,
    dish: Floats,
    pulls: Floats,
) -> Floats:
    """Carry the gradient in the dish's colours back to the blobs' colours and places."""
    gradient = np.zeros_like(blobs)
    for k in range(len(blobs)):
        for j in range(len(inside)):
            weight = weights[k, inside[j]]
            if not weight:
                continue
            by_weight = 0.0
            for channel in range(3):
                pull = pulls[j, channel] / totals[j]
                gradient[k, channel] += pull * weight
                by_weight += pull * (blobs[k, channel] - dish[j, channel])
            across = blobs[k, PLACE] - places[0, inside[j]]
            down = blobs[k, PLACE + 1] - places[1, inside[j]]
            slope = by_weight * falloff_slope((across**2 + down**2) / RADIUS**2) * 2 / RADIUS**2
            gradient[k, PLACE] += slope * across
            gradient[k, PLACE + 1] += slope * down
    return gradient
