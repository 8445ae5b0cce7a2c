import base64
import gzip
import http.server
import io
import json
import pickle
import threading
import zipfile

import numpy as np
import pytest

from inkling_models import images, sketch
from inkling_models.sketch import files
from photographs import as_file, ink_of
from shapes import SHAPES, binary, npz, stroke3, svg

HOUSE, SUN = SHAPES["house"], SHAPES["sun"]
RECORD = json.dumps({"word": "house", "drawing": HOUSE})
PNG = images.encode(as_file(ink_of(HOUSE)))
DASHED = 'stroke-dasharray="2000" stroke-dashoffset="2000"'
PADDED = np.stack([np.pad(stroke3(x), [(0, 600 - len(stroke3(x))), (0, 0)]) for x in (HOUSE, SUN)])


def pickled(content):
    """An .npz of one array of objects, with this for its pickle."""
    member, file = io.BytesIO(), io.BytesIO()
    header = {"descr": "|O", "fortran_order": False, "shape": (1,)}
    np.lib.format.write_array_header_1_0(member, header)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("train.npy", member.getvalue() + content)
    return file.getvalue()


def ragged(*drawings):
    return np.array([*drawings, None], object)[:-1]


FORMATS = [
    ("one.json", json.dumps(HOUSE).encode(), ["house"]),
    ("record.json", RECORD.encode(), ["house"]),
    ("request.JSON", json.dumps({"strokes": SUN}, indent=2).encode(), ["sun"]),
    ("many.json", json.dumps([HOUSE, SUN]).encode(), ["house", "sun"]),
    ("records.json", f"[{RECORD}, {RECORD}]".encode(), ["house", "house"]),
    ("powershell.json", RECORD.encode("utf-16"), ["house"]),
    ("powershell.ndjson", f"{RECORD}\r\n{json.dumps(SUN)}\r\n".encode("utf-16"), ["house", "sun"]),
    ("big-endian.jsonl", f"\ufeff{RECORD}\n".encode("utf-16-be"), ["house"]),
    ("lines.ndjson", f"{RECORD}\n{json.dumps(SUN)}".encode(), ["house", "sun"]),
    ("notepad.ndjson", f"{RECORD}\r\n\r\n{RECORD}\r\n".encode("utf-8-sig"), ["house"] * 2),
    ("raw.ndjson", json.dumps([[*each, each[0]] for each in SUN]).encode(), ["sun"]),
    ("picture.PNG", PNG, ["house"]),
    ("photo.jpg", images.encode(as_file(ink_of(SUN)), "jpeg"), ["sun"]),
    ("lines.svg", svg(HOUSE).encode(), ["house"]),
    ("utf-16.svg", svg(SUN).encode("utf-16"), ["sun"]),
    ("from-a-page.svg", svg(SUN).replace("xmlns", "class").encode(), ["sun"]),
    ("themed.svg", svg(SUN).replace("black", "light-dark(rgb(0, 0, 0), #fff)").encode(), ["sun"]),
    ("variable.svg", svg(SUN).replace("black", "var(--ink, #000)").encode(), ["sun"]),
    ("draws-itself.svg", svg(SUN).replace("<polyline ", f"<polyline {DASHED} ").encode(), ["sun"]),
    ("for-a-dark-page.svg", svg(SUN).replace("black", "white").encode(), ["sun"]),
    (
        "sets.npz",
        npz(train=ragged(stroke3(HOUSE), stroke3(SUN)), test=ragged(stroke3(SUN))),
        ["house", "sun", "sun"],
    ),
    (
        "lists.npz",
        npz(train=ragged(stroke3(HOUSE).tolist(), stroke3(SUN).tolist())),
        ["house", "sun"],
    ),
    ("one.npz", npz(drawing=stroke3(SUN).astype(">f4")), ["sun"]),
    ("padded.npz", npz(train=PADDED), ["house", "sun"]),
    ("objects.npz", npz(train=PADDED.astype(object)), ["house", "sun"]),
    ("older.npz", pickled(pickle.dumps(ragged(stroke3(SUN)), 2)), ["sun"]),
]


def by_name(value):
    return value if isinstance(value, str) else ""


