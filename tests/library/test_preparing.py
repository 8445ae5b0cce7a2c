import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkling_models import sketch
from inkling_models.sketch import views
from inkling_models.sketch.ink import LIFT, from_strokes, to_strokes
from inkling_models.sketch.pad import BLOCK, Pad
from inkling_models.sketch.simplify import BUDGET, simplified, thin
from inkling_models.sketch.training import augment
from shapes import SHAPES, line


def test_only_corners_survive_simplifying():
    ink = from_strokes([line((10, 10), (110, 10), (110, 60), spacing=1), [[10, 10], [60, 60]]])
    assert to_strokes(simplified(ink)) == [[[0, 255, 255], [0, 0, 127.5]], [[0], [127.5]]]


def test_a_retraced_line_keeps_its_far_end():
    assert simplified(from_strokes([line((0, 0), (100, 0), (40, 0))]))[:, 0].max() == 255


def test_over_budget_the_smallest_strokes_go_first():
    specks = [[[i, i + 1], [50, 50]] for i in range(100)]
    thinned = thin(from_strokes([*specks, line((0, 0), (200, 0), (200, 200))]), 2.0, 9)
    assert len(thinned) == 9
    assert to_strokes(thinned)[-1] == [[0, 200, 200], [0, 0, 200]]


@pytest.mark.parametrize("word", SHAPES)
def test_the_picture_cannot_see_order_or_direction(word):
    ink = simplified(from_strokes(SHAPES[word]))
    reordered = augment.shuffled(ink, np.random.default_rng(0))
    np.testing.assert_allclose(views.picture(reordered), views.picture(ink), atol=1e-4)


def test_each_step_has_one_pen_state():
    steps = views.sequence(simplified(from_strokes(SHAPES["house"])))
    assert (steps[:, 2:].sum(axis=1) == 1).all()
    assert steps[:, 3].sum() == len(SHAPES["house"])
    assert np.abs(steps[:, :2]).max() == pytest.approx(1)


@given(st.lists(st.tuples(st.floats(0, 1), st.integers(0, 3 * BLOCK)), max_size=8))
def test_a_pad_depends_only_on_the_points_that_it_holds(edits):
    rng = np.random.default_rng(0)
    pad, held = Pad(), np.empty((0, 3))
    for share, count in edits:
        keep = round(share * len(held))
        points = rng.normal(size=(count, 3)).cumsum(axis=0)
        points[:, LIFT] = rng.random(count) < 0.02
        pad.write(keep, points)
        held = np.concatenate([held[:keep], points])
    at_once = Pad()
    at_once.write(0, held)
    assert len(pad) == len(held)
    np.testing.assert_array_equal(pad.ink(), at_once.ink())


def test_a_pad_stays_small_and_guesses_as_the_library_does():
    dense = [line(*zip(*stroke, strict=True), spacing=0.05) for stroke in SHAPES["house"]]
    pad = Pad()
    pad.write(0, from_strokes(dense))
    np.testing.assert_allclose(
        sketch.load().read(pad.ink()).probabilities,
        sketch.load().read(from_strokes(dense)).probabilities,
        atol=0.1,
    )
    pad.write(0, np.random.default_rng(0).random((90_000, 3)) * [1024, 1024, 0])
    assert len(pad.ink()) <= BUDGET + BLOCK
