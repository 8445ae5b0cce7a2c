"""Add words to a trained recogniser without the drawings that it learned from.

The network is left as it is, so it forgets nothing. Each new word is a weight for each of its
features, fitted together against the gallery that ships, which stands in for the old words.
"""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import optimize, special

from inkling_models.errors import InputError
from inkling_models.sketch import recogniser
from inkling_models.sketch.artist.model import FOLDER as ARTIST
from inkling_models.sketch.gallery.shelves import Shelf
from inkling_models.sketch.ink import Ink
from inkling_models.sketch.recogniser import ModelPath, Recogniser, doubt, unit
from inkling_models.sketch.simplify import fit
from inkling_models.sketch.training import augment, leisure
from inkling_models.sketch.training.corpus import Corpus
from inkling_models.sketch.training.export import store_calibration

MOST_WORDS = 200
EXAMPLES = 400  # Of each new word, however many drawings it has.
OTHERS = 8000
CHUNK = 500
DECAY = 0.0003


def add(
    corpus: Corpus, model: ModelPath, folder: Path, seed: int, report: Callable[[float], None]
) -> tuple[Path, list[str]]:
    """Write to `folder` the recogniser at `model` with the corpus's new words, and return those."""
    base, target = recogniser.load(model), folder / recogniser.FILE_NAME
    if target.exists():
        raise InputError(f"{folder} already holds a model; choose another folder")
    new = [label for label, word in enumerate(corpus.words) if word not in base.vocabulary]
    if not 1 <= len(new) <= MOST_WORDS:
        raise InputError(
            f"from 1 to {MOST_WORDS} words can be added, and these drawings have {len(new)} that "
            "the model does not know"
        )
    rng, words = np.random.default_rng(seed), [corpus.words[label] for label in new]
    inks = [_other(corpus, new, rng) for _ in range(OTHERS)]
    inks += [_varied(corpus.draw(label, rng), rng, 0.15) for label in new for _ in range(EXAMPLES)]
    classes = np.repeat(np.arange(len(new) + 1), [OTHERS, *[EXAMPLES] * len(new)])
    weights = np.where(classes, 1 / EXAMPLES, len(base.words) / OTHERS)
    rows = _fitted(*_read(base, inks, report), classes, weights)

    source = recogniser.file(model)
    calibration = msgspec.structs.replace(
        base.calibration,
        added=base.calibration.added | dict(zip(words, rows.round(4).tolist(), strict=True)),
        accuracy=[*base.calibration.accuracy, *[0.0] * len(new)],
    )
    folder.mkdir(parents=True, exist_ok=True)
    draft = Path(shutil.copyfile(source, target.with_suffix(".partial")))
    store_calibration(calibration, draft)
    calibration.accuracy[-len(new) :] = _accuracies(Recogniser(draft), corpus, new)
    store_calibration(calibration, draft)
    if (source.parent / ARTIST).is_dir() and source.parent != recogniser.WEIGHTS:
        shutil.copytree(source.parent / ARTIST, folder / ARTIST, dirs_exist_ok=True)
    return draft.replace(target), words


def _other(corpus: Corpus, new: list[int], rng: Generator) -> Ink:
    """Return a drawing of an old word: from the gallery, or one of those given."""
    if (label := int(rng.integers(len(corpus.words)))) not in new and rng.random() < 0.2:
        return _varied(corpus.draw(label, rng), rng, 0.3)
    shelf = Shelf.shipped()
    return _varied(shelf.ink(int(rng.integers(len(shelf)))), rng, 0.3)


def _varied(ink: Ink, rng: Generator, unfinished: float) -> Ink:
    ink = augment.warped(ink, rng)
    if rng.random() < unfinished:
        ink = fit(augment.prefix(ink, rng.uniform(1 - 3 * unfinished, 1)))
    # Drawings that came as pictures have no true order, and nor should what tells them apart.
    if rng.random() < 0.5:
        ink = augment.shuffled(ink, rng)
    if rng.random() < 0.4:
        ink = leisure.varied(ink, ink, rng)
    return augment.skewed(ink, rng, mirror=rng.random() < 0.3)


def _read(
    base: Recogniser, inks: Sequence[Ink], report: Callable[[float], None]
) -> tuple[NDArray[np.float32], NDArray[np.float64]]:
    """Return the features, and the log of the share that the network leaves to new words."""
    features, chances = [], []
    for first in range(0, len(inks), CHUNK):
        readings = base.read_many(inks[first : first + CHUNK])
        features.append(unit(np.array([each.features for each in readings])))
        chances.append(np.array([each.probabilities for each in readings]) + 1e-30)
        report(first / len(inks))
    shares = [doubt(each) / each.sum(axis=1) for each in chances]
    return np.concatenate(features), np.log(np.concatenate(shares))


def _fitted(
    features: NDArray[np.float32],
    offsets: NDArray[np.float64],
    classes: NDArray[np.int64],
    weights: NDArray[np.float64],
) -> NDArray[np.float64]:
    """A multinomial logistic regression, whose class 0 is all the old words together.

    scikit-learn's takes no offsets.
    """
    centre = features[classes == 0].mean(axis=0)
    inputs = np.column_stack([features - centre, np.ones(len(features), np.float32)])
    shape, everyone = (int(classes.max()), inputs.shape[1]), np.arange(len(classes))

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        rows = flat.reshape(shape)
        logits = np.pad(inputs @ rows.T.astype(np.float32) + offsets[:, None], [(0, 0), (1, 0)])
        logs = special.log_softmax(logits, axis=1)
        errors = np.exp(logs)
        errors[everyone, classes] -= 1
        slopes = np.pad(rows[:, :-1], [(0, 0), (0, 1)])
        gradient = (errors[:, 1:] * weights[:, None]).T.astype(np.float32) @ inputs
        total = DECAY / 2 * (slopes * slopes).sum() - weights @ logs[everyone, classes]
        return float(total), (gradient + DECAY * slopes).ravel()

    start = np.zeros(shape[0] * shape[1])
    found = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 200})
    rows: NDArray[np.float64] = found.x.reshape(shape)
    rows[:, -1] -= rows[:, :-1] @ centre
    return rows


def _accuracies(judge: Recogniser, corpus: Corpus, labels: list[int]) -> list[float]:
    def named(label: int) -> float:
        readings = judge.read_many([corpus.store[number] for number in corpus.held_out[label]])
        firsts = [judge.words[each.probabilities.argmax()] for each in readings]
        return round(firsts.count(corpus.words[label]) / len(firsts), 2)

    return list(map(named, labels))
