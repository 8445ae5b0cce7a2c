"""The installed SigLIP: drawings and phrases as unit vectors in one space."""

import functools
import unicodedata
from pathlib import Path

import numpy as np
import onnxruntime
import sentencepiece

from inkling_models.errors import InputError
from inkling_models.runtime import open_network
from inkling_models.sketch import large
from inkling_models.sketch.ink import Ink
from inkling_models.sketch.large import inputs
from inkling_models.sketch.large.fitted import Floats, unit
from inkling_models.sketch.vocabulary import plain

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
        letters = plain(unicodedata.normalize("NFKD", word))
        if not letters or not letters.isascii():
            raise InputError(
                "the large model reads only English words, not {word!r}", "notEnglish", word=word
            )
        *drawn, written = (self._phrase(each.format(word)) for each in (*DRAWN, WRITTEN))
        return np.array([unit(np.sum(drawn, axis=0)), written], np.float32)

    def _phrase(self, phrase: str) -> Floats:
        embedding: Floats = self._text.run(None, inputs.text(phrase, self._tokeniser))[0]
        return embedding


def load() -> Embedder:
    if not large.installed():
        raise large.NotInstalledError
    return _load(large.folder())


_load = functools.lru_cache(maxsize=1)(Embedder)
