"""Flat swatches: colours that are really in the picture, which a dish's blobs seldom are."""

import numpy as np

from inkling_models.images import Image
from inkling_models.palette import cloud as clouds
from inkling_models.palette.cloud import OPAQUE, Cloud, Sample
from inkling_models.palette.colour import Floats, from_oklab, to_oklab
from inkling_models.palette.nearest import k_means
from inkling_models.palette.striking import strikingness

FEWEST, MOST = 2, 30
CELLS = 800
FLAT = 0.2  # A colour that makes up this much of its cluster is the cluster's own.
STRIKING_SHARE = 0.03  # A striking colour counts as if it covered this much.
HUE = (1, 1.6, 1.6)  # A palette is wanted for its hues more than for its shades.
VIVID = 0.09  # A colour of this chroma counts double.
RAMP = (0.95, 0.82, 0.67, 0.52, 0.38, 0.24)  # Lightness in Oklab.


class Chooser:
    """Picks any number of swatches from one picture."""

    def __init__(self, image: Image, sample: Sample) -> None:
        self._exact = clouds.distinct(sample.exact)
        if len(self._exact.colours) < MOST:  # The sample may have missed some.
            shown = image[..., 3] >= min(OPAQUE, image[..., 3].max())
            self._exact = clouds.distinct(image[shown][:, :3])
        self._cells, self._cell_of = clouds.gather(self._exact, CELLS)
        if len(self._cells.colours) < MOST:  # Many colours, all but equal.
            commonest = np.argsort(-self._exact.shares, kind="stable")[:CELLS]
            colours, shares = (each[commonest] for each in self._exact)
            self._cells = self._exact = Cloud(colours, shares / shares.sum())
            self._cell_of = np.arange(len(colours))
        lab = to_oklab(self._cells.colours)
        vivid = self._cells.shares * (1 + np.square(lab[:, 1:] / VIVID).sum(axis=1))
        self._weights = vivid / vivid.sum() + STRIKING_SHARE * strikingness(self._cells)
        self._lab = lab * HUE

    def choose(self, count: int) -> Cloud:
        """Return swatches and their shares, largest first. Fewer only if the picture has fewer."""
        centres, owners = k_means(self._lab, self._weights, count)
        owner_of = owners[self._cell_of]
        chosen = [
            self._stand_for(np.flatnonzero(owner_of == k), from_oklab(centres[k] / HUE))
            for k in np.unique(owners)
        ]
        shares = clouds.totals(owners, self._cells.shares)[np.unique(owners)]
        order = np.argsort(-shares, kind="stable")
        return Cloud(np.array(chosen)[order], shares[order])

    def _stand_for(self, members: np.ndarray, centre: Floats) -> Floats:
        colours, shares = self._exact.colours[members], self._exact.shares[members]
        if shares.max() >= FLAT * shares.sum():
            return np.asarray(colours[shares.argmax()])
        return np.asarray(colours[np.square(colours - centre).sum(axis=1).argmin()])


def ramps(swatches: Floats) -> Floats:
    """Return each swatch from light to dark, with itself among the steps: [swatches, steps, 3]."""
    lab = to_oklab(np.asarray(swatches, np.float64))
    own, steps = lab[:, :1], np.array(RAMP)
    # Colour fades towards white and black, as it must to stay within sRGB.
    vivid = np.where(
        steps > own, (1 - steps) / np.maximum(1 - own, 1e-6), steps / np.maximum(own, 1e-6)
    )
    result = from_oklab(np.dstack([steps + 0 * own, vivid[..., None] * lab[:, None, 1:]]))
    result[np.arange(len(lab)), np.abs(steps - own).argmin(axis=1)] = swatches
    return result