def named(path):
    return [sketch.guess(drawing.strokes)[0].word for drawing in sketch.read(path)]


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize(
    ("name", "content", "words"),
    [*FORMATS, ("two.bin", binary(HOUSE) + binary(SUN), ["house", "sun"])],
    ids=by_name,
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
        ("photo.png", b"", "not a JPEG, PNG"),
        ("notes.txt", b"", "expected a picture, an SVG"),
        ("latin.ndjson", '{"word": "café"}'.encode("latin-1"), "not UTF-8 or UTF-16"),
        ("cut.svg", svg(SUN).encode()[:-9], "not an SVG that can be read"),
        ("page.svg", b"<html></html>", "not an SVG"),
        ("text.npz", b"not a zip file", "damaged"),
        ("points.npz", npz(train=np.ones((5, 2))), "stroke-3"),
        ("words.npz", npz(train=np.array(["cat"])), "stroke-3"),
        ("nan.npz", npz(train=np.array([[np.nan, 1, 1]])), "finite"),
        ("index.npz", pickled(b"Nr\xff\xff\xff\x7f."), "stroke-3"),
        ("zeros.npz", npz(train=np.zeros((1 << 22, 3), np.int16)), "unzips to too much"),
        ("dots.json", b"[" + b"[[0],[0]]," * 400_000 + b"[[0],[0]]]", "at most 200,000 points"),
        ("lists.json", b"[" + b"[]," * 700_000 + b"[]]", "at most 200,000 points"),
        ("newlines.ndjson.gz", gzip.compress(b"\n" * (1 << 20)) * 3000, "too many blank lines"),
        ("zeros.bin.gz", gzip.compress(bytes(1 << 20)) * 3000, "blanks in a row"),
        ("zeros.ndjson.gz", gzip.compress(bytes(1 << 20)) * 3000, "more than 64 MB"),
    ],
    ids=by_name,
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(sketch.InputError, match=f"{name}: .*{cause}"):
        list(sketch.read(tmp_path / name))


@pytest.mark.parametrize(("name", "content", "words"), FORMATS, ids=by_name)
def test_a_file_without_a_name_is_known_by_its_content(name, content, words):
    for sent in (content, gzip.compress(content)):
        assert sketch.guess(sketch.Drawing("", files.decode(sent)))[0].word == words[0]


def test_an_npz_never_runs_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "ran").touch, ()

    (tmp_path / "trap.npz").write_bytes(npz(train=ragged(stroke3(SUN), Trap())))
    with pytest.raises(sketch.InputError, match="holds a Python object"):
        named(tmp_path / "trap.npz")
    assert not (tmp_path / "ran").exists()


def test_an_svg_fetches_nothing(tmp_path):
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)

    secret = tmp_path / "secret.png"
    secret.write_bytes(PNG)
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/a.png"
        links = "".join(
            f'<image {name}="{target}" width="99" height="99"/><use {name}="{target}#a"/>'
            for target in (url, secret, secret.as_uri(), secret.name)
            for name in ("href", "x:href")
        )
        (tmp_path / "links.svg").write_text(
            f'<!DOCTYPE svg SYSTEM "{url}"><svg xmlns:x="http://www.w3.org/1999/xlink" '
            f'viewBox="0 0 99 99"><style>@import url({url});</style>{links}</svg>'
        )
        assert next(sketch.read(tmp_path / "links.svg")).strokes == []
        server.shutdown()
    assert not asked


def test_a_picture_inside_an_svg_is_read():
    link = f"data:image/png;base64,{base64.b64encode(PNG).decode()}"
    content = f'<svg viewBox="0 0 9 9"><image href="{link}" width="9" height="9"/></svg>'
    assert sketch.guess(sketch.Drawing("", files.decode(content.encode())))[0].word == "house"


def test_a_folder_is_labelled_by_its_names(tmp_path):
    labels = {
        "IMG_0042.png": "drawings",
        "IMG_E0042.png": "drawings",
        "Screenshot (3).png": "drawings",
        "cat (2).png": "cat",
        "hot dog_03.svg": "hot dog",
        "sketchrnn_t-shirt.full.npz": "t-shirt",
        "heart/1.png": "heart",
        "heart/2.json": "heart",
        "heart/by the window.png": "heart",
        "more/fish.json": "fish",
    }
    ignored = ["notes.txt", "._cat.png", "__MACOSX/cat.png", "heart/old/1.png"]
    contents = {".svg": svg(SUN).encode(), ".npz": npz(a=stroke3(SUN)), ".json": b"[[[0], [0]]]"}
    for name in [*labels, *ignored]:
        path = tmp_path / "drawings" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.get(path.suffix, PNG))
    assert [each.word for each in sketch.read(tmp_path / "drawings")] == list(labels.values())
    found = files.find([tmp_path / "drawings/heart/2.json"], known=["heart"])
    assert {each.word for each in found} == {"heart"}
    (tmp_path / "empty").mkdir()
    with pytest.raises(sketch.InputError, match="no drawings in this folder"):
        named(tmp_path / "empty")
