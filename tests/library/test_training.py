import json
from functools import partial

import numpy as np
import pytest
import torch

from conftest import CHECKPOINTS
from inkling_models import exporting, fitting, images, parallel, sketch
from inkling_models.sketch.files import find
from inkling_models.sketch.gallery.shelves import Shelf
from inkling_models.sketch.ink import from_strokes
from inkling_models.sketch.recogniser import softmax
from inkling_models.sketch.simplify import simplified
from inkling_models.sketch.training import calibrate, corpus, examples, export, leisure
from inkling_models.sketch.training.network import Network
from photographs import as_file, ink_of
from running import inkling
from shapes import KITE, SHAPES, binary, kites


def test_a_tiny_run_learns_its_own_words(shapes_model):
    assert sketch.words(model=shapes_model) == sorted(SHAPES)
    for word, strokes in SHAPES.items():
        assert sketch.guess(strokes, model=shapes_model)[0].word == word
        assert sketch.recognises(strokes, word, model=shapes_model / "recogniser.onnx")


def test_the_environment_can_name_the_model(shapes_model, monkeypatch):
    monkeypatch.setenv("INKLING_MODEL", str(shapes_model))
    assert len(sketch.guess(SHAPES["sun"], top=99)) == len(SHAPES)


def test_the_shipped_model_is_the_export_of_the_checkpoint():
    served = sketch.load()
    network = Network(len(served.words) + 1).eval()
    exporting.load_weights(network, served.words, CHECKPOINTS / "recogniser.safetensors")
    for strokes in SHAPES.values():
        for count in (1, len(strokes)):
            ink = simplified(from_strokes(strokes[:count]))
            with torch.no_grad():
                logits = network(**export.inputs([ink]))[0][0].numpy()
            expected = softmax(logits, served.calibration.temperature)[:-1]
            np.testing.assert_allclose(served.read(ink).probabilities, expected, atol=0.08)


def test_a_model_of_a_few_words_is_unsure_of_other_things(shapes_model):
    shelf = Shelf.shipped()
    cars = [sketch.Drawing("", shelf.ink(i)) for i in range(len(shelf)) if shelf.word(i) == "car"]
    assert np.median([sketch.guess(x, model=shapes_model)[0].probability for x in cars]) < 0.5


def test_a_model_without_an_artist_finishes_with_the_shipped_one(shapes_model, tmp_path):
    walls = SHAPES["house"][:1]
    for model in (shapes_model, shapes_model / "recogniser.onnx"):
        assert sketch.finish(walls, "house", 1, model=model) == sketch.finish(walls, "house", 1)
    (tmp_path / "walls.json").write_text(json.dumps(walls))
    done = inkling("finish", tmp_path / "walls.json", "--model", shapes_model, "--json")
    assert done.returncode == 0, done.stderr
    with pytest.raises(sketch.InputError, match="no such model file"):
        sketch.finish(walls, model=tmp_path / "mistyped")


def test_workers_make_the_same_batches_as_the_process_itself(shapes_data):
    drawings = corpus.load(find([shapes_data]), find([shapes_data / "sun.bin"]), workers=2)
    make = partial(examples.batch, drawings, 400, 4)
    here, there = (list(parallel.in_order(make, range(3), workers)) for workers in (0, 2))
    for ours, theirs in zip(here, there, strict=True):
        np.testing.assert_equal(ours, theirs)
        assert all(np.isfinite(part).all() for part in ours.steps)
        assert set(ours.labels[ours.careful]) == {drawings.words.index("sun")}
    assert not np.array_equal(here[0].labels, here[1].labels)


@pytest.mark.parametrize(
    "strokes", [[[[0], [0]]], [[[0, 255], [0, 0]]], [[[0], [0]], [[9], [255]]]]
)
def test_a_lone_dot_or_line_survives_augmentation(strokes):
    ink, rng = from_strokes(strokes), np.random.default_rng(0)
    for _ in range(150):
        for changed in (leisure.varied(ink, ink, rng), leisure.by_hand(ink, rng)):
            assert len(changed)
            assert np.isfinite(changed).all()


