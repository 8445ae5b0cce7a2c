"""The installed SigLIP: drawings and phrases as unit vectors in one space."""

import functools
from pathlib import Path
from typing import TypeAlias

import numpy as np
import onnxruntime
import sentencepiece
from numpy.typing import NDArray

from inkling_models.errors import InputError
from inkling_models.runtime import open_network
from inkling_models.sketch import large
from inkling_models.sketch.ink import Ink
from inkling_models.sketch.large import inputs

Floats: TypeAlias = NDArray[np.float32]

DRAWN = ("a doodle of a {}", "a simple line drawing of {}")
WRITTEN = "the word {} in handwriting"


class Embedder:
    """Safe to share between threads. Each tower is loaded when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @functools.cached_property
    def _picture(self) -> onnxruntime.InferenceSession:
        return open_network(self._folder / large.PICTURE)

    @functools.cached_property
    def _text(self) -> onnxruntime.InferenceSession:
        return open_network(self._folder / large.TEXT)

    @functools.cached_property
    def _tokeniser(self) -> sentencepiece.SentencePieceProcessor:
        pieces = (self._folder / large.TOKENISER).read_bytes()
        return sentencepiece.SentencePieceProcessor(model_proto=pieces)

    def drawing(self, ink: Ink) -> Floats:
        embedding: Floats = self._picture.run(None, inputs.picture(ink))[0]
        return embedding

    def word(self, word: str) -> Floats:
        """Return [2, width]: a drawing of the word, and the word written out."""
        pieces = inputs.text(word, self._tokeniser)["tokens"][0].tolist()
        if self._tokeniser.unk_id() in pieces or pieces[0] == inputs.END:
            raise InputError(
                "the large model reads only English words, not {word!r}", "notEnglish", word=word
            )
        *drawn, written = (self._phrase(each.format(word)) for each in (*DRAWN, WRITTEN))
        return np.array([sum(drawn) / np.linalg.norm(sum(drawn)), written], np.float32)

    def _phrase(self, phrase: str) -> Floats:
        embedding: Floats = self._text.run(None, inputs.text(phrase, self._tokeniser))[0]
        return embedding


def load() -> Embedder:
    if not large.installed():
        raise large.NotInstalledError
    return _load(large.folder())


_load = functools.lru_cache(maxsize=1)(Embedder)
