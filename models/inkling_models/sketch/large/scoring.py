"""How well an embedded drawing fits a word, on one scale for all words."""

from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp

from inkling_models.sketch.large.fitted import Fitted, Floats

# Some words fit any doodle a little. Each gives up half of what its best fiftieth get.
READINESS_QUANTILE, READINESS_SHARE = 0.98, 0.5
WRITTEN_SCALE = 5  # Brings the gap between two cosines to the size of an embedding's numbers.


class Meaning(NamedTuple):
    """Of one word, or with a first axis, of many."""

    direction: Floats
    readiness: Floats
    lettering: Floats  # From a drawing of the word to the word written out.


class Scorer:
    def __init__(self, fitted: Fitted) -> None:
        self.fitted = fitted
        self._directions = fitted.centred(fitted.meanings)
        self._references = fitted.adapted(fitted.references)
        self._totals = self._total(self._references)
        self.listed = self.meaning(fitted.meanings)

    def meaning(self, embedded: Floats) -> Meaning:
        direction = self.fitted.centred(embedded)
        usual = direction @ self._references.T - self._totals
        readiness = READINESS_SHARE * np.quantile(usual, READINESS_QUANTILE, axis=-1)
        lettering = WRITTEN_SCALE * (embedded[..., 1, :] - embedded[..., 0, :])
        return Meaning(direction, readiness.astype(np.float32), lettering)

    def scores(self, drawings: Floats, meaning: Meaning) -> Floats:
        """Return log-probabilities beside all the listed words, less each word's readiness."""
        adapted = self.fitted.adapted(drawings)
        logits: Floats = (meaning.direction @ adapted.T - self._total(adapted)).T
        return logits - meaning.readiness

    def _total(self, adapted: Floats) -> Floats:
        return np.asarray(logsumexp(adapted @ self._directions.T, axis=-1), np.float32)


def log_odds(weights: Floats, features: Floats) -> float:
    return float(features @ weights[:-1] + weights[-1])
