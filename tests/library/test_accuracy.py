"""Floors that broken weights, or a slip in how drawings are prepared, would fall through."""

import json

import numpy as np
import pytest

from inkling_models import images, sketch
from inkling_models.sketch.evaluation import Evaluation
from inkling_models.sketch.gallery.shelves import Shelf
from photographs import as_file, ink_of
from running import inkling
from shapes import SHAPES, binary


@pytest.fixture(scope="module")
def drawings():
    """A few of every word, from the gallery that ships. The artist drew them."""
    shelf = Shelf.shipped()
    return [sketch.Drawing(shelf.word(i), shelf.ink(i)) for i in range(0, len(shelf), 6)]


def top_one(drawings):
    found = Evaluation(sketch.load())
    found.add(drawings)
    return found.total.first / found.total.drawings


def test_whole_drawings_are_named(drawings):
    assert top_one(drawings) > 0.85


def test_half_drawings_are_often_named(drawings):
    assert top_one(x._replace(ink=x.ink[: len(x.ink) // 2 + 1]) for x in drawings) > 0.4


def test_pictures_are_named(drawings):
    pictures = [(x.word, as_file(ink_of(x.strokes, 256))) for x in drawings[::4]]
    assert np.mean([sketch.guess(image)[0].word == word for word, image in pictures]) > 0.75


def test_a_batch_reads_as_its_drawings_do_alone(drawings):
    judge, inks = sketch.load(), [np.empty((0, 3)), *(each.ink for each in drawings[:150])]
    pairs = zip(judge.read_many(inks), map(judge.read, inks), strict=True)
    gaps = [np.abs(together.probabilities - alone.probabilities).max() for together, alone in pairs]
    assert np.median(gaps) < 0.01
    assert max(gaps) < 0.15


def test_the_command_reports_each_word_and_its_confusions(tmp_path):
    (tmp_path / "star").mkdir()
    (tmp_path / "star/1.png").write_bytes(images.encode(as_file(ink_of(SHAPES["star"]))))
    (tmp_path / "Sun.bin").write_bytes(binary(SHAPES["sun"]) * 3 + binary(SHAPES["ladder"]))
    (tmp_path / "unicorn.bin").write_bytes(binary(SHAPES["sun"]))
    found = json.loads(inkling("evaluate", tmp_path, "--json").stdout)
    assert (found["drawings"], found["top1"]) == (5, 0.8)
    assert {word: x["top1"] for word, x in found["words"].items()} == {"star": 1, "sun": 0.75}
    assert found["confusions"] == [{"word": "sun", "guess": "ladder", "count": 1}]
    assert found["unknown"] == {"unicorn": 1}

    (tmp_path / "cut.json").write_text("[")
    done = inkling("evaluate", tmp_path)
    assert done.returncode == 1
    assert "cut.json: not valid JSON" in done.stderr
    assert ["All", "5", "80.0%"] in [line.split()[:3] for line in done.stdout.splitlines()]
    assert "'unicorn'" in inkling("evaluate", tmp_path / "unicorn.bin").stderr
