"""Clients who ask for too much, stall or leave, on both servers, with one worker of each kind."""

import json
import select
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import pytest
import requests

from backends import free_port
from client import eventually, new_player
from deployed import paused, posting, processes, procfile, waiting, workers
from inkling.workers.lane import BACKLOG
from pictures import landscape, saved
from running import Server
from shapes import SHAPES, kites

PHOTO = saved(landscape(40, 30), "JPEG")
PADDED = PHOTO + bytes(900_000)  # Two are more than the server has room for.
SUN = json.dumps({"strokes": SHAPES["sun"]})
MORPH = json.dumps({"first": SHAPES["house"], "last": SHAPES["sun"]})
JSON_ENDPOINTS = [
    *("guess", "finish", "redraw", "morph", "lookalikes", "loop", "taught", "taught/forget"),
    *("palette/edit", "palette/export", "balance/adjust", "palms"),
]
both = pytest.mark.parametrize("site", ["serve", "gunicorn"], indirect=True, scope="module")


@contextmanager
def started(kind, folder):
    settings = {"INKLING_WORKERS": 1, "INKLING_WORKER_MB": 1000, "INKLING_UPLOAD_MB": 1}
    settings["INKLING_PROXIES"] = 1
    if kind == "serve":
        server = Server(folder, **settings)
    else:
        server = procfile(free_port(), INKLING_DATA=folder, **settings)
    with server as running:
        assert post(running, "palette", PHOTO).ok
        yield running


@pytest.fixture(scope="module")
def site(request, tmp_path_factory):
    with started(request.param, tmp_path_factory.mktemp("noisy")) as running:
        yield running


@pytest.fixture
def begin(site):
    """Post without waiting for the answer. The client leaves when the test ends."""
    with ExitStack() as stack:
        yield lambda *sent, **headers: stack.enter_context(closing(posting(site, *sent, **headers)))
    eventually(lambda: not waiting(site, "uploads"))


def post(site, path, body, **options):
    return requests.post(f"{site.url}/api/{path}", body, timeout=120, **options)


def status(link):
    return link.getresponse().status


@both
def test_play_does_not_wait_behind_bulk_work(site, begin, connect):
    words = json.dumps({"format": 1, "words": {"kite": kites(2)}})
    with paused(site, "bulk"):
        bulk = [begin("palette", PHOTO), begin("guess", PHOTO), begin("taught", words)]
        eventually(lambda: waiting(site, "bulk_jobs") == 2)
        player = connect(site)
        player.call("finish", word="cat")
        assert player.wait_for("ending")["strokes"]
        assert post(site, "finish", SUN).ok
        assert waiting(site, "bulk_jobs") == 2
    assert status(bulk[0]) == 200


@both
def test_one_clients_morphs_delay_only_itself_and_go_when_it_does(site, begin, connect):
    schoolmate = connect(site)
    with paused(site, "play"):
        morphs = [begin("morph", MORPH) for _ in range(300)]
        links = {each.sock: each for each in morphs}

        def answered():
            return select.select(links, [], [], 0)[0]

        eventually(lambda: len(answered()) == 300 - BACKLOG - 1)
        assert {status(links[each]) for each in answered()} == {503}
        assert "error" not in schoolmate.call("finish", word="cat")
        stranger = begin("morph", MORPH, X_Forwarded_For="192.0.2.1")
    assert schoolmate.wait_for("ending")["strokes"]
    assert status(stranger) == 200
    with paused(site, "play"):
        assert waiting(site, "jobs") > BACKLOG / 2
        for each in morphs:
            each.close()
        eventually(lambda: waiting(site, "jobs") == 0)


@both
def test_the_endings_of_a_socket_that_closes_are_dropped(site, connect):
    leaver, other = connect(site), connect(site)
    with paused(site, "play"):
        for client in (other, other, leaver, leaver):
            client.call("finish", word="cat")
        assert waiting(site, "jobs") == 3
        leaver.close()
        eventually(lambda: waiting(site, "jobs") == 1)
    assert all(other.wait_for("ending")["strokes"] for _ in range(2))


@both
def test_stalled_uploads_keep_nobody_out_and_are_ended(site, begin):
    declared = {"Content_Length": str(len(PADDED))}
    stalled = [begin("palette", PHOTO, **declared) for _ in range(5)]
    stalled += [begin("palette", b"5\r\nabcde\r\n", Transfer_Encoding="chunked") for _ in range(5)]
    stalled += [begin(path, b'{"str', **declared) for path in ("guess", "taught", "taught/forget")]
    eventually(lambda: waiting(site, "uploads") == len(stalled))
    assert post(site, "palette", PADDED).ok
    for each in stalled:
        link = each.sock.dup()
        answer = each.getresponse()
        assert (answer.status, json.load(answer)["reason"]) == (408, "stalled")
        with link:
            assert link.recv(1) == b""


