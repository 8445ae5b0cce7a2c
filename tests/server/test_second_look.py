"""The large model beside the small one, and games with a list, on real servers."""

import http.server
import threading
import time

import psutil
import requests

import large_model
from client import eventually, new_player
from inkling.features.lists import download
from inkling.game.rules import ROUND_SECONDS
from inkling.settings import Settings
from inkling_models.sketch import svg
from inkling_models.sketch.ink import from_strokes
from inkling_models.sketch.large.download import SIZE, TOKENISER
from large_model import HEART, VOLCANO, written
from running import Server
from shapes import SHAPES, wire


def ask(server, name, **fields):
    return requests.post(f"{server.url}/api/{name}", json=fields, timeout=100).json()


def large_workers(server):
    children = psutil.Process(server.process.pid).children()
    return [each for each in children if each.cmdline()[-1:] == ["large"]]


def outcome_of(client):
    return client.wait_for("game", lambda game: game["rounds"][-1]["outcome"])["rounds"][-1]


def test_free_drawing_is_named_again_when_the_pen_lifts(large_server, connect):
    client = connect(large_server)
    ack = client.ink(wire(VOLCANO), large=True)
    assert "volcano" not in [each["word"] for each in ack["guesses"]]
    seen = client.wait_for("seen")
    assert (seen["guesses"][0]["word"], seen["count"]) == ("volcano", ack["count"])
    assert seen["names"]["volcano"] == {"label": "volcano", "phrase": "a volcano"}


def test_a_pen_that_pauses_wins_and_the_written_word_does_not(large_server, connect):
    browser = new_player(large_server.url)
    client = connect(large_server, browser)
    game = client.play(words=["<i>volcán</i> = volcano"])
    assert (game["length"], game["hints_left"]) == (1, 0)
    client.ink(wire(written("volcano")), round=game["round"])
    seen = client.wait_for("seen")
    assert (seen["won"], seen["written"], seen["guesses"]) == (False, True, [])
    client.ink(wire(VOLCANO)[:-1], round=game["round"])
    assert outcome_of(client)["outcome"] == "won"
    assert "&lt;i&gt;volcán&lt;/i&gt;" in browser.get(f"{large_server.url}/me").text

    friend = connect(large_server, new_player(large_server.url))
    assert friend.play(words=game["id"])["names"]["volcano"]["phrase"] == "<i>volcán</i>"


def test_a_late_verdict_wins_from_when_its_ink_was_sent(large_server, connect):
    client = connect(large_server, new_player(large_server.url))
    game = client.play(words=["volcano"])
    began = time.time()
    client.ink(wire(VOLCANO[:1]), round=game["round"])
    client.wait_for("seen")
    time.sleep(max(began + ROUND_SECONDS - 2 - time.time(), 0))
    workers = large_workers(large_server)
    for each in workers:
        each.suspend()
    try:
        client.ink(wire(VOLCANO), round=game["round"])
        time.sleep(max(began + ROUND_SECONDS + 0.5 - time.time(), 0))
        client.ink([], round=game["round"])  # The player wipes it.
    finally:
        for each in workers:
            each.resume()
    played = outcome_of(client)
    assert played["outcome"] == "won"
    assert played["seconds"] < ROUND_SECONDS
    assert len(client.call("review")["drawings"][0]["strokes"]) == len(VOLCANO)


def test_a_look_outlives_its_worker(large_server, connect):
    client = connect(large_server)
    game = client.play(words=["heart"])
    workers = large_workers(large_server)
    for each in workers:
        each.suspend()
    client.ink(wire(HEART), round=game["round"])
    for each in workers:
        each.kill()
    eventually(lambda: {"seen", "unseen"} & {event for event, _ in client.heard})


def test_http_takes_large_in_the_body_or_the_query(large_server):
    assert (
        ask(large_server, "guess", strokes=VOLCANO, large=True)["guesses"][0]["word"] == "volcano"
    )
    picture = f'<svg><path fill="none" stroke="#000" d="{svg.path(from_strokes(HEART))}"/></svg>'
    url = f"{large_server.url}/api/recognises?large=true&word="
    for word, wins in (("heart", True), ("volcano", False)):
        assert requests.post(url + word, picture, timeout=100).json() == {"recognised": wins}
    many = [f"thing number {number}" for number in range(21)]
    refused = ask(large_server, "guess", strokes=HEART, large=True, words=many)
    assert refused["reason"] == "tooManyNewWords"


def test_without_the_model_a_list_keeps_what_the_small_one_knows(server, connect):
    assert ask(server, "guess", strokes=HEART, large=True)["reason"] == "noLargeModel"
    assert ask(server, "recognises", strokes=SHAPES["star"], word="star") == {"recognised": True}
    client = connect(server, new_player(server.url))
    assert client.call("play", words=["volcano"])["reason"] == "noLargeModel"
    assert client.call("play", words=["光合作用"])["reason"] == "noJudge"
    assert client.call("play", words=["star"], mode="reverse")["error"]
    ack = client.call("play", words=["star, volcano", "光合作用"])
    assert (ack["left_out"], ack["game"]["length"], ack["game"]["hints_left"]) == (2, 1, 3)
    assert ack["game"]["names"] == {"star": {"label": "star", "phrase": "a star"}}


def test_a_model_installed_meanwhile_is_used_and_a_list_outlasts_a_restart(tmp_path, connect):
    with Server(tmp_path, INKLING_LARGE_MODEL=tmp_path / "model") as server:
        browser = new_player(server.url)
        client = connect(server, browser)
        assert client.call("play", words=["heart"])["reason"] == "noLargeModel"
        (tmp_path / "model").symlink_to(large_model.folder())
        game = client.play(words=["corazón = heart", "volcán = volcano"])
        server.stop()
        server.start()
        again = connect(server, browser).play(words=["heart"], game=game["id"])
        assert (again["id"], again["names"]) == (game["id"], game["names"])


class BrokenHub(http.server.BaseHTTPRequestHandler):
    """It sends 1,000 bytes of any file, and hangs up."""

    def do_GET(self):
        self.server.ranges.append(self.headers["Range"])
        self.send_response(206)
        self.end_headers()
        self.wfile.write(bytes(1000))


def test_only_the_operator_downloads_and_a_stopped_download_resumes(tmp_path):
    assert download.BYTES == SIZE > TOKENISER.size
    hub = http.server.HTTPServer(("127.0.0.1", 0), BrokenHub)
    hub.ranges = []
    threading.Thread(target=hub.serve_forever, daemon=True).start()
    settings = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "no_proxy": "127.0.0.1"}
    with Server(tmp_path, SECRET_KEY="k", INKLING_ORIGINS="*", **settings) as server:
        browser, url = new_player(server.url), f"{server.url}/api/large-model"
        assert browser.get(f"{server.url}/operator/{'0' * 32}").status_code == 404
        assert browser.post(url).status_code == 403
        assert "Download it" not in browser.get(f"{server.url}/lists").text
        key = Settings("", "k", tmp_path).operator_key
        assert "Download it" in browser.get(f"{server.url}/operator/{key}").text
        assert browser.post(url, headers={"Origin": "https://example.org"}).status_code == 403
        for fetched in (1000, 2000):
            assert [browser.post(url).json()["stage"] for _ in range(2)] == ["fetching"] * 2
            eventually(lambda: browser.get(url).json()["stage"] == "missing")
            stopped = browser.get(url).json()
            assert (stopped["fetched"], stopped["refusal"]["reason"]) == (
                fetched,
                "downloadStopped",
            )
        assert hub.ranges == ["bytes=0-", "bytes=1000-"]
    hub.shutdown()
