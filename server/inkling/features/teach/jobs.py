"""Learning taught words, which runs in the pool."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec

from inkling.http import parsing
from inkling_models import sketch
from inkling_models.sketch import teaching
from inkling_models.sketch.ink import Listed


class Forgetting(msgspec.Struct):
    word: str


class Learned(NamedTuple):
    word: str
    drawings: list[Listed]
    weights: bytes


def learn(lessons: Mapping[str, list[Listed]]) -> list[Learned]:
    return [
        Learned(word, drawings, teaching.learn(drawings).astype("<f4").tobytes())
        for word, drawings in teaching.checked(lessons, sketch.load()).items()
    ]


def learn_file(content: bytes) -> tuple[list[str], list[Learned]]:
    """Also return the words as the file spells them."""
    parsing.check_size(content)
    lessons = teaching.decode(content)
    return list(lessons), learn(lessons)
