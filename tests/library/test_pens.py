import numpy as np
import pytest

from inkling_models.errors import InputError
from inkling_models.sketch import svg
from inkling_models.sketch.ink import from_strokes
from inkling_models.sketch.pad import BLOCK, Pad
from inkling_models.sketch.pens import Picture

RED, BLUE = "#ff0000", "#0000ff"
BARS = [[[0, 100, 200], [y, y, y]] for y in (0, 100, 200)]


def test_pens_come_back_by_stroke_however_the_points_were_batched():
    ink, pad = from_strokes(BARS), Pad()
    pad.write(0, ink[:4], [(3, RED, 40)])
    pad.write(4, ink[4:], [(0, RED, 40), (2, None, 6)])
    assert pad.picture().pens == [(1, RED, 40), (2, None, 6)]
    pad.write(3, ink[3:])
    assert pad.picture().pens == []
    assert pad.picture().strokes == BARS


@pytest.mark.parametrize(
    "pens",
    [
        [(9, RED, 13)],
        [(-1, RED, 13)],
        [(1, RED, 13), (1, BLUE, 13)],
        [(0, "red", 13)],
        [(0, '#ff0000"', 13)],
        [(0, "", 13)],
        [(0, RED, 0)],
        [(0, RED, 201)],
    ],
)
def test_bad_pens_are_refused_and_change_nothing(pens):
    pad = Pad()
    pad.write(0, from_strokes(BARS))
    with pytest.raises(InputError, match="pen"):
        pad.write(0, from_strokes(BARS), pens)
    assert pad.picture().strokes == BARS


def test_strokes_keep_their_pens_when_thinning_drops_others():
    rng, pad = np.random.default_rng(0), Pad()
    for _ in range(4 * BLOCK):
        x, y, length = rng.uniform(0, 500), rng.uniform(500, 900), rng.uniform(1, 90)
        y, colour = (y, RED) if rng.random() < 0.5 else (y - 500, BLUE)
        pad.write(len(pad), from_strokes([[[x, x + length], [y, y]]]), [(0, colour, 13)])
    picture = pad.picture().thinned(1, 300)
    assert len(picture.ink) <= 300
    for start, colour, _ in picture.pens:
        assert (picture.strokes[start][1][0] >= 500) == (colour == RED)
    assert len(picture.pens) > 30


def test_a_blank_picture_has_no_strokes_or_pens():
    picture = Pad().picture().thinned(1, 10)
    assert (picture.strokes, picture.pens) == ([], [])


def test_an_empty_stroke_does_not_shift_the_pens():
    assert Picture.of([[[], []], *BARS], [(2, RED, 13)]).pens == [(1, RED, 13)]


def test_a_drawing_with_no_pens_is_one_plain_layer():
    assert svg.layers(BARS, None) == [(svg.centred_path(BARS), None, None)]


def test_layers_keep_their_order_and_their_widths_in_scale():
    layers = svg.layers(BARS, [[1, RED, 55], [2, "#000000", 6]])
    assert [layer[1:] for layer in layers] == [(None, 13), (RED, 55), ("#000000", 6)]
    assert layers[1].path == "M27.5 127.5 127.5 127.5 227.5 127.5h0"
