import json
import os
from pathlib import Path

import hypothesis
import numpy as np
import pytest
import requests

import large_model
from running import Server, inkling
from shapes import SHAPES, binary, wobbled

CHECKPOINTS = Path(__file__).parents[1] / "checkpoints"

os.environ.pop("INKLING_MODEL", None)
hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture(scope="session")
def large_server(tmp_path_factory):
    """A worker has loaded the large model already, which can take long on a busy machine."""
    folder = tmp_path_factory.mktemp("data")
    with Server(folder, INKLING_LARGE_MODEL=large_model.folder()) as running:
        asked = {"strokes": large_model.HEART, "large": True}
        requests.post(f"{running.url}/api/guess", json=asked, timeout=200).raise_for_status()
        yield running


@pytest.fixture(scope="session")
def shapes_data(tmp_path_factory):
    """A data set of our own shapes, half as .bin and half as .ndjson."""
    folder, rng = tmp_path_factory.mktemp("shapes"), np.random.default_rng(0)
    for number, (word, strokes) in enumerate(SHAPES.items()):
        drawings = [wobbled(strokes, rng) for _ in range(60)]
        if number % 2:
            (folder / f"{word}.bin").write_bytes(b"".join(map(binary, drawings)))
        else:
            lines = (json.dumps({"word": word, "drawing": each}) for each in drawings)
            (folder / f"part-{number}.ndjson").write_text("\n".join(lines))
    return folder


@pytest.fixture(scope="session")
def shapes_model(shapes_data, tmp_path_factory):
    """A tiny training run. Its few words let a test win every round of a game."""
    out = tmp_path_factory.mktemp("run")
    start = CHECKPOINTS / "recogniser.safetensors"
    done = inkling("train", shapes_data, "--out", out, "--minutes", 0.3, "--start-from", start)
    assert done.returncode == 0, done.stderr
    return out


@pytest.fixture(scope="session")
def shapes_server(shapes_model, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), INKLING_MODEL=shapes_model) as running:
        yield running
