import gzip
import json

import pytest

from inkling_models import sketch
from shapes import SHAPES, binary

HOUSE, SUN = SHAPES["house"], SHAPES["sun"]
RECORD = json.dumps({"word": "house", "drawing": HOUSE})


def named(path):
    return [sketch.guess(drawing.strokes)[0].word for drawing in sketch.read(path)]


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("one.json", json.dumps(HOUSE).encode(), ["house"]),
        ("record.json", RECORD.encode(), ["house"]),
        ("request.JSON", json.dumps({"strokes": SUN}, indent=2).encode(), ["sun"]),
        ("many.json", json.dumps([HOUSE, SUN]).encode(), ["house", "sun"]),
        ("records.json", f"[{RECORD}, {RECORD}]".encode(), ["house", "house"]),
        ("powershell.json", RECORD.encode("utf-16"), ["house"]),
        ("lines.ndjson", f"{RECORD}\n{json.dumps(SUN)}".encode(), ["house", "sun"]),
        ("notepad.ndjson", f"{RECORD}\r\n\r\n{RECORD}\r\n".encode("utf-8-sig"), ["house"] * 2),
        ("raw.ndjson", json.dumps([[*each, each[0]] for each in SUN]).encode(), ["sun"]),
        ("two.bin", binary(HOUSE) + binary(SUN), ["house", "sun"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_format_reads(tmp_path, name, content, words, zipped):
    path = tmp_path / (name + ".gz" * zipped)
    path.write_bytes(gzip.compress(content) if zipped else content)
    assert named(path) == words


def test_a_large_binary_file_reads_across_blocks_and_is_labelled_by_its_name(tmp_path):
    path = tmp_path / "full_binary_my house.bin"
    path.write_bytes(binary(HOUSE) * 6000)
    drawings = list(sketch.read(path))
    assert len(drawings) == 6000
    assert {drawing.word for drawing in drawings} == {"my house"}
    assert len({drawing.ink.tobytes() for drawing in drawings}) == 1


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.bin", binary(HOUSE) + binary(SUN)[:-3], "drawing 2 is cut short"),
        ("text.bin", b"no drawing at all, only words " * 99, "not a Quick Draw .bin"),
        ("bad.ndjson", f"{RECORD}\n{{".encode(), "line 2: not valid"),
        ("other.json", b'{"name": 1}', '"drawing"'),
        ("ragged.json", b"[[[[1], [1]]], [[[1, 2], [1]]]]", "drawing 2: stroke 1"),
        ("deep.json", b"[" * 100_000, "not valid"),
        ("empty.ndjson", b"", "no drawings"),
        ("cut.json.gz", gzip.compress(RECORD.encode())[:-20], "ended before"),
        ("plain.json.gz", RECORD.encode(), "Not a gzipped file"),
        ("photo.png", b"", "expected a .bin"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(sketch.InputError, match=f"{name}: .*{cause}"):
        named(tmp_path / name)
