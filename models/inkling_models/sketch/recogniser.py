"""The trained recogniser: probabilities for a drawing, and the rule for a win."""

import copy
import functools
import hashlib
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
OUTPUTS = ["logits", "features", "code"]
# In log-odds, and chosen so that however many words are taught, the others lose under half a point.
TAUGHT_PRIOR, TAUGHT_CROWDING = 3.05, 0.77
BATCH = 32
MOST_PADDING = 1.3  # A batch's longest drawing may have this many times the points of its shortest.
LEAST_DOUBT = 0.02
LEAST_DONE = 0.06  # So that a word which is guessed with confidence wins, however early.

ModelPath: TypeAlias = str | os.PathLike[str] | None
Probabilities: TypeAlias = NDArray[np.float64]


class Guess(NamedTuple):
    word: str
    probability: float


class Reading(NamedTuple):
    probabilities: Probabilities  # What they lack of 1 is the chance of a scribble.
    features: NDArray[np.float32]
    code: NDArray[np.uint8]  # The fingerprint's 64 bits, packed.


class Calibration(msgspec.Struct):
    """What was measured on held-out drawings after training. It is stored in the model file."""

    words: list[str]
    temperature: float
    threshold: float  # The merit that wins a round.
    groups: list[list[str]]  # Words that cannot be told apart.
    accuracy: list[float]  # For each word, how often it or one of its group is the first guess.
    # The log-odds that a drawing is mostly done: a weight for each feature, a bias for each word.
    done_weights: list[float]
    done_biases: list[float]
    # Words that the network has no output for: a weight for each feature, and last a bias.
    added: dict[str, list[float]] = {}


