"""Measure, on held-out drawings, what turns the network's logits into probabilities and wins."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from inkling_models.sketch.ink import Ink
from inkling_models.sketch.recogniser import Calibration, Probabilities, merits, softmax, unit
from inkling_models.sketch.simplify import BOX
from inkling_models.sketch.training import augment
from inkling_models.sketch.training.corpus import Corpus

Labels = NDArray[np.int64]
# Gives the logits and the features of each drawing.
Reader = Callable[[Sequence[Ink]], tuple[NDArray[np.float32], NDArray[np.float32]]]

MUDDLE = 0.15  # Two words are one group when each is taken for the other this often, on average.
ROUNDS = 4000
GLANCES = 14  # A typical round lasts seven seconds, looked at twice a second.
LOST_SHARE = 0.08  # Of real rounds. They last longer, and the training drawings have none.
TRIES = 3  # Drawings that fit in a lost round.
WRONG_WORD_RATE = 0.017  # The threshold lets this share of rounds be won for a random wrong word.
THRESHOLDS = (0.02, 0.4)  # The upper bound keeps a game of only a few words winnable.
MOSTLY = 0.65  # Of a drawing's points.
STARTS_PER_WORD = 200


def calibrate(corpus: Corpus, read: Reader) -> Calibration:
    rng = np.random.default_rng(0)
    inks, labels = corpus.validation()
    whole, _ = read(inks)
    chosen = rng.permutation(len(inks))[:ROUNDS]
    halves, _ = read([augment.prefix(inks[i], 0.5) for i in chosen])
    temperature = best_temperature(
        np.concatenate([whole[chosen], halves]), np.tile(labels[chosen], 2)
    )
    together = muddled(softmax(whole, temperature)[:, :-1], labels)
    weights, biases = _odds_of_done(corpus, read, rng)

    def peak(glances: list[Ink]) -> Probabilities:
        logits, features = read(glances)
        merit = merits(softmax(logits, temperature)[:, :-1], features, weights, biases)
        return np.asarray((merit @ together).max(axis=0))

    peaks = np.array([peak(_round(inks[i], inks, labels == labels[i], rng)) for i in chosen])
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
        done_weights=weights,
        done_biases=biases,
    )


def _round(first: Ink, inks: list[Ink], same_word: NDArray[np.bool_], rng: Generator) -> list[Ink]:
    """Return the canvas at each glance. In a lost round, the player tries again beside it."""
    tries = [first]
    if rng.random() < LOST_SHARE:
        others = rng.choice(np.flatnonzero(same_word), TRIES - 1)
        tries += [inks[i] + [*rng.uniform(-BOX, BOX, 2), 0] for i in others]
    ink, count = np.concatenate(tries), GLANCES * len(tries)
    return [augment.prefix(ink, (n + 1) / count) for n in range(count)]


def _odds_of_done(corpus: Corpus, read: Reader, rng: Generator) -> tuple[list[float], list[float]]:
    """Fit, on training drawings cut short at random, whether one is mostly done.

    Each word has a bias of its own: a line that would only begin a star is all of a line.
    """
    labels = np.repeat(np.arange(len(corpus.words)), STARTS_PER_WORD)
    shares = rng.uniform(0.03, 1.25, len(labels))
    cuts = zip(labels.tolist(), shares.tolist(), strict=True)
    _, features = read([augment.prefix(corpus.draw(label, rng), share) for label, share in cuts])
    known = np.hstack([unit(features), np.eye(len(corpus.words), dtype=np.float32)[labels]])
    fitted = LogisticRegression(C=15, max_iter=300).fit(known, shares > MOSTLY)
    weights, biases = np.split(fitted.coef_[0].astype(float), [features.shape[1]])
    return weights.round(3).tolist(), (biases + fitted.intercept_).round(3).tolist()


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
