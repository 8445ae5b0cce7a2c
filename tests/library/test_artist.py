import shutil

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from conftest import CHECKPOINTS
from inkling_models import exporting, sketch
from inkling_models.sketch.artist import frame, layout, pen, sampler
from inkling_models.sketch.artist.model import load
from inkling_models.sketch.artist.redrawing import likeness
from inkling_models.sketch.artist.training import losses, orders
from inkling_models.sketch.artist.training.network import Network
from inkling_models.sketch.ink import from_strokes
from inkling_models.sketch.simplify import length
from running import inkling
from shapes import SHAPES, arc, line

WALLS = SHAPES["house"][:1]
places = st.tuples(st.floats(0, 1024), st.floats(0, 600))
strokes = st.lists(places, min_size=1, max_size=12).map(
    lambda points: np.transpose(points).tolist()
)


def points(drawing):
    return from_strokes(drawing)[:, :2]


@pytest.mark.parametrize("word", ["house", "sun", "envelope", "ladder", "umbrella", "snowman"])
def test_a_first_stroke_is_finished_as_its_word(word):
    start = SHAPES[word][:1]
    endings = [sketch.finish(start, word, seed) for seed in range(3)]
    assert all(sketch.recognises(start + ending.strokes, word) for ending in endings)
    assert endings[0] != endings[1]
    assert endings[0] == sketch.finish(start, word, 0)


def test_it_works_out_the_word_itself():
    start = SHAPES["sun"][:5]
    assert sketch.finish(start, seed=0).word == "sun"


def test_a_blank_gets_a_whole_drawing():
    ending = sketch.finish([], "cat", 0)
    assert sketch.guess(ending.strokes)[0].word == "cat"
    assert sketch.finish([], seed=1).word != sketch.finish([], seed=2).word


def test_a_finished_drawing_is_left_alone_unless_it_is_to_be_something_else():
    assert sketch.finish(SHAPES["star"], seed=0) == ("star", [])
    assert sketch.finish(SHAPES["star"], "cat", 0).strokes


def test_an_unfinished_stroke_is_carried_on_from_its_end():
    start = [arc(500, 500, 200, start=90, stop=270)]
    ending = sketch.finish(start, "circle", 0)
    assert (points(ending.strokes)[0] == points(start)[-1]).all()


@pytest.mark.parametrize(("scale", "shift"), [(1 / 64, 1000), (4096, -1e6)])
def test_the_ending_follows_the_starts_size_and_place(scale, shift):
    usual = np.ptp(points(WALLS + sketch.finish(WALLS, "house", 0).strokes), axis=0).max()
    moved = (np.array(WALLS) * scale + shift).tolist()
    whole = points(moved + sketch.finish(moved, "house", 0).strokes)
    assert np.ptp(whole, axis=0).max() == pytest.approx(usual * scale, rel=0.25)


def test_a_very_dense_start_is_finished_too():
    dense = [line(*zip(*WALLS[0], strict=True), spacing=0.02)]
    assert sketch.recognises(dense + sketch.finish(dense, "house", 0).strokes, "house")


@given(st.lists(strokes, max_size=4), st.floats(0, 1))
def test_any_ending_stays_on_the_canvas(start, temperature):
    ending = sketch.finish(
        start, "giraffe", 0, temperature=temperature, canvas=(1024, 600), candidates=3
    )
    assert ((points(ending.strokes) >= 0) & (points(ending.strokes) <= (1024, 600))).all()


def test_a_redrawing_is_closer_to_its_original_than_a_fresh_sample():
    squat = [[xs, np.multiply(ys, 0.45).tolist()] for xs, ys in SHAPES["house"]]

    def mean_likeness(draw):
        drawn = [from_strokes(draw(seed).strokes) for seed in range(12)]
        return likeness(drawn, from_strokes(squat)).mean()

    redrawn = mean_likeness(lambda seed: sketch.redraw(squat, "house", seed, candidates=1))
    assert redrawn > mean_likeness(lambda seed: sketch.finish([], "house", seed, candidates=1))


def test_redrawing_as_another_word_and_correcting():
    assert sketch.recognises(sketch.redraw(SHAPES["sun"], "flower", 0).strokes, "flower")
    rungs = [line((378, y), (644, y)) for y in range(170, 880, 36)]
    corrected = sketch.redraw(SHAPES["ladder"][:2] + rungs, "ladder", 0, correct=True)
    assert sketch.recognises(corrected.strokes, "ladder")
    assert len(corrected.strokes) < len(rungs)


def test_a_morph_leads_from_one_word_to_the_other():
    path = sketch.morph(SHAPES["sun"], SHAPES["envelope"], 6, 0)
    assert [each.word for each in path] == ["sun"] * 3 + ["envelope"] * 3
    assert (path[0].strokes, path[-1].strokes) == (SHAPES["sun"], SHAPES["envelope"])
    assert sketch.recognises(path[1].strokes, "sun")
    assert sketch.recognises(path[-2].strokes, "envelope")
    assert len(sketch.morph(SHAPES["sun"], SHAPES["envelope"], 2)) == 2


