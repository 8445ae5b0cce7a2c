"""Which colours catch the eye, however little of the picture they cover."""

import numpy as np

from inkling_models.palette.cloud import Cloud, totals
from inkling_models.palette.colour import Floats, to_oklab
from inkling_models.palette.nearest import k_means

CLUSTERS = 14
MAIN = 0.02  # A cluster that covers this much of the picture is one of its main colours.
AREA = 0.0002  # Of the picture. Less than this is a speck, and counts in proportion.
NEIGHBOURHOOD = 0.045  # In Oklab.
USUAL, STRIKING = 0.05, 0.10  # Distances in Oklab from the main colours.
LIGHTNESS = 0.35  # A highlight or a shadow is less of a surprise than a new hue.


def strikingness(cloud: Cloud) -> Floats:
    """Weigh the colours so that each small area, far from the main colours, adds up to about 1."""
    lab = to_oklab(cloud.colours) * (LIGHTNESS, 1, 1)
    centres, owners = k_means(lab, cloud.shares, CLUSTERS)
    gaps = _distances(lab, centres[totals(owners, cloud.shares) >= MAIN]).min(axis=1)
    surprise = ((gaps - USUAL) / (STRIKING - USUAL)).clip(0, 1)
    odd = np.flatnonzero(surprise)
    area = (_distances(lab[odd], lab[odd]) < NEIGHBOURHOOD) @ cloud.shares[odd]
    weights = np.zeros(len(lab))
    weights[odd] = surprise[odd] * cloud.shares[odd] / np.maximum(area, AREA)
    return weights


def _distances(first: Floats, second: Floats) -> Floats:
    squares = (first**2).sum(axis=1)[:, None] + (second**2).sum(axis=1) - 2 * first @ second.T
    return np.asarray(np.sqrt(squares.clip(min=0)))
