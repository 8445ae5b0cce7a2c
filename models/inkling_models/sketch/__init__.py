"""Name a drawing, finish it, draw it again, find others like it, or teach a new word.

`strokes` is `[[xs, ys], ...]` at any scale and density, as in Quick Draw's files; a third list
of times is ignored. A picture from `images.read`, a `Drawing`, or the `Path` of a file will do in
its place. Input that cannot be used raises `InputError`, which is a `ValueError`.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from inkling_models.errors import InputError
from inkling_models.sketch.artist import Ending, Redrawing, finish, morph, redraw
from inkling_models.sketch.files import AnyDrawing, Drawing, read, to_ink
from inkling_models.sketch.gallery import Gallery, Lookalike
from inkling_models.sketch.ink import Listed, to_strokes
from inkling_models.sketch.recogniser import Guess, ModelPath, Recogniser, load
from inkling_models.sketch.scenes import objects, place
from inkling_models.sketch.teaching import Taught, load_taught, teach
from inkling_models.sketch.vocabulary import UnknownWordError

if TYPE_CHECKING:
    from inkling_models.sketch.large.judging import Look

__all__ = [
    "Drawing",
    "Ending",
    "Gallery",
    "Guess",
    "InputError",
    "Lookalike",
    "Redrawing",
    "Taught",
    "UnknownWordError",
    "fingerprint",
    "finish",
    "guess",
    "load",
    "load_taught",
    "morph",
    "objects",
    "place",
    "read",
    "recognises",
    "redraw",
    "teach",
    "trace",
    "words",
]


def guess(
    strokes: AnyDrawing,
    top: int = 5,
    *,
    words: Iterable[str] | None = None,
    large: bool = False,
    model: ModelPath = None,
    taught: Taught | None = None,
) -> list[Guess]:
    """Return the `top` likeliest words, best first, from among `words` if given.

    A blank drawing gets no guesses, and a scribble gets only very unlikely ones. With the `large`
    model, `words` may be any English words or phrases, and without them there are 1,824.
    """
    recogniser = taught.recogniser if taught else load(model)
    if large:
        return _look(strokes, recogniser).rank(top, words)
    return recogniser.rank(recogniser.read(to_ink(strokes)).probabilities, top, words)


def recognises(
    strokes: AnyDrawing,
    word: str,
    *,
    large: bool = False,
    model: ModelPath = None,
    taught: Taught | None = None,
) -> bool:
    """Say whether the drawing would win a round of `word`: with `large`, of any English word."""
    recogniser = taught.recogniser if taught else load(model)
    if large:
        return _look(strokes, recogniser).accepts(word)
    return recogniser.accepts(recogniser.read(to_ink(strokes)), word)


def _look(strokes: AnyDrawing, recogniser: Recogniser) -> "Look":
    from inkling_models.sketch.large import judging  # Only those who use it wait for its imports.

    return judging.load().look(to_ink(strokes), recogniser)


def fingerprint(strokes: AnyDrawing, *, model: ModelPath = None) -> int:
    """Return 64 bits, of which drawings of one thing share most. A blank drawing's are 0."""
    return int.from_bytes(load(model).read(to_ink(strokes)).code.tobytes())


def trace(image: ArrayLike) -> Listed:
    """Return the strokes of a picture of a line drawing, in its pixels. A blank sheet has none."""
    from inkling_models.sketch import tracing  # Its libraries take half a second to import.

    return to_strokes(tracing.trace(image))


def words(*, model: ModelPath = None) -> list[str]:
    """Return the words that the recogniser knows."""
    return list(load(model).words)
