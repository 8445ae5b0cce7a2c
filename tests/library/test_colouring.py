import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkling_models import sketch
from inkling_models.sketch import colouring
from inkling_models.sketch.ink import from_strokes, to_strokes
from inkling_models.sketch.pad import BLOCK, Pad
from inkling_models.sketch.pens import Picture
from inkling_models.sketch.simplify import BUDGET

BOX = [[[200, 800, 800, 200, 200], [300, 300, 700, 700, 300]], [[200, 500, 800], [300, 550, 300]]]
TURNS = np.linspace(0, 1, 400)
SHADING = {
    "back and forth": [[[190, 810] * 15, np.linspace(310, 690, 30).tolist()]],
    "round and round": [
        [(280 + 440 * TURNS + 80 * np.cos(160 * TURNS)).tolist(), (y + 80 * np.sin(160 * TURNS))]
        for y in (400, 600)
    ],
    "in parallel": [[[x, x + 5], [310, 690]] for x in range(210, 790, 14)],
}
TORNADO = [
    [500 + (330 - 300 * TURNS) * np.cos(70 * TURNS), 150 + 700 * TURNS + 40 * np.sin(70 * TURNS)]
]


def lines(strokes, pens=None):
    return to_strokes(colouring.lines(Picture.of(strokes, pens).rows))


@pytest.mark.parametrize("manner", SHADING)
@pytest.mark.parametrize("pen", [(None, 13), (None, 40), ("#ff0000", 6), ("#ff0000", 40)])
def test_colouring_is_left_out(manner, pen):
    assert lines(BOX + SHADING[manner], [(len(BOX), *pen)]) == BOX


def test_colouring_that_an_eraser_has_cut_up_is_still_left_out():
    left = [[[480, 210, 480], [y, y + 20, y + 40]] for y in range(310, 660, 50)]
    pieces = [piece for xs, ys in left for piece in ([xs, ys], [[1000 - x for x in xs], ys])]
    assert lines(BOX + pieces, [(len(BOX), "#ff0000", 40)]) == BOX


def test_colour_may_go_on_before_the_outline():
    assert lines(SHADING["back and forth"] + BOX, [(0, "#ff0000", 40), (1, None, 13)]) == BOX


@pytest.mark.parametrize("pen", [(None, 13), ("#ff0000", 40)])
@pytest.mark.parametrize(
    "strokes", [BOX, TORNADO, [*TORNADO, [[300, 700], [880, 880]]], SHADING["back and forth"]]
)
def test_a_drawing_in_one_pen_keeps_its_lines_and_its_scribbles(strokes, pen):
    assert len(lines(strokes, [(0, *pen)])) == len(strokes)


def test_a_scribbled_crown_on_a_trunk_is_a_part_of_the_tree():
    trunk = [[[x, x], [700, 1000]] for x in (460, 540)]
    assert len(lines(trunk + SHADING["round and round"], [(2, "#00aa00", 40)])) == 4


def test_a_long_colouring_neither_grows_the_pad_nor_spoils_the_guess():
    pad = Pad()
    pad.write(0, from_strokes(BOX))
    for _ in range(60):
        pad.write(len(pad), from_strokes(SHADING["round and round"]), [(0, "#ff0000", 13)])
    assert len(pad.picture().rows) <= 2 * BUDGET + BLOCK
    assert to_strokes(pad.ink()) == BOX
    assert sketch.guess(to_strokes(pad.ink()))[0].word == "envelope"


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), st.booleans()), max_size=60))
def test_some_lines_are_always_left(points):
    pad = Pad()
    pad.write(0, np.reshape(points, (-1, 3)) * [40.0, 40, 1], [(20, None, 40)][: len(points) > 20])
    assert bool(len(pad.ink())) == bool(points)
