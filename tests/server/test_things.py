import numpy as np
import pytest

from inkling.features.draw import things
from inkling_models.errors import InputError
from shapes import SHAPES


def placed(word, left, top, zoom):
    return [(np.array(stroke) * zoom + [[left], [top]]).tolist() for stroke in SHAPES[word]]


def shading(left, top, right, bottom):
    return [[left, right] * 8, np.linspace(top, bottom, 16).tolist()]


def found(strokes, pens=(), pins=None):
    return [x for x, _ in things.find(strokes, list(pens), pins or [0] * len(strokes))]


HOUSE, STAR = placed("house", -60, 420, 0.6), placed("star", 620, 20, 0.35)


def test_colouring_goes_with_its_thing_and_grass_is_a_thing_of_its_own():
    patches = [shading(110, 710, 385, 910), shading(0, 930, 1024, 1020)]
    house, star, grass = found(HOUSE + STAR + patches, [(4, "#ff0000", 40), (5, "#00aa00", 40)])
    assert (house.word, house.strokes, house.lines) == ("house", [0, 1, 2, 4], [0, 1, 2])
    assert (star.word, star.strokes, grass.strokes) == ("star", [3], [5])


def test_pinned_things_stay_apart_when_they_overlap_and_take_new_strokes():
    strokes = [*HOUSE[:2], *placed("star", 150, 600, 0.2), HOUSE[2]]
    first, second = found(strokes, pins=[1, 1, 2, 0])
    assert sorted(first.strokes + second.strokes) == [0, 1, 2, 3]
    assert first.strokes[:2] == [0, 1]
    assert second.strokes[0] == 2


def test_a_blank_has_no_things():
    assert found([]) == []


@pytest.mark.parametrize(("strokes", "pins"), [(STAR, [1, 2]), ([[[], []]], [0])])
def test_strokes_that_cannot_be_numbered_are_refused(strokes, pins):
    with pytest.raises(InputError, match="each stroke"):
        found(strokes, pins=pins)