@pytest.mark.parametrize("legs_before_the_head", [8, 4, 0])
def test_correcting_a_pig_keeps_all_but_its_eight_legs(legs_before_the_head):
    tail = line((790, 450), (840, 420), (860, 450), (835, 465), (830, 430), (890, 400))
    head = [arc(200, 400, 110), arc(150, 420, 35, 28), line((180, 360), (184, 364))]
    head += [line((140, 310), (150, 250), (190, 292)), line((230, 295), (270, 255), (280, 325))]
    hips = [(x, 480 + 170 * np.sqrt(1 - ((x - 520) / 270) ** 2)) for x in np.linspace(320, 730, 8)]
    legs = [line(hip, (hip[0], 780)) for hip in hips]
    before, after = legs[:legs_before_the_head], legs[legs_before_the_head:]
    pig = [arc(520, 480, 270, 170), *before, *head, *after, tail]
    word, strokes = sketch.redraw(pig, seed=0, correct=True)
    assert word == sketch.guess(strokes)[0].word == "pig"
    assert 1 <= sum(max(ys) > 680 for _, ys in strokes) <= 5
    snout = np.array([(150 - 35, 150 + 35), (420 - 28, 420 + 28)])
    assert any(np.allclose(np.sort(each)[:, [0, -1]], snout, atol=12) for each in strokes)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sketch.finish(WALLS, "huose"), "nearest are: .*house"),
        (lambda: sketch.finish(WALLS, seed=-1), "seed"),
        (lambda: sketch.finish(WALLS, temperature=float("nan")), "temperature"),
        (lambda: sketch.finish(WALLS, candidates=10**6), "candidates"),
        (lambda: sketch.finish(WALLS, canvas=(0, 5)), "canvas"),
        (lambda: sketch.redraw([]), "nothing to redraw"),
        (lambda: sketch.morph(WALLS, [[[1], [1]]]), "nothing to redraw"),
        (lambda: sketch.morph(WALLS, WALLS, 1), "steps"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(sketch.InputError, match=cause):
        call()


def test_the_sampler_draws_from_the_distribution_that_the_loss_scores():
    """For the right distribution, and no other, the loss's mean gradient at samples is zero."""
    rng, count = np.random.default_rng(0), 20_000
    outputs = rng.normal(0, 0.2, layout.OUTPUTS).astype(np.float32)
    outputs[layout.PEN_STATES + layout.CORRELATION :: layout.COMPONENT] = 0.8
    before = np.zeros((count, pen.FEATURES), np.float32)
    after, moved = before.copy(), np.zeros((count, 3))
    luck = np.hstack([rng.random((count, 2)), rng.normal(size=(count, 2))])
    sampler.advance(np.tile(outputs, (count, 1)), after, luck, (1.0, 1.0), True, moved)
    weights = torch.tensor(outputs, requires_grad=True)
    states = torch.tensor(np.stack([moved[:, 2], np.full(count, pen.PADDING)])).long()
    steps = torch.tensor(np.stack([before, after]))
    losses.drawing_surprise(weights.expand(2, count, -1), steps, states).backward()
    assert weights.grad.abs().max() / count < 0.03


def test_the_shipped_artist_is_the_export_of_the_checkpoint():
    artist, words = load(), sketch.words()
    network = Network(len(words)).eval()
    exporting.load_weights(network, words, CHECKPOINTS / "artist.safetensors")
    label = words.index("house")
    steps = pen.steps(frame.framed(from_strokes(SHAPES["house"])))[:, None]
    plan = artist.plan(label, 1)
    feed = {**plan._asdict(), "state": np.zeros_like(plan.cell), "steps": steps}
    with torch.no_grad():
        step, hidden, cell = network.planner(
            torch.tensor([label]), torch.zeros(1, layout.LATENT), torch.zeros(1)
        )
        expected = network.decoder(torch.tensor(steps), step, hidden, 0 * cell, cell)[0].numpy()
    assert np.abs(artist._decoder.run(None, feed)[0] - expected).mean() < 0.03 * expected.std()


def test_a_tiny_run_trains_an_artist_of_its_own_words(shapes_model, shapes_data, tmp_path):
    out = shutil.copytree(shapes_model, tmp_path / "run")
    done = inkling("train", shapes_data, "--artist", "--out", out, "--minutes", 0.05)
    assert done.returncode == 0, done.stderr
    assert sketch.finish([], "sun", 0, model=out).strokes
    with pytest.raises(sketch.UnknownWordError):
        sketch.finish([], "cat", model=out)


@pytest.mark.parametrize("canvas", [None, (1024, 1024)])
def test_an_ending_keeps_clear_of_the_boxes_to_avoid(canvas):
    circle, boxes = [arc(500, 200, 60)], [(380, 275, 700, 600), (575, 0, 900, 270)]

    def intrudes(**options):
        for seed in range(4):
            added = points(sketch.finish(circle, "sun", seed, canvas=canvas, **options).strokes)
            yield any(((added > box[:2]) & (added < box[2:])).all(axis=1).any() for box in boxes)

    assert any(intrudes())
    assert not any(intrudes(avoid=boxes))
    with pytest.raises(sketch.InputError, match="list of boxes"):
        sketch.finish(circle, avoid=[(1, 2)])


def test_the_left_half_of_a_cats_face_is_closed():
    half = [arc(50, 55, 30, start=90, stop=270), line((26, 37), (25, 12), (42, 26)), arc(38, 50, 3)]

    def closes(seed):
        added = points(sketch.finish(half, "cat", seed).strokes)
        gaps = [np.linalg.norm(added - end, axis=1).min() for end in ((50, 25), (50, 85))]
        return max(gaps) < 8 and added[:, 0].max() > 68

    assert sum(map(closes, range(10))) >= 8


@given(st.lists(strokes, min_size=1, max_size=4), st.floats(0, 1024))
def test_a_cut_puts_all_the_ink_on_one_side_or_the_other(drawing, middle):
    ink = from_strokes(drawing)
    left, right = orders.cut(ink, (1, 0), middle)
    assert (left[:, 0] <= middle + 1e-6).all()
    assert (right[:, 0] >= middle - 1e-6).all()
    assert length(left) + length(right) == pytest.approx(length(ink))
