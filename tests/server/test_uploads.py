import base64
import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import requests

from client import eventually
from deployed import waiting, workers
from inkling_models import balance, images, palette
from pictures import dng, landscape, logo, photographed, room, saved
from running import Server, inkling
from shapes import SHAPES, wire

PHOTO = saved(landscape(), "JPEG")


def steal(server, body, **query):
    return requests.post(f"{server.url}/api/palette", data=body, params=query)


def test_the_endpoint_gives_the_librarys_palette_and_a_preview_of_a_heic(server):
    file = saved(landscape(1000, 500), "HEIF")
    answer = steal(server, file, alpha=0.7).json()
    assert answer["blobs"] == palette.extract(images.read(file), alpha=0.7).blobs.tolist()
    assert [len(rows) for rows in answer["swatches"].values()] == list(range(2, 31))
    assert images.read(base64.b64decode(answer["preview"])).shape == (400, 800, 4)


def test_a_50_megapixel_photo_comes_back_at_full_size(server):
    photo = saved(landscape(816, 612).repeat(10, axis=0).repeat(10, axis=1), "JPEG")
    blobs = steal(server, photo).json()["blobs"]
    edited = [[1, *row[1:]] for row in blobs]
    query = {"blobs": json.dumps(blobs), "edited": json.dumps(edited)}
    image = images.read(
        requests.post(f"{server.url}/api/palette/recolour", photo, params=query).content
    )
    assert image.shape == (6120, 8160, 4)
    assert image[::50, ::50, 0].mean() > 240


@pytest.mark.parametrize(
    ("body", "query", "cause"),
    [
        (b"", {}, "not a JPEG"),
        (PHOTO[:2000], {}, "cut short"),
        (PHOTO, {"alpha": "nan"}, "alpha"),
        (PHOTO, {"method": "best"}, "method"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_upload_names_its_cause(server, body, query, cause):
    answer = steal(server, body, **query)
    assert answer.status_code == 400
    assert cause in answer.json()["error"]


def test_too_large_a_body_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", int(server.settings["PORT"])), 20) as link:
        link.sendall(b"POST /api/palette HTTP/1.1\r\nHost: a\r\nContent-Length: 999999999\r\n\r\n")
        assert link.recv(99).startswith(b"HTTP/1.1 413")


def test_a_crashed_job_breaks_neither_the_next_nor_the_game(tmp_path, connect):
    with Server(tmp_path, INKLING_WORKERS=1) as server, ThreadPoolExecutor() as pool:
        client = connect(server)
        steal(server, PHOTO)  # A worker that is still starting has no job to lose.
        (worker,) = workers(server, "bulk")
        worker.suspend()
        three = [pool.submit(steal, server, PHOTO) for _ in range(3)]
        eventually(lambda: waiting(server, "bulk_jobs") == 2)
        worker.kill()
        assert sorted(each.result().status_code for each in three) == [200, 200, 500]
        assert client.ink(wire(SHAPES["star"]))["guesses"][0]["word"] == "star"
        (idle,) = workers(server, "play")
        idle.kill()
        eventually(lambda: not idle.is_running())
        assert requests.post(f"{server.url}/api/guess", json={"strokes": SHAPES["sun"]}).ok
    assert {path.name for path in tmp_path.iterdir()} <= {
        *("secret-key", "inkling.db", "inkling.db-wal", "inkling.db-shm")
    }


def test_the_command_does_a_folder_and_goes_past_a_bad_file(tmp_path):
    files = {"a.JPG": PHOTO, "b.png": b"text", "c.png": saved(logo()), "notes.txt": b""}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    options = ("--export", "gpl", "--recolour", tmp_path / "c.png", "--out", tmp_path / "out")
    done = inkling("palette", tmp_path, "--json", "--swatches", 5, *options)
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert [len(record["swatches"]) for record in records] == [5, 4]
    assert [Path(path).name for path in records[0]["written"]] == [
        "a-palette.gpl",
        "a-recoloured.jpeg",
    ]
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "b.png" in done.stderr
    assert "#0046b4" in inkling("palette", tmp_path / "c.png").stdout


def test_balance_over_http_is_the_librarys(server):
    wrong = photographed(room(), (-0.4, 0.55))
    answer = requests.post(f"{server.url}/api/balance", saved(wrong))
    assert (images.read(answer.content) == balance.correct(wrong)).all()
    assert "both" in requests.post(f"{server.url}/api/balance?u=1", saved(wrong)).json()["error"]
    raw = requests.post(f"{server.url}/api/balance/examine", dng(room() * (0.5, 1, 0.6))).json()
    assert raw["raw"]
    assert all(0 < share < 1 for share in raw["why"]["origin"])


def test_balance_keeps_names_and_dates_and_never_overwrites(tmp_path):
    wrong = photographed(room(), (-0.4, 0.55))
    files = {
        "a.JPG": saved(wrong, "JPEG"),
        "b.heic": saved(wrong, "HEIF"),
        "c.png": saved(wrong, mode="L"),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
        os.utime(tmp_path / name, (0, 1e9))
    done = inkling("balance", tmp_path, "--out", tmp_path)
    assert done.returncode == 0
    assert "nothing to go on" in done.stdout.splitlines()[2]
    assert {path.name for path in tmp_path.iterdir()} == {*files, "a (2).JPG", "b.jpg", "c (2).png"}
    assert all((tmp_path / name).read_bytes() == content for name, content in files.items())
    assert {path.stat().st_mtime for path in tmp_path.iterdir()} == {1e9}
    alike = inkling(
        "balance", tmp_path / "c.png", "--like", tmp_path / "a.JPG", "--json", "--out", tmp_path
    )
    assert json.loads(alike.stdout)["cast"] == balance.load(tmp_path / "a.JPG")[1].cast.tolist()