def softmax(logits: NDArray[np.floating], temperature: float) -> Probabilities:
    scaled = np.divide(logits, temperature, dtype=np.float64)
    odds: Probabilities = np.exp(scaled - scaled.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


def merits(
    chances: Probabilities, features: NDArray[np.float32], weights: ArrayLike, biases: ArrayLike
) -> Probabilities:
    """Return, for each word, the probability that this is it and is mostly done.

    One slanting line is honestly a tenth likely to become a star, and should not win for it.
    """
    log_odds = np.dot(unit(features), weights)[..., None] + biases
    merit: Probabilities = chances * np.maximum(1 / (1 + np.exp(-log_odds)), LEAST_DONE)
    return merit


def unit(features: NDArray[np.float32]) -> NDArray[np.float32]:
    lengths: NDArray[np.float32] = np.linalg.norm(features, axis=-1, keepdims=True)
    return features / (lengths + np.float32(1e-6))


def doubt(chances: Probabilities) -> Probabilities:
    """Return how much of the words' probability is not on the first guess."""
    total = chances.sum(axis=-1)
    return np.asarray(np.maximum(total - chances.max(axis=-1), LEAST_DOUBT * total))


def best(words: Sequence[str], chances: Probabilities, top: int) -> list[Guess]:
    """Return the likeliest words. A blank, whose chances are all 0, has none."""
    if not isinstance(top, int | np.integer) or top < 1:
        raise InputError("top must be a whole number, 1 or more")
    places = np.argsort(-chances)[: top if chances.any() else 0].tolist()
    return [Guess(words[place], min(float(chances[place]), 1.0)) for place in places]


def _shared_out(chances: Probabilities, log_odds: NDArray[np.floating]) -> Probabilities:
    """Make room for more words: the more, the less sure the network is of a word of its own.

    Together they get only what the old words had, so a scribble stays a scribble.
    """
    both = np.concatenate([chances, np.exp(np.minimum(log_odds, 30)) * doubt(chances)])
    shares: Probabilities = both * (chances.sum() / (both.sum() + 1e-30))
    return shares


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Group the numbers of drawings of like length. Blanks are left out."""
    batch: list[int] = []
    for number in sorted(filter(lengths.__getitem__, range(len(lengths))), key=lengths.__getitem__):
        if len(batch) == BATCH or (
            batch and lengths[number] > MOST_PADDING * lengths[batch[0]] + 2
        ):
            yield batch
            batch = []
        batch.append(number)
    if batch:
        yield batch


class Recogniser:
    """Safe to share between threads."""

    def __init__(self, path: Path) -> None:
        self._network = open_network(path)
        stored = self._network.get_modelmeta().custom_metadata_map.get(CALIBRATION_KEY)
        if stored is None:
            raise InputError(f"{path}: not a recogniser made by `inkling train`")
        self.calibration = msgspec.json.decode(stored, type=Calibration)
        self._groups = {word: group for group in self.calibration.groups for word in group}
        self._done_weights = np.array(self.calibration.done_weights, np.float32)
        self._know(
            {word: np.array(row, np.float32) for word, row in self.calibration.added.items()}
        )
        self.ease = dict(zip(self.words, self.calibration.accuracy, strict=True))
        self.taught: tuple[str, ...] = ()
        with path.open("rb") as file:
            self.digest = hashlib.file_digest(file, "sha256").hexdigest()[:12]

    def _know(self, more: Mapping[str, NDArray[np.float32]]) -> None:
        """Set the words that it knows beside the network's own."""
        self._more, self._more_weights = more, np.array(list(more.values()), np.float32)
        self.vocabulary = Vocabulary([*self.calibration.words, *more])
        self.words = self.vocabulary.words
        biases = self.calibration.done_biases
        self._done_biases = np.append(biases, [np.median(biases)] * len(more))

    def with_words(self, weights: Mapping[str, NDArray[np.float32]]) -> "Recogniser":
        """Return a copy that also knows these words, as `teaching.learn` has weighed them."""
        prior = TAUGHT_PRIOR - TAUGHT_CROWDING * np.log(len(weights))
        rows = {word: np.append(row[:-1], row[-1] + prior) for word, row in weights.items()}
        more = copy.copy(self)
        more._know({**self._more, **rows})
        more.taught = (*self.taught, *weights)
        return more

    def as_trained(self) -> "Recogniser":
        """Return a copy that knows only the network's own words."""
        bare = copy.copy(self)
        bare._know({})
        bare.taught = ()
        return bare

    def group(self, word: str) -> list[str]:
        """Return the word with those that cannot be told from it."""
        word = self.words[self.vocabulary.label(word)]
        return self._groups.get(word, [word])

    def read(self, ink: Ink) -> Reading:
        """Return all that the network makes of the ink. For a blank, it is all zeros."""
        if not len(ink):
            blank = np.zeros_like(self._done_weights)
            return Reading(np.zeros(len(self.words)), blank, np.zeros(8, np.uint8))
        return self._read_more(self._read([simplified(ink)])[0])

    def read_many(
        self, inks: Sequence[Ink], readers: Sequence["Recogniser"] | None = None
    ) -> list[Reading]:
        """As `read` for each, but quicker. Probabilities may differ by a few hundredths.

        `readers` has a copy of this recogniser for each drawing, with taught words of its own.
        """
        simple = [simplified(ink) if len(ink) else ink for ink in inks]
        readings: dict[int, Reading] = {}
        for batch in _batches(list(map(len, simple))):
            readings.update(zip(batch, self._read([simple[i] for i in batch]), strict=True))
        return [
            reader._read_more(readings[number]) if number in readings else reader.read(inks[number])
            for number, reader in enumerate(readers or [self] * len(inks))
        ]

    def _read(self, inks: Sequence[Ink]) -> list[Reading]:
        """Return readings of the network's own words."""
        logits, features, codes = self._network.run(OUTPUTS, views.both(inks))
        chances = softmax(logits, self.calibration.temperature)[:, :-1]
        return list(map(Reading, chances, features, np.packbits(codes > 0, axis=1)))

    def _read_more(self, reading: Reading) -> Reading:
        """Add the words that it knows beside the network's own."""
        if not self._more:
            return reading
        log_odds = self._more_weights[:, :-1] @ unit(reading.features) + self._more_weights[:, -1]
        return reading._replace(probabilities=_shared_out(reading.probabilities, log_odds))

    def glance(self, inks: Sequence[Ink]) -> Probabilities:
        """Return log-probabilities [drawings, labels] from the picture alone, at half the cost."""
        pictures = np.stack([views.picture(simplified(ink)) for ink in inks])
        inputs = {"picture": pictures, "steps": np.zeros((len(inks), 2, 5), np.float32)}
        return np.log(softmax(self._network.run(["picture_logits"], inputs)[0], 1) + 1e-30)

    def rank(
        self, probabilities: Probabilities, top: int, words: Iterable[str] | None = None
    ) -> list[Guess]:
        """Return the likeliest words. Restricted to `words`, those share what all words had."""
        if words is None:
            return best(self.words, probabilities, top)
        labels = self._labels(words)
        chances = probabilities[labels]
        scale = probabilities.sum() / (chances.sum() or 1)
        return best([self.words[label] for label in labels], scale * chances, top)

    def chance(self, probabilities: Probabilities, word: str) -> float:
        """Return the probability of the word's whole group."""
        return float(sum(probabilities[self.vocabulary.label(each)] for each in self.group(word)))

    def accepts(self, reading: Reading, word: str) -> bool:
        """Apply the rule for a win."""
        chances, features, _ = reading
        scribble, threshold = 1 - float(chances.sum()), self.calibration.threshold
        if self.chance(chances, word) < max(threshold, scribble):
            return False
        merit = merits(chances, features, self._done_weights, self._done_biases)
        return self.chance(merit, word) >= threshold

    def _labels(self, words: Iterable[str]) -> NDArray[np.int64]:
        labels = set() if isinstance(words, str) else set(map(self.vocabulary.label, words))
        if not labels:
            raise InputError("words must be a list of at least one word")
        return np.array(sorted(labels))


def load(model: ModelPath = None) -> Recogniser:
    """Return the recogniser at `model`, else at INKLING_MODEL, else the one that ships.

    Either may name the file, or the folder that `inkling train` wrote. It is read once.
    """
    return _load(_location(model))


def file(model: ModelPath = None) -> Path:
    """Return the file that `load` reads."""
    path = Path(_location(model))
    return path / FILE_NAME if path.is_dir() else path


def _location(model: ModelPath) -> str:
    return os.path.expanduser(model or os.environ.get("INKLING_MODEL") or WEIGHTS)  # noqa: PTH111


@functools.lru_cache(maxsize=8)
def _load(location: str) -> Recogniser:
    return Recogniser(file(location))
