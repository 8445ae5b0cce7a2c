"""The trained recogniser: probabilities for a drawing, and the rule for a win."""

import copy
import functools
import hashlib
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from inkling_models.errors import InputError
from inkling_models.runtime import open_network
from inkling_models.sketch import views
from inkling_models.sketch.ink import Ink
from inkling_models.sketch.simplify import simplified
from inkling_models.sketch.vocabulary import Vocabulary

WEIGHTS = Path(__file__).with_name("weights")
FILE_NAME = "recogniser.onnx"
CALIBRATION_KEY = "inkling.recogniser"
# In log-odds, and chosen so that however many words are taught, the others lose under half a point.
TAUGHT_PRIOR, TAUGHT_CROWDING = 3.05, 0.77
LEAST_DOUBT = 0.02
ENOUGH_POINTS, STRICTEST, HIGHEST_BAR = 13, 8, 0.6

ModelPath: TypeAlias = str | os.PathLike[str] | None
Probabilities: TypeAlias = NDArray[np.float64]


class Guess(NamedTuple):
    word: str
    probability: float


class Reading(NamedTuple):
    probabilities: Probabilities
    features: NDArray[np.float32]
    code: NDArray[np.uint8]  # The fingerprint's 64 bits, packed.


class Calibration(msgspec.Struct):
    """What was measured on held-out drawings after training. It is stored in the model file."""

    words: list[str]
    temperature: float
    threshold: float  # The probability that wins a round.
    groups: list[list[str]]  # Words that cannot be told apart.
    accuracy: list[float]  # For each word, how often it or one of its group is the first guess.
    enough: list[int]  # For each word, the points below which a drawing of it is only begun.


