"""New words from about ten drawings each: a logistic regression on the recogniser's features."""

import functools
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from inkling_models.errors import InputError
from inkling_models.sketch import recogniser
from inkling_models.sketch.files import AnyDrawing, to_ink
from inkling_models.sketch.gallery.shelves import SHIPPED, Shelf
from inkling_models.sketch.ink import LIFT, Ink, Listed, Strokes, from_strokes, to_strokes
from inkling_models.sketch.recogniser import ModelPath, Recogniser, unit
from inkling_models.sketch.simplify import simplified
from inkling_models.sketch.vocabulary import plain

FORMAT = 1
FEWEST, MOST = 3, 40  # Drawings of one word.
MOST_WORDS = 50
LONGEST_WORD = 30
MAX_FILE_BYTES = 32 << 20
VARIANTS = 12
STRENGTH = 10.0  # scikit-learn's C.

Lessons: TypeAlias = Mapping[str, Sequence[AnyDrawing]]


class File(msgspec.Struct):
    """Only drawings are stored, so a file outlasts any weights."""

    format: int
    words: dict[str, list[Listed]]


class Taught:
    """Words that somebody taught. Pass it to `guess` or `recognises` as `taught`."""

    def __init__(self, lessons: Lessons, model: ModelPath = None) -> None:
        base = recogniser.load(model)
        self.drawings = checked(lessons, base)
        self.recogniser = base.with_words(
            {word: learn(drawings, model) for word, drawings in self.drawings.items()}
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_bytes(encode(self.drawings))


def teach(lessons: Lessons, *, model: ModelPath = None) -> Taught:
    """Learn each word from its drawings: `{"kite": [strokes, ...]}`."""
    return Taught(lessons, model)


def load_taught(path: str | os.PathLike[str], *, model: ModelPath = None) -> Taught:
    """Learn again the words in a file from `Taught.save`, or from the page."""
    try:
        with Path(path).open("rb") as file:
            return Taught(decode(file.read(MAX_FILE_BYTES + 1)), model)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def encode(drawings: dict[str, list[Listed]]) -> bytes:
    return msgspec.json.encode(File(FORMAT, drawings))


def decode(content: bytes) -> dict[str, list[Listed]]:
    if len(content) > MAX_FILE_BYTES:
        raise InputError(
            "a file of taught words may be at most {most} MB",
            "wordsFileBytes",
            most=MAX_FILE_BYTES >> 20,
        )
    try:
        file = msgspec.json.decode(content.decode(json.detect_encoding(content)), type=File)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise not_a_file(error) from error
    if file.format > FORMAT:
        raise InputError("these words were saved by a newer Inkling", "newerWordsFile")
    return file.words


def not_a_file(cause: Exception) -> InputError:
    """The cause is only a parameter: it would mean nothing to somebody who picked a wrong file."""
    return InputError("this is not a file of taught words", "notAWordsFile", cause=str(cause))


def check_count(lessons: Lessons) -> None:
    if not isinstance(lessons, Mapping) or not 1 <= len(lessons) <= MOST_WORDS:
        raise InputError(
            "give from 1 to {most} words, each with a list of drawings",
            "wordCount",
            most=MOST_WORDS,
        )


def checked(lessons: Lessons, base: Recogniser) -> dict[str, list[Listed]]:
    """Return the lessons with their words tidied and their drawings simplified, or refuse them."""
    check_count(lessons)
    known, tidy = set(map(plain, base.words)), {}
    for given, drawings in lessons.items():
        word = " ".join(str(given).split())
        if not (plain(word) and word.isprintable() and len(word) <= LONGEST_WORD):
            raise InputError(
                "a word needs letters, and at most {most} characters", "oddWord", most=LONGEST_WORD
            )
        if plain(word) in known:
            raise InputError("{word!r} is known already", "knownWord", word=word)
        known.add(plain(word))
        inks = [to_ink(each) for each in drawings] if len(drawings) <= MOST else []
        if len(inks) < FEWEST or not all(map(len, inks)):
            raise _wrong_count(word)
        tidy[word] = list(map(_stored, inks))
    return tidy


def extended(word: str, had: list[Listed], more: Sequence[Listed]) -> list[Listed]:
    """Return a word's drawings followed by those of `more` that are not among them."""
    if len(more) > MOST or not all(map(len, inks := [from_strokes(each) for each in more])):
        raise _wrong_count(word)
    pairs = zip(more, map(_stored, inks), strict=True)
    new = [stored for given, stored in pairs if given not in had and stored not in had]
    if len(had) + len(new) > MOST:
        raise InputError(
            "{word!r} has {count} drawings already, and a word may have at most {most}",
            "wordFull",
            word=word,
            count=len(had),
            most=MOST,
        )
    return had + new


def _stored(ink: Ink) -> Listed:
    return to_strokes(simplified(ink).round())


def _wrong_count(word: str) -> InputError:
    return InputError(
        "{word!r} needs from {least} to {most} drawings, none of them blank",
        "drawingCount",
        word=word,
        least=FEWEST,
        most=MOST,
    )


def learn(drawings: Sequence[Strokes], model: ModelPath = None) -> NDArray[np.float32]:
    """Return the weights, and last the bias, of a word's log-odds against everything else."""
    from sklearn.linear_model import LogisticRegression  # It takes a second to import.
    from threadpoolctl import threadpool_limits

    base, rng = recogniser.load(model), np.random.default_rng(0)
    inks = [_varied(from_strokes(each), rng) for each in drawings for _ in range(VARIANTS)]
    examples, others = _features(base, inks), _others(base)
    is_example = np.arange(len(examples) + len(others)) < len(examples)
    # However many drawings there are, they weigh the same together, and so claim as much ground.
    weights = np.where(is_example, 20 / len(examples), 1)
    centre, both = others.mean(axis=0), np.concatenate([examples, others])
    both -= centre
    with threadpool_limits(1):  # So small a fit is slower on more.
        fitted = LogisticRegression(C=STRENGTH, max_iter=200).fit(both, is_example, weights)
    slope = fitted.coef_[0]
    return np.append(slope, fitted.intercept_[0] - slope @ centre).astype(np.float32)


@functools.lru_cache(maxsize=2)
def _others(base: Recogniser) -> NDArray[np.float32]:
    """What a new word is not: the gallery's drawings, a quarter of them only begun."""
    shelf, rng = Shelf.load(SHIPPED), np.random.default_rng(0)
    inks = (shelf.ink(number) for number in range(len(shelf)))
    begun = (x[: rng.integers(len(x)) + 1] if rng.random() < 0.25 else x for x in inks)
    return _features(base, [_varied(ink, rng) for ink in begun])


def _features(base: Recogniser, inks: Sequence[Ink]) -> NDArray[np.float32]:
    row = np.dtype((np.float32, len(base.read(inks[0]).features)))
    return np.fromiter((unit(base.read(ink).features) for ink in inks), row, len(inks))


def _varied(ink: Ink, rng: np.random.Generator) -> Ink:
    """The same drawing by a less steady hand, and now and then facing the other way."""
    warp = (np.eye(2) + rng.normal(0, 0.1, (2, 2))) * (-1 if rng.random() < 0.2 else 1, 1)
    moved = ink[:, :LIFT] @ warp + rng.normal(0, 1.5, (len(ink), 2))
    return np.column_stack([moved, ink[:, LIFT]])
