"""Measure, on held-out drawings, what turns the network's logits into probabilities and wins."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from inkling_models.sketch.ink import Ink
from inkling_models.sketch.recogniser import (
    ENOUGH_POINTS,
    Calibration,
    Probabilities,
    softmax,
    strictness,
)
from inkling_models.sketch.training import augment
from inkling_models.sketch.training.corpus import Corpus

Labels = NDArray[np.int64]
Logits = Callable[[Sequence[Ink]], NDArray[np.float32]]

MUDDLE = 0.15  # Two words are one group when each is taken for the other this often, on average.
ROUNDS = 3000
GLANCES = 14  # A typical round lasts seven seconds, looked at twice a second.
WRONG_WORD_RATE = 0.02  # The threshold lets this share of rounds be won for a random wrong word.
THRESHOLDS = (0.05, 0.5)  # The upper bound keeps a game of only a few words winnable.


def calibrate(corpus: Corpus, logits: Logits) -> Calibration:
    inks, labels = corpus.validation()
    whole = logits(inks)
    chosen = np.random.default_rng(0).permutation(len(inks))[:ROUNDS]
    seen = [[augment.prefix(inks[i], (n + 1) / GLANCES) for i in chosen] for n in range(GLANCES)]
    glances = np.stack([logits(each) for each in seen])  # [glances, rounds, labels]
    points = np.array(list(map(len, inks)))
    few = [np.quantile(points[labels == label], 0.25) for label in range(len(corpus.words))]
    enough = np.minimum(few, ENOUGH_POINTS).astype(int)
    strict = np.array([[strictness(ink, enough) for ink in each] for each in seen])
    halves = glances[GLANCES // 2 - 1]
    temperature = best_temperature(
        np.concatenate([whole[chosen], halves]), np.tile(labels[chosen], 2)
    )
    together = muddled(softmax(whole, temperature)[:, :-1], labels)
    peaks = (softmax(glances, temperature)[..., :-1] @ together / strict).max(axis=0)
    peaks[np.arange(len(chosen)), labels[chosen]] = np.nan
    threshold = np.clip(np.nanquantile(peaks, 1 - WRONG_WORD_RATE), *THRESHOLDS)
    named = together[labels, whole[:, :-1].argmax(axis=1)]
    groups = sorted({tuple(np.flatnonzero(row)) for row in together if row.sum() > 1})
    return Calibration(
        words=corpus.words,
        temperature=temperature,
        threshold=round(float(threshold), 3),
        groups=[[corpus.words[label] for label in group] for group in groups],
        accuracy=(np.bincount(labels, named) / np.bincount(labels)).round(2).tolist(),
        enough=enough.tolist(),
    )


def best_temperature(logits: NDArray[np.float32], labels: Labels) -> float:
    def surprise(temperature: float) -> float:
        chances = softmax(logits, temperature)[np.arange(len(labels)), labels]
        return float(-np.log(chances + 1e-12).mean())

    return min(np.geomspace(0.5, 2, 41).round(3).tolist(), key=surprise)  # type: ignore[no-any-return]


def muddled(probabilities: Probabilities, labels: Labels) -> NDArray[np.bool_]:
    """Return, from the confusion matrix, whether each two words are in one group."""
    count = probabilities.shape[1]
    confusion = np.stack([probabilities[labels == label].mean(axis=0) for label in range(count)])
    mutual = np.triu(confusion + confusion.T, 1) / 2
    group = np.arange(count)
    # Among few words, mistakes have few places to go, and that alone should make no group.
    pairs = np.argwhere(mutual >= max(MUDDLE, 1 / count))
    for first, second in pairs:
        group[group == group[second]] = group[first]
    together: NDArray[np.bool_] = group[:, None] == group
    return together
