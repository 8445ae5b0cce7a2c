"""What ships for the large model: its words, already embedded, and what was fitted to drawings."""

import functools
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]

FILE = Path(__file__).parents[1] / "weights" / "large.npz"
STEPS = 127  # Unit vectors are stored in eight bits.
VECTORS = ("meanings", "references")


@dataclass(frozen=True)
class Fitted:
    words: NDArray[np.str_]  # The small model's, and then those of words.txt.
    meanings: Floats  # [words, 2, width], as from `Embedder.word`.
    related: NDArray[np.int64]  # For each word, the small model's words that mean most the same.
    word_centre: Floats
    drawing_centre: Floats
    adapter: Floats  # [width, width]
    sharpness: Floats  # From cosines to logits.
    references: Floats  # Drawings of many things, to see how readily a word is guessed.
    thresholds: Floats  # The score that wins a round, for a doodle and for a careful drawing.
    # Logistic regressions: a weight for each number of a drawing's embedding, and last a bias.
    care: Floats
    scribble: Floats
    writing: Floats  # Before its bias is a weight for how far the word is written and not drawn.

    @classmethod
    def load(cls, path: Path) -> "Fitted":
        with np.load(path) as saved:
            parts = dict(saved)
        for name in VECTORS:
            parts[name] = unit(parts[name].astype(np.float32))
        return cls(**parts | {"adapter": parts["adapter"].astype(np.float32)})

    def save(self, path: Path) -> None:
        parts = vars(self) | {"adapter": self.adapter.astype(np.float16)}
        for name in VECTORS:
            largest = np.abs(parts[name]).max(axis=-1, keepdims=True)
            parts[name] = (STEPS * parts[name] / largest).round().astype(np.int8)
        np.savez_compressed(path, allow_pickle=False, **parts)

    def adapted(self, drawings: Floats) -> Floats:
        """Embeddings -> what is multiplied by `centred` words to give logits."""
        return self.sharpness * unit((drawings - self.drawing_centre) @ self.adapter)

    def centred(self, meanings: Floats) -> Floats:
        return unit(meanings[..., 0, :] - self.word_centre)


def unit(vectors: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / lengths


@functools.cache
def shipped() -> Fitted:
    return Fitted.load(FILE)


@functools.cache
def related() -> dict[str, list[str]]:
    """Read only this part, since it serves those who have no large model too."""
    with np.load(FILE) as saved:
        words = saved["words"].tolist()
        rows = saved["related"].tolist()
    return {word: [words[each] for each in row] for word, row in zip(words, rows, strict=True)}


def everyday_words() -> list[str]:
    """Those beside the small model's. The list is model-written."""
    return Path(__file__).with_name("words.txt").read_text(encoding="utf-8").splitlines()
