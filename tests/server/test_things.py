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


def test_colouring_goes_with_its_thing_and_grass_is_apart():
    patches = [shading(110, 710, 385, 910), shading(0, 930, 1024, 1020)]
    house, star, grass = found(HOUSE + STAR + patches, [(4, "#ff0000", 40), (5, "#00aa00", 40)])
    assert (house.word, house.strokes, house.lines) == ("house", [0, 1, 2, 4], [0, 1, 2])
    assert (star.word, star.strokes, grass.strokes) == ("star", [3], [5])


def scribble(top, bottom, passes=5):
    return [([10, 1010] * passes)[: passes + 1], np.linspace(top, bottom, passes + 1).tolist()]


@pytest.mark.parametrize(
    "sky",
    [
        [scribble(30, 180)],
        [scribble(30, 120, 3), scribble(130, 200, 3)],
        [scribble(top, top + 10, 1) for top in (20, 60, 100)],
        [scribble(30, 180), [[400, 500], [90, 95]]],
    ],
)
@pytest.mark.parametrize("first", [False, True])
def test_a_painted_sky_has_no_name_and_no_lines_to_finish(sky, first):
    blue = ("#6cc9f7", 40)
    pens = [(0, *blue), (len(sky), None, 13)] if first else [(3, *blue)]
    both = found(sky + HOUSE if first else HOUSE + sky, pens)
    house, background = both[::-1] if first else both
    assert (house.word, len(house.strokes)) == ("house", 3)
    assert (background.word, background.lines, len(background.strokes)) == (None, [], len(sky))


def test_a_background_may_be_alone_and_stays_one_wherever_it_is_moved_or_cut():
    assert [x.lines for x in found([scribble(30, 180)], [(0, "#6cc9f7", 40)])] == [[]]
    assert [x.lines for x in found(HOUSE + STAR, pins=[1, 1, 1, -2])] == [[0, 1, 2], []]


def test_colouring_across_a_wide_thing_is_that_things():
    walls = [[0, 1020, 1020, 0, 0], [600, 600, 1000, 1000, 600]]
    (thing,) = found([walls, scribble(620, 980, 12)], [(1, "#ff0000", 40)])
    assert (thing.strokes, thing.lines) == ([0, 1], [0])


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
