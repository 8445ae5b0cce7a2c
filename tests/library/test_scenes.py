import numpy as np
import pytest

from inkling_models import sketch
from inkling_models.sketch import files
from inkling_models.sketch.ink import from_strokes
from inkling_models.sketch.scenes import joining, parts
from inkling_models.sketch.training import corpus, scenes
from shapes import SHAPES, arc, line

CANVAS = (1024, 1024)


def put(word, x, y, scale):
    return [(np.array(stroke) * scale + [[x], [y]]).tolist() for stroke in SHAPES[word]]


def box(strokes):
    points = np.concatenate(strokes, axis=1)
    return (*points.min(axis=1), *points.max(axis=1))


def overlap(one, other):
    return all(one[i] < other[i + 2] and other[i] < one[i + 2] for i in (0, 1))


HOUSE, SNOWMAN = put("house", 0, 400, 0.55), put("snowman", 480, 440, 0.45)
SUN = put("sun", 650, 0, 0.3)


@pytest.mark.parametrize("word", SHAPES)
def test_a_single_drawing_is_one_thing(word):
    assert sketch.objects(SHAPES[word]) == [list(range(len(SHAPES[word])))]


def test_things_come_in_the_order_begun():
    assert sketch.objects(HOUSE + SUN + SNOWMAN) == [[0, 1, 2], [*range(3, 12)], [12, 13, 14]]


def test_a_lone_circle_in_the_sky_is_not_part_of_the_house():
    assert sketch.objects([*HOUSE, arc(800, 180, 70)]) == [[0, 1, 2], [3]]


def test_a_stroke_added_later_belongs_to_the_thing_that_it_is_on():
    assert sketch.objects(HOUSE[:2] + SNOWMAN + HOUSE[2:]) == [[0, 1, 5], [2, 3, 4]]


@pytest.mark.parametrize("first", [True, False])
def test_a_ground_line_joins_nothing(first):
    ground = [line((40, 852), (500, 856), (990, 848))]
    found = sketch.objects(ground + HOUSE + SNOWMAN if first else HOUSE + SNOWMAN + ground)
    assert found == ([[0], [1, 2, 3], [4, 5, 6]] if first else [[0, 1, 2], [3, 4, 5], [6]])


def test_colouring_belongs_to_what_it_colours():
    colouring = line(*[(145 + 275 * (i % 2), 670 + 6 * i) for i in range(30)])
    assert sketch.objects([*HOUSE, *SNOWMAN, colouring]) == [[0, 1, 2, 6], [3, 4, 5]]


def test_blanks_dots_and_empty_strokes():
    assert sketch.objects([]) == sketch.objects([[[], []]]) == []
    assert sketch.objects([[[5], [5]], [[5], [5]]]) == [[0, 1]]
    assert sketch.objects([[[], []], *HOUSE, [[], []], *SNOWMAN]) == [[1, 2, 3], [5, 6, 7]]
    with pytest.raises(sketch.InputError):
        sketch.objects([[[1, 2], [1]]])


def test_thousands_of_strokes_are_few_parts_and_each_is_in_one_thing():
    dashes = (np.random.default_rng(0).uniform(0, 1000, (3000, 2, 1)) + np.array([0, 3])).tolist()
    assert len(parts.Parts.of(from_strokes(dashes))) <= parts.MOST_PARTS
    assert sorted(n for thing in sketch.objects(dashes) for n in thing) == list(range(3000))


def test_a_tree_stands_beside_the_house_and_the_sun_is_above_it():
    house = box(HOUSE)
    tree = box(sketch.place(SHAPES["umbrella"], HOUSE, "tree", canvas=CANVAS))
    sun = box(sketch.place(SHAPES["sun"], HOUSE, canvas=CANVAS))
    assert tree[0] > house[2]
    assert tree[3] == pytest.approx(house[3], abs=20)
    assert tree[3] - tree[1] == pytest.approx(house[3] - house[1], rel=0.25)
    assert sun[3] < house[1]
    assert sun[3] - sun[1] < 0.7 * (house[3] - house[1])


def test_new_things_keep_clear_until_there_is_no_room():
    picture, boxes = list(HOUSE), [box(HOUSE)]
    for word in ["sun", "snowman", "star", "ladder", "house", "umbrella"]:
        placed = sketch.place(SHAPES[word], picture, word, canvas=CANVAS)
        assert not any(overlap(box(placed), other) for other in boxes)
        assert 0 < min(box(placed)) < max(box(placed)) < 1024
        picture, boxes = picture + placed, [*boxes, box(placed)]
    with pytest.raises(sketch.InputError) as refusal:
        sketch.place(SHAPES["sun"], [arc(512, 512, 505)], canvas=CANVAS)
    assert refusal.value.reason == "noSpace"


def test_a_short_training_run_learns_to_keep_far_things_apart(shapes_data, tmp_path):
    drawings = corpus.load(files.find([shapes_data]))
    scenes.train(drawings, tmp_path / "scenes.npz", [50, 20], epochs=30)
    network = joining.Network(tmp_path / "scenes.npz")
    tree = joining.tree(parts.Parts.of(from_strokes(HOUSE + SUN)), network.reader, network.judge)
    assert tree.log_odds < min(half.log_odds for half in tree.halves)
