"""The artist: one sketch-rnn that finishes, redraws and morphs drawings of every word.

`word` is the recogniser's best guess unless given. The same `seed` gives the same drawing.
`temperature` goes from 0, tidy, to 1, as wild as people. Of so many `candidates`, the
recogniser picks one.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from inkling_models.errors import InputError
from inkling_models.sketch import recogniser
from inkling_models.sketch.artist import finishing, redrawing
from inkling_models.sketch.artist.canvas import Box, Canvas, Size
from inkling_models.sketch.artist.model import Artist, load
from inkling_models.sketch.files import AnyDrawing, to_ink
from inkling_models.sketch.ink import Ink, Listed, to_strokes
from inkling_models.sketch.recogniser import ModelPath

TEMPERATURE = 0.3
COLDEST = 0.02
CANDIDATES = 24
MAX_CANDIDATES = 256
MAX_MORPH_STEPS = 64


class Ending(NamedTuple):
    """The strokes to add to a drawing. There are none if it is already finished."""

    word: str
    strokes: Listed


class Redrawing(NamedTuple):
    """A whole new drawing."""

    word: str
    strokes: Listed


def finish(
    strokes: AnyDrawing,
    word: str | None = None,
    seed: int | None = None,
    *,
    temperature: float = TEMPERATURE,
    canvas: Size | None = None,
    avoid: Iterable[Box] = (),
    candidates: int = CANDIDATES,
    model: ModelPath = None,
) -> Ending:
    """Return the strokes that finish a drawing, in its coordinates. A blank gets a whole one.

    With `canvas`, a width and a height, the ending stays between 0 and those. It keeps out of the
    boxes in `avoid`, each a left, top, right and bottom, but for any that the drawing overlaps.
    """
    artist, ink, rng = load(model), to_ink(strokes), _generator(seed)
    label = _label(artist, word, ink, rng, model)
    added = finishing.finish(
        artist,
        ink,
        label,
        canvas=Canvas(canvas).clear_of(avoid, ink),
        candidates=_count("candidates", candidates, 1, MAX_CANDIDATES),
        temperature=_heat(temperature),
        rng=rng,
    )
    return Ending(artist.judge.words[label], to_strokes(added))


def redraw(
    strokes: AnyDrawing,
    word: str | None = None,
    seed: int | None = None,
    *,
    correct: bool = False,
    temperature: float = TEMPERATURE,
    candidates: int = CANDIDATES,
    model: ModelPath = None,
) -> Redrawing:
    """Draw it again through the latent: as it is, as another `word`, or with its oddities gone."""
    artist, ink, rng = load(model), to_ink(strokes), _generator(seed)
    label = _label(artist, word, redrawing.as_meant(artist, ink) if correct else ink, rng, model)
    same = artist.judge.accepts(artist.judge.read(ink), artist.judge.words[label])
    manner = redrawing.FAITHFUL if same or word is None else redrawing.AS_ANOTHER_WORD
    drawn = redrawing.redraw(
        artist,
        ink,
        label,
        redrawing.CORRECTING if correct else manner,
        candidates=_count("candidates", candidates, 1, MAX_CANDIDATES),
        temperature=_heat(temperature),
        rng=rng,
    )
    return Redrawing(artist.judge.words[label], to_strokes(drawn))


def morph(
    first: AnyDrawing,
    last: AnyDrawing,
    steps: int = 9,
    seed: int | None = None,
    *,
    words: tuple[str | None, str | None] = (None, None),
    temperature: float = TEMPERATURE,
    model: ModelPath = None,
) -> list[Redrawing]:
    """Return `steps` drawings that lead from one to another, even across words.

    The first and the last are the drawings that were given.
    """
    artist, inks, rng = load(model), (to_ink(first), to_ink(last)), _generator(seed)
    labels = (
        _label(artist, words[0], inks[0], rng, model),
        _label(artist, words[1], inks[1], rng, model),
    )
    steps = _count("steps", steps, 2, MAX_MORPH_STEPS)
    path = redrawing.morph(
        artist, inks, labels, steps=steps, temperature=_heat(temperature), rng=rng
    )
    return [
        Redrawing(artist.judge.words[labels[2 * step // steps]], to_strokes(ink))
        for step, ink in enumerate(path)
    ]


def _label(
    artist: Artist, word: str | None, ink: Ink, rng: np.random.Generator, model: ModelPath
) -> int:
    drawable, guessable = artist.judge.vocabulary, recogniser.load(model).vocabulary
    if word and word in guessable and word not in drawable:
        raise InputError(
            "{word} can be guessed, but the artist has not learned to draw it",
            "cannotDraw",
            word=word,
        )
    return artist.label(word, ink, rng)


def _generator(seed: int | None) -> np.random.Generator:
    if seed is not None and not (isinstance(seed, int | np.integer) and seed >= 0):
        raise InputError("seed must be a whole number, 0 or more")
    return np.random.default_rng(seed)


def _heat(temperature: float) -> float:
    if not 0 <= temperature <= 1:
        raise InputError("temperature must be from 0 to 1")
    return max(float(temperature), COLDEST)


def _count(name: str, value: int, least: int, most: int) -> int:
    if not (isinstance(value, int | np.integer) and least <= value <= most):
        raise InputError(f"{name} must be a whole number from {least} to {most}")
    return value