def softmax(logits: NDArray[np.floating], temperature: float) -> Probabilities:
    scaled = np.divide(logits, temperature, dtype=np.float64)
    odds: Probabilities = np.exp(scaled - scaled.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


def strictness(ink: Ink, enough: ArrayLike) -> Probabilities:
    """Return how many times the threshold this ink must reach, for words that take so many points.

    One slanting line is honestly a tenth likely to become a star, and should not win for it.
    """
    points = len(simplified(ink)) if len(ink) else 1
    times: Probabilities = np.clip(np.square(np.divide(enough, points)), 1, STRICTEST)
    return times


def unit(features: NDArray[np.float32]) -> NDArray[np.float32]:
    lengths: NDArray[np.float32] = np.linalg.norm(features, axis=-1, keepdims=True)
    return features / (lengths + np.float32(1e-6))


def _shared_out(chances: Probabilities, log_odds: NDArray[np.floating]) -> Probabilities:
    """Make room for taught words: the more, the less sure the network is of a word of its own.

    Together they get only what the old words had, so a scribble stays a scribble.
    """
    total = chances.sum() + 1e-30
    prior = TAUGHT_PRIOR - TAUGHT_CROWDING * np.log(len(log_odds))
    taught = np.exp(np.minimum(log_odds + prior, 30)) * max(
        total - chances.max(), LEAST_DOUBT * total
    )
    both = np.concatenate([chances, taught])
    shares: Probabilities = both * (total / (both.sum() + 1e-30))
    return shares


class Recogniser:
    """Safe to share between threads."""

    def __init__(self, path: Path) -> None:
        self._network = open_network(path)
        stored = self._network.get_modelmeta().custom_metadata_map.get(CALIBRATION_KEY)
        if stored is None:
            raise InputError(f"{path}: not a recogniser made by `inkling train`")
        self.calibration = msgspec.json.decode(stored, type=Calibration)
        self.vocabulary = Vocabulary(self.calibration.words)
        self.words = self.vocabulary.words
        self._groups = {word: group for group in self.calibration.groups for word in group}
        self.ease = dict(zip(self.words, self.calibration.accuracy, strict=True))
        self._enough = np.array(self.calibration.enough)
        self.taught: tuple[str, ...] = ()
        self._taught_weights = np.empty((0, 0), np.float32)
        with path.open("rb") as file:
            self.digest = hashlib.file_digest(file, "sha256").hexdigest()[:12]

    def with_words(self, weights: Mapping[str, NDArray[np.float32]]) -> "Recogniser":
        """Return a copy that also knows these words, as `teaching.learn` has weighed them."""
        more = copy.copy(self)
        more.taught, more._taught_weights = tuple(weights), np.stack(list(weights.values()))
        more.vocabulary = Vocabulary([*self.calibration.words, *weights])
        more._enough = np.append(self.calibration.enough, [ENOUGH_POINTS] * len(weights))
        more.words = more.vocabulary.words
        return more

    def group(self, word: str) -> list[str]:
        """Return the word with those that cannot be told from it."""
        word = self.words[self.vocabulary.label(word)]
        return self._groups.get(word, [word])

    def probabilities(self, ink: Ink) -> Probabilities:
        """Return each word's probability. What they lack of 1 is the chance of a scribble."""
        if not len(ink):
            return np.zeros(len(self.words))
        if self.taught:
            return self.read(ink).probabilities
        return softmax(self._run(ink, ["logits"])[0][0], self.calibration.temperature)[:-1]

    def read(self, ink: Ink) -> Reading:
        """Return all that the network makes of ink that has at least one point."""
        (logits,), (features,), (code,) = self._run(ink, ["logits", "features", "code"])
        chances = softmax(logits, self.calibration.temperature)[:-1]
        if self.taught:
            chances = _shared_out(chances, self._taught_weights @ np.append(unit(features), 1))
        return Reading(chances, features, np.packbits(code > 0))

    def glance(self, inks: Sequence[Ink]) -> Probabilities:
        """Return log-probabilities [drawings, labels] from the picture alone, at half the cost."""
        pictures = np.stack([views.picture(simplified(ink)) for ink in inks])
        inputs = {"picture": pictures, "steps": np.zeros((len(inks), 2, 5), np.float32)}
        return np.log(softmax(self._network.run(["picture_logits"], inputs)[0], 1) + 1e-30)

    def rank(
        self, probabilities: Probabilities, top: int, words: Iterable[str] | None = None
    ) -> list[Guess]:
        """Return the likeliest words. Restricted to `words`, those share what all words had."""
        if not isinstance(top, int | np.integer) or top < 1:
            raise InputError("top must be a whole number, 1 or more")
        labels = np.arange(len(self.words)) if words is None else self._labels(words)
        total = probabilities.sum()
        if not total:
            return []
        chances = probabilities[labels]
        if words is not None:
            chances *= total / chances.sum()
        best = np.argsort(-chances)[:top]
        return [
            Guess(self.words[label], min(chance, 1.0))
            for label, chance in zip(labels[best].tolist(), chances[best].tolist(), strict=True)
        ]

    def chance(self, probabilities: Probabilities, word: str) -> float:
        """Return the probability of the word's whole group."""
        return float(sum(probabilities[self.vocabulary.label(each)] for each in self.group(word)))

    def bars(self, probabilities: Probabilities, ink: Ink) -> Probabilities:
        """Return the chance that this ink needs in order to win, for each word."""
        threshold = self.calibration.threshold
        bars = np.minimum(threshold * strictness(ink, self._enough), max(threshold, HIGHEST_BAR))
        return np.maximum(bars, 1 - float(probabilities.sum()))  # And likelier than a scribble.

    def accepts(self, probabilities: Probabilities, word: str, ink: Ink) -> bool:
        """Apply the rule for a win."""
        chance = self.chance(probabilities, word)
        if chance < self.calibration.threshold:  # As it mostly is, and the bars cost something.
            return False
        return bool(chance >= self.bars(probabilities, ink)[self.vocabulary.label(word)])

    def _run(self, ink: Ink, outputs: list[str]) -> list[NDArray[np.float32]]:
        ink = simplified(ink)
        inputs = {"picture": views.picture(ink)[None], "steps": views.sequence(ink)[None]}
        return self._network.run(outputs, inputs)  # type: ignore[no-any-return]

    def _labels(self, words: Iterable[str]) -> NDArray[np.int64]:
        labels = set() if isinstance(words, str) else set(map(self.vocabulary.label, words))
        if not labels:
            raise InputError("words must be a list of at least one word")
        return np.array(sorted(labels))


def load(model: ModelPath = None) -> Recogniser:
    """Return the recogniser at `model`, else at INKLING_MODEL, else the one that ships.

    Either may name the file, or the folder that `inkling train` wrote. It is read once.
    """
    return _load(location(model))


def location(model: ModelPath = None) -> str:
    return os.path.expanduser(model or os.environ.get("INKLING_MODEL") or WEIGHTS)  # noqa: PTH111


@functools.lru_cache(maxsize=8)
def _load(location: str) -> Recogniser:
    path = Path(location)
    return Recogniser(path / FILE_NAME if path.is_dir() else path)
