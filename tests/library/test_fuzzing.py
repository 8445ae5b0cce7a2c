"""Damaged copies of every format that we read ourselves give a result or an InputError."""

import contextlib
import gzip
import io
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inkling_models import sketch
from inkling_models.sketch import files, habits, teaching
from inkling_models.sketch.gallery.shelves import Shelf
from inkling_models.sketch.ink import from_strokes
from shapes import SHAPES, binary, stroke3, svg

STROKES = [[[0, 40, 9], [5, 60, 255], [0, 8, 16]], [[7], [7], [90]]]
RECORD = json.dumps({"word": "cat", "countrycode": "NZ", "drawing": STROKES}).encode()
EDITS = st.lists(
    st.tuples(
        st.floats(0, 1),
        st.integers(0, 9),
        st.binary(max_size=4)
        | st.sampled_from([b"[", b"]", b"null,", b"1e999", b"NaN", b'""', b"{}"]),
    ),
    min_size=1,
    max_size=3,
)


def measure(path):
    found = list(files.records(files.Source(path, "cat")))
    habits.measure(found)
    for each in found:
        assert all(0 <= x.probability <= 1 for x in sketch.guess(sketch.Drawing(*each[:2]).strokes))


def lessons(path):
    teaching.checked(teaching.decode(path.read_bytes()), sketch.load())


def shelf(path):
    opened = Shelf.load(path)
    assert all(opened.word(i) and len(opened.ink(i)) for i in range(len(opened)))


def stored_npz():
    """Not compressed, so that edits fall on headers of every kind."""
    file = io.BytesIO()
    np.savez(file, train=np.array([stroke3([[[0, 9], [5, 60]]]), None], object)[:-1])
    return file.getvalue()


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzzing")
    Shelf.of([sketch.Drawing("cat", from_strokes(STROKES))], "Us").save(folder / "clean.npz")
    return folder, {
        "a.bin": (binary(SHAPES["star"]) * 2, measure),
        "a.ndjson": (RECORD + b"\n" + RECORD, measure),
        "a.ndjson.gz": (gzip.compress(RECORD, mtime=0), measure),
        "a.json": (json.dumps([STROKES, STROKES]).encode(), measure),
        "a.svg": (svg([each[:2] for each in STROKES]).encode(), measure),
        "strokes.npz": (stored_npz(), measure),
        "words.json": (teaching.encode({"kite": [STROKES] * 3}), lessons),
        "a.npz": ((folder / "clean.npz").read_bytes(), shelf),
    }


@pytest.mark.parametrize(
    "name",
    ["a.bin", "a.ndjson", "a.ndjson.gz", "a.json", "a.svg", "strokes.npz", "words.json", "a.npz"],
)
@settings(max_examples=200)
@given(edits=EDITS)
def test_a_damaged_file(samples, name, edits):
    folder, (content, read) = samples[0], samples[1][name]
    for place, cut, put in edits:
        start = int(place * len(content))
        content = content[:start] + put + content[start + cut :]
    (folder / name).write_bytes(content)
    with contextlib.suppress(sketch.InputError):
        read(folder / name)
