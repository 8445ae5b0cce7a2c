import json

import numpy as np
import pytest
import torch

from conftest import CHECKPOINTS
from inkling_models import exporting, fitting, sketch
from inkling_models.sketch.files import find_files
from inkling_models.sketch.ink import from_strokes
from inkling_models.sketch.recogniser import softmax
from inkling_models.sketch.simplify import simplified
from inkling_models.sketch.training import calibrate, corpus, examples, export
from inkling_models.sketch.training.network import Network
from running import inkling
from shapes import SHAPES, binary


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


def test_examples_are_seeded_and_never_broken(shapes_data):
    drawings = corpus.load(find_files([shapes_data]))
    drawings.training[0][0] = bytes([0, 0, 1])  # The data set has lone dots.
    first, again = (
        next(examples.batches(drawings, 3000, np.random.default_rng(1), by_length=False))[0]
        for _ in range(2)
    )
    assert torch.equal(examples.sequences(first), examples.sequences(again))
    assert examples.pictures(first).isfinite().all()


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
    with pytest.raises(sketch.InputError, match="at least 2 words"):
        corpus.load([tmp_path / "sun.bin"])
    with pytest.raises(sketch.InputError, match="'house' has 3 drawings"):
        corpus.load(find_files([tmp_path]))
    done = inkling("train", tmp_path / "star.bin", tmp_path / "sun.bin", "--out", shapes_model)
    assert done.returncode == 1
    assert "holds a run with other words" in done.stderr


def test_the_command_takes_a_model(shapes_model, shapes_data):
    done = inkling("guess", shapes_data / "sun.bin", "--model", shapes_model, "--top", 50, "--json")
    assert len(json.loads(done.stdout.splitlines()[0])["guesses"]) == len(SHAPES)
