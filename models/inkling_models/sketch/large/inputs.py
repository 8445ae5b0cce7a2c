"""A drawing and a phrase, as SigLIP's towers take them."""

import string
from typing import Any, TypeAlias

import cv2
import numpy as np
import sentencepiece
from numpy.typing import NDArray

from inkling_models.sketch.ink import LIFT, Ink, split
from inkling_models.sketch.simplify import BOX, bounds, simplified

Feed: TypeAlias = dict[str, NDArray[Any]]

SIDE = 224
PATCH = 16
ACROSS = SIDE // PATCH
PATCHES = ACROSS**2
FILL = 0.86  # Of the picture's side.
LINE = 3  # Pixels.
SUBPIXEL_BITS = 4
TOKENS = 64
END = 1  # The token that ends a phrase, and pads it.
NO_PUNCTUATION = str.maketrans("-_/", "   ", string.punctuation.translate(dict.fromkeys(b"-_/")))

_row, _column = np.divmod(np.arange(PATCHES), ACROSS)
_BLOCKS = PATCHES + _row // 2 * ACROSS + _column // 2


def picture(ink: Ink) -> Feed:
    """The blank patches of each two by two block share a token, which halves the work."""
    patches = (
        rendered(ink).reshape(ACROSS, PATCH, ACROSS, PATCH).swapaxes(1, 2).reshape(PATCHES, -1)
    )
    groups = np.where(patches.min(axis=1) == 255, _BLOCKS, np.arange(PATCHES))
    kept, firsts = np.unique(groups, return_index=True)
    return {
        "patches": patches[None, firsts] / np.float32(127.5) - 1,
        "members": (kept[:, None] == groups).astype(np.float32),
    }


def rendered(ink: Ink) -> NDArray[np.uint8]:
    """Black on white, and centred. It is drawn at twice the size, for lines of an exact width."""
    fitted = simplified(ink)  # So that a live pen looks like the data set, and not more careful.
    _, _, width, height = bounds(fitted)
    scale, lines = 2 * FILL * SIDE / BOX, []
    for stroke in split(fitted):
        points = (stroke[:, :LIFT] - (width / 2, height / 2)) * scale + SIDE
        # The last point twice, or a dot would not show.
        lines.append((np.vstack([points, points[-1]]) * 2**SUBPIXEL_BITS).round().astype(np.int32))
    sheet = np.full((2 * SIDE, 2 * SIDE), 255, np.uint8)
    cv2.polylines(sheet, lines, False, (0,), 2 * LINE - 1, cv2.LINE_AA, SUBPIXEL_BITS)
    return np.asarray(cv2.resize(sheet, (SIDE, SIDE), interpolation=cv2.INTER_AREA), np.uint8)


def text(phrase: str, tokeniser: sentencepiece.SentencePieceProcessor) -> Feed:
    """In lower case and without punctuation, as the model was trained."""
    pieces = tokeniser.encode(" ".join(phrase.lower().translate(NO_PUNCTUATION).split()))
    tokens = np.full((1, TOKENS), END, np.int64)
    tokens[0, : min(len(pieces), TOKENS - 1)] = pieces[: TOKENS - 1]
    return {"tokens": tokens}
