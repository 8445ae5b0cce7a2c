import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inkling_models import sketch
from inkling_models.sketch.ink import MAX_POINTS
from shapes import SHAPES, line

coordinates = st.floats(-1e9, 1e9)
strokes = st.lists(st.tuples(coordinates, coordinates), min_size=1, max_size=30).map(
    lambda points: [list(axis) for axis in zip(*points, strict=True)]
)


@pytest.mark.parametrize("word", SHAPES)
def test_names_our_shapes_drawn_either_way(word):
    backwards = [[xs[::-1], ys[::-1]] for xs, ys in reversed(SHAPES[word])]
    for drawing in (SHAPES[word], backwards):
        assert sketch.guess(drawing)[0].word == word
        assert sketch.recognises(drawing, word)
        assert not sketch.recognises(drawing, "giraffe")


@pytest.mark.parametrize(("scale", "shift"), [(1e-4, 0), (0.03, 990), (5000, -1e7)])
def test_size_and_place_do_not_matter(scale, shift):
    moved = [np.array(stroke) * scale + shift for stroke in SHAPES["house"]]
    usual = sketch.guess(SHAPES["house"])[0]
    assert sketch.guess(moved)[0] == (usual.word, pytest.approx(usual.probability, abs=0.02))


def test_density_and_times_do_not_matter():
    dense = [line(*zip(*stroke, strict=True), spacing=0.05) for stroke in SHAPES["star"]]
    timed = [[xs, ys, range(len(xs))] for xs, ys in dense]
    assert len(dense[0][0]) > 50_000
    assert sketch.guess(timed)[0].word == "star"


@given(st.lists(strokes, min_size=1, max_size=8))
def test_any_ink_gets_probabilities_best_first(drawing):
    chances = [guess.probability for guess in sketch.guess(drawing, top=1000)]
    assert len(chances) == 345
    assert chances == sorted(chances, reverse=True)
    assert chances[-1] >= 0
    assert sum(chances) <= 1 + 1e-9


@pytest.mark.parametrize("blank", [[], [[[], []]]])
def test_a_blank_gets_no_guess(blank):
    assert sketch.guess(blank) == []
    assert not sketch.recognises(blank, "line")


def test_dots_and_scribbles_win_nothing():
    rng = np.random.default_rng(1)
    for junk in ([[[5], [5]]], [[[5] * 9, [7] * 9]], *rng.random((5, 1, 2, 60)).tolist()):
        won = {word for word in sketch.words() if sketch.recognises(junk, word)}
        assert won <= {"squiggle"}


def test_thousands_of_strokes_still_get_guesses():
    dots = [[[i % 70], [i // 70]] for i in range(5000)]
    assert len(sketch.guess(dots)) == 5


def test_words_can_be_restricted():
    guesses = sketch.guess(SHAPES["house"], words=["Church", "cat", "cat", "the eiffel tower"])
    assert guesses[0].word == "church"
    assert len(guesses) == 3
    assert sum(guess.probability for guess in guesses) == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("pair", [("cup", "mug"), ("hurricane", "tornado")])
def test_words_that_cannot_be_told_apart_are_one_group(pair):
    assert set(pair) <= set(sketch.load().group(pair[0]))


def test_an_unknown_word_gets_suggestions():
    with pytest.raises(sketch.UnknownWordError, match="giraffe") as caught:
        sketch.recognises(SHAPES["sun"], "girafe")
    assert caught.value.suggestions[0] == "giraffe"


@pytest.mark.parametrize(
    ("drawing", "options", "cause"),
    [
        (None, {}, "lists of numbers"),
        ([[1, 2]], {}, "lists of numbers"),
        ([[["a"], ["b"]]], {}, "lists of numbers"),
        ([[[1, 2], [3]]], {}, "stroke 1"),
        ([[[0, 0], [1, 1], [2, 2], [3, 3]]], {}, "stroke 1"),
        ([[[float("nan")], [0]]], {}, "finite"),
        ([[[None], [0]]], {}, "finite"),
        ([[[0] * (MAX_POINTS + 1)] * 2], {}, "at most 200,000"),
        ([], {"top": 0}, "top"),
        ([], {"words": []}, "at least one"),
        ([], {"words": "cat"}, "a list"),
        ([], {"model": "nowhere.onnx"}, "no such model"),
        ([], {"model": __file__}, "not an ONNX model"),
    ],
)
def test_bad_input_names_its_cause(drawing, options, cause):
    with pytest.raises(sketch.InputError, match=cause):
        sketch.guess(drawing, **options)


def test_guessing_loads_neither_torch_nor_the_server():
    program = (
        "import sys; from inkling_models import sketch; sketch.guess([[[0, 9], [0, 9]]]);"
        "assert not {'torch', 'flask', 'inkling'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_one_line_does_not_win_for_what_it_might_become():
    slant = SHAPES["star"][0]
    start = [[slant[0][:40], slant[1][:40]]]
    assert {word for word in sketch.words() if sketch.recognises(start, word)} <= {"line"}
    assert sketch.recognises([[[0, 90], [50, 52]]], "line")


def test_a_confident_guess_wins_however_early():
    starts = [[[xs[:stop], ys[:stop]]] for xs, ys in SHAPES["star"] for stop in range(20, 200, 5)]
    sure = [(start, best.word) for start in starts if (best := sketch.guess(start)[0])[1] > 0.6]
    assert len(sure) > 3
    assert all(sketch.recognises(start, word) for start, word in sure)