@both
def test_uploads_that_do_not_fit_wait_for_their_turn(site):
    with ThreadPoolExecutor(8) as pool:
        with paused(site, "bulk"):
            answers = [pool.submit(post, site, "palette", PADDED) for _ in range(8)]
            eventually(lambda: waiting(site, "uploads") == 8)
            assert post(site, "guess", SUN).ok
            assert waiting(site, "bulk_jobs") <= 1
        assert [each.result().status_code for each in answers] == [200] * 8


@both
def test_an_upload_whose_client_left_as_it_waited_is_not_run(site, begin):
    with paused(site, "bulk"):
        running = begin("palette", PHOTO)
        eventually(lambda: waiting(site, "uploads") == 1)
        filling = begin("palette", PHOTO + bytes((1 << 20) - len(PHOTO)))
        eventually(lambda: waiting(site, "bulk_jobs") == 1)
        begin("palette", PHOTO + bytes(40_000)).close()
        eventually(lambda: waiting(site, "uploads") == 3)
        filling.close()
        eventually(lambda: (waiting(site, "uploads"), waiting(site, "bulk_jobs")) == (1, 0))
    assert status(running) == 200


@both
def test_too_much_is_refused_with_an_answer_that_arrives(site):
    for body in (bytes(30 << 20), (bytes(1 << 20) for _ in range(30))):
        assert post(site, "palette", body).json()["parameters"] == {"most": 1}


@both
def test_a_flood_of_dots_is_refused_by_every_endpoint(site):
    dots = b'{"strokes":[' + b",".join([b"[[1],[2]]"] * 830_000) + b"]}"
    with ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(lambda path: post(site, path, dots), JSON_ENDPOINTS))
    assert {each.status_code for each in answers} == {400}
    assert {each.json()["reason"] for each in answers} == {"tooManyPoints", "tooManyValues"}


@pytest.mark.parametrize("path", [*JSON_ENDPOINTS, "trace"])
def test_deep_json_is_refused(server, path):
    for depth in (1000, 50_000):
        deep = "[" * depth + "]" * depth
        for body in (deep, f'{{"strokes": {deep}}}', f'{{"other": {deep}}}', '{"a":' * depth):
            assert post(server, path, body).status_code == 400


def test_deep_json_in_a_query_is_refused(server):
    deep = "[" * 1000 + "]" * 1000
    assert post(server, "palette/borrow", PHOTO, params={"blobs": deep}).status_code == 400
    assert post(server, "guess", SUN, params={"words": deep}).status_code == 400


@pytest.mark.parametrize("kind", ["serve", "gunicorn"])
def test_sigterm_to_every_process_lets_uploads_finish(kind, tmp_path, connect):
    with started(kind, tmp_path) as site:
        player = connect(site, new_player(site.url))
        everyone = processes(site)
        with paused(site, "bulk"):
            uploads = [posting(site, "palette", PHOTO) for _ in range(2)]
            arriving = posting(site, "palette", PHOTO[:99], Content_Length=str(len(PHOTO)))
            eventually(lambda: (waiting(site, "uploads"), waiting(site, "bulk_jobs")) == (3, 1))
            for each in everyone:
                each.send_signal(signal.SIGTERM)
            eventually(lambda: not player.socket.connected)
        arriving.send(PHOTO[99:])
        for each in (*uploads, arriving):
            with closing(each):
                assert json.load(each.getresponse())["blobs"]
        assert site.process.wait(40) == 0
        assert not any(each.is_running() for each in everyone)


def test_a_worker_that_holds_much_is_replaced_only_for_another_feature(tmp_path):
    with Server(tmp_path, INKLING_WORKERS=1) as server:
        assert post(server, "palette", PHOTO).ok
        (worker,) = workers(server, "bulk")
        held = worker.memory_info().rss >> 20
    with Server(tmp_path, INKLING_WORKERS=1, INKLING_WORKER_MB=held * 5 // 4) as server:
        used = []
        for path in ("palette", "palette", "balance"):
            assert post(server, path, PHOTO).ok
            used += workers(server, "bulk")
        assert used[0] == used[1] != used[2]