def test_weights_are_carried_over_word_by_word():
    every, few = sketch.words(), ["sun", "kite", "cat"]
    whole, part = Network(len(every) + 1), Network(len(few) + 1)
    assert exporting.load_weights(whole, every, CHECKPOINTS / "recogniser.safetensors") == []
    assert exporting.load_weights(part, few, CHECKPOINTS / "recogniser.safetensors") == ["kite"]
    rows = [every.index("sun"), every.index("cat"), -1]
    assert torch.equal(part.encoder.head.weight[[0, 2, 3]], whole.encoder.head.weight[rows])
    assert torch.equal(part.hasher.words.weight[:, [0, 2, 3]], whole.hasher.words.weight[:, rows])


def test_a_word_is_added_from_pictures_and_the_others_are_kept(tmp_path):
    folder, out = tmp_path / "kite", tmp_path / "run"
    folder.mkdir()
    for number, strokes in enumerate(kites(20)):
        (folder / f"{number}.png").write_bytes(images.encode(as_file(ink_of(strokes))))
    assert "use --add" in inkling("train", folder, "--out", out).stderr
    done = inkling("train", folder, "--add", "--out", out, "--json")
    assert json.loads(done.stdout)["added"] == ["kite"]
    assert sketch.words(model=out) == [*sketch.words(), "kite"]
    for word, strokes in {**SHAPES, "kite": KITE}.items():
        assert sketch.guess(strokes, model=out)[0].word == word
        assert sketch.recognises(strokes, word, model=out)
    with pytest.raises(sketch.InputError, match="has not learned to draw"):
        sketch.finish(KITE[:1], "kite", model=out)
    taught = sketch.teach({"spiral": [SHAPES["ladder"]] * 3}, model=out)
    assert sketch.guess(KITE, taught=taught)[0].word == "kite"
    assert "already holds a model" in inkling("train", folder, "--add", "--out", out).stderr


def test_a_stopped_run_goes_on_from_its_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "SAVE_EVERY", 0)
    steps = []

    def run(stop_at):
        layer = torch.nn.Linear(1, 1)

        def losses(rng, status):
            while True:
                yield layer(torch.ones(1)).float().square().sum()

        def report(status):
            steps.append(status.steps)
            if status.steps == stop_at:
                raise KeyboardInterrupt

        options = {"seconds": 600, "rate": 0.1, "seed": 0, "checkpoint": tmp_path / "run.pt"}
        with pytest.raises(KeyboardInterrupt):
            fitting.fit(layer, losses, report=report, **options)

    run(stop_at=3)
    run(stop_at=5)
    assert steps == [1, 2, 3, 4, 5]


def test_groups_come_from_mutual_confusion():
    probabilities = np.eye(12)
    probabilities[:2, :2] = [[0.6, 0.4], [0.3, 0.7]]
    probabilities[2, 2:4] = [0.95, 0.05]
    together = calibrate.muddled(probabilities, np.arange(12))
    assert np.argwhere(together & ~np.eye(12, dtype=bool)).tolist() == [[0, 1], [1, 0]]


def test_a_run_refuses_data_that_it_cannot_learn_from(tmp_path, shapes_model):
    for word, count in {"star": 20, "sun": 20, "house": 3}.items():
        (tmp_path / f"{word}.bin").write_bytes(binary(SHAPES[word]) * count)
    with pytest.raises(sketch.InputError, match="'house' has 3 drawings"):
        corpus.load(find([tmp_path]))
    done = inkling("train", tmp_path / "star.bin", tmp_path / "sun.bin", "--out", shapes_model)
    assert done.returncode == 1
    assert "holds a run with other words" in done.stderr


def test_a_run_that_has_ended_says_so_and_is_left_alone(shapes_model, shapes_data):
    before = (shapes_model / "recogniser.onnx").stat().st_mtime_ns
    assert "has ended" in inkling("train", shapes_data, "--out", shapes_model).stderr
    assert (shapes_model / "recogniser.onnx").stat().st_mtime_ns == before


def test_the_command_takes_a_model(shapes_model, shapes_data):
    done = inkling("guess", shapes_data / "sun.bin", "--model", shapes_model, "--top", 50, "--json")
    assert len(json.loads(done.stdout.splitlines()[0])["guesses"]) == len(SHAPES)
