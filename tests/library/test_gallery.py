import numpy as np
import pytest

from inkling_models import sketch
from inkling_models.sketch.ink import from_strokes
from shapes import SHAPES, line, wobbled


def drawings(word, count, shape=None):
    rng = np.random.default_rng(0)
    return [
        sketch.Drawing(word, from_strokes(wobbled(SHAPES[shape or word], rng)))
        for _ in range(count)
    ]


@pytest.fixture(scope="module")
def shipped():
    return sketch.Gallery()


def test_fingerprints_of_one_word_are_nearer_than_those_of_others():
    rng = np.random.default_rng(0)
    codes = {word: sketch.fingerprint(strokes) for word, strokes in SHAPES.items()}
    assert all(0 < code < 2**64 for code in codes.values())
    for word, strokes in SHAPES.items():
        again = sketch.fingerprint(wobbled(strokes, rng))
        assert min(codes, key=lambda other: (codes[other] ^ again).bit_count()) == word
    assert sketch.fingerprint([]) == 0


def test_the_nearest_are_of_the_same_word_and_say_who_drew_them(shipped):
    found = shipped.nearest(SHAPES["umbrella"], 4)
    assert [each.word for each in found] == ["umbrella"] * 4
    assert [each.likeness for each in found] == sorted((x.likeness for x in found), reverse=True)
    assert all("own model" in each.credit for each in found)
    assert {each.word for each in shipped.nearest(SHAPES["umbrella"], word="Cat")} == {"cat"}
    assert shipped.nearest([]) == []
    with pytest.raises(sketch.InputError, match="count"):
        shipped.nearest(SHAPES["sun"], 0)


def test_added_drawings_are_vetted_credited_and_found(tmp_path):
    gallery = sketch.Gallery(tmp_path)
    before = len(gallery)
    offered = drawings("house", 5) + drawings("cat", 3, "ladder")
    assert [gallery.add(offered, "By us"), gallery.add(offered, "By us")] == [5, 5]
    assert len(gallery) == before + 5
    [nearest] = sketch.Gallery(tmp_path).nearest(offered[2].strokes, 1)
    assert (nearest.credit, nearest.likeness) == ("By us", pytest.approx(1, abs=0.01))


def test_the_index_is_rebuilt_for_other_weights(tmp_path, shapes_model):
    offered = drawings("star", 3)
    sketch.Gallery(tmp_path).add(offered, "By us")
    [old] = (tmp_path / "index").iterdir()
    [nearest] = sketch.Gallery(tmp_path, shapes_model).nearest(offered[0].strokes, 1)
    assert (nearest.credit, nearest.likeness) == ("By us", pytest.approx(1, abs=0.01))
    assert not old.exists()


def test_a_damaged_shelf_is_named(tmp_path):
    (tmp_path / "mine.npz").write_bytes(b"PK\x03\x04 cut short")
    with pytest.raises(sketch.InputError, match=r"mine\.npz: it is damaged"):
        sketch.Gallery(tmp_path).nearest([line((0, 0), (9, 9))])
