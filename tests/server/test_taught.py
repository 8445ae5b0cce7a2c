import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from client import eventually, new_player
from inkling.gallery import CREDIT
from inkling_models import sketch
from running import Server, inkling
from shapes import SHAPES, binary, kites, wire

LESSON = {"format": 1, "words": {"kite": kites(10)}}
ANOTHER_KITE = wire(kites(1, seed=5)[0])


def test_a_taught_word_is_its_players_and_their_rooms_alone(server, connect, party):
    host, guest = party(server, server, theme="taught")
    assert host.host("start")["reason"] == "noneTaught"
    host.browser.post(f"{server.url}/api/taught", json=LESSON).raise_for_status()
    teacher, stranger = connect(server, host.browser), connect(server, guest.browser)
    assert [each.call("recall")["words"] for each in (teacher, stranger)] == [["kite"], []]
    assert teacher.ink(ANOTHER_KITE)["guesses"][0]["word"] == "kite"
    assert "kite" not in json.dumps(stranger.ink(ANOTHER_KITE))
    host.host("start")
    assert guest.until(phase="drawing")["word"] == "kite"
    assert eventually(lambda: guest.ink(ANOTHER_KITE, round=guest.room["round"]).get("won"))


def test_teaching_a_word_again_adds_to_its_drawings(server):
    browser, url = new_player(server.url), f"{server.url}/api/taught"

    def teach(words):
        return browser.post(url, json={"format": 1, "words": words}).json()

    teach({"kite": kites(10)})
    first = browser.get(url).json()["words"]["kite"]
    with ThreadPoolExecutor() as tabs:
        list(tabs.map(teach, [{"KITE": kites(1, seed=1)}, {"kite": kites(2, seed=2)}]))
    exported = browser.get(url).json()["words"]
    assert (len(exported["kite"]), exported["kite"][:10]) == (13, first)
    assert teach(exported)["words"] == teach({"kite": kites(10)})["words"] == ["kite"]
    assert teach({"kite": kites(28, seed=3)})["reason"] == "wordFull"
    assert browser.get(url).json()["words"] == exported


def test_a_word_of_ones_own_is_taught_though_it_is_known_in_another_language(server):
    lesson = {"format": 1, "words": {"pie": kites(3)}}
    assert new_player(server.url).post(f"{server.url}/api/taught", json=lesson).json()["words"] == [
        "pie"
    ]


@pytest.mark.parametrize(("word", "language"), [("Cat", "es"), ("猫", "en"), ("gato", "es")])
def test_a_word_that_is_known_is_not_taught(server, word, language):
    browser, url = new_player(server.url), f"{server.url}/api/taught"
    browser.headers["Accept-Language"] = language
    assert browser.get(f"{url}/status", params={"word": word}).json()["known"]
    refusal = browser.post(url, json={"format": 1, "words": {word: kites(3)}}).json()
    assert (refusal["reason"], browser.get(url).json()["words"]) == ("knownWord", {})


@pytest.mark.parametrize(
    "content", [b"\x89PNG", b"[1]", b'{"format":1,"words":{"a":[[[[1]]],[],[]]}}']
)
def test_a_wrong_file_of_words_gets_a_plain_refusal(server, content):
    refusal = new_player(server.url).post(f"{server.url}/api/taught", content).json()
    assert refusal["reason"] == "notAWordsFile"
    assert refusal["error"] == "this is not a file of taught words"


def test_a_taught_word_outlasts_new_weights(tmp_path, shapes_model, connect):
    with Server(tmp_path, INKLING_MODEL=shapes_model) as server:
        browser = new_player(server.url)
        browser.post(f"{server.url}/api/taught", json=LESSON).raise_for_status()
    with Server(tmp_path) as server:
        client = connect(server, browser)
        assert client.ink(ANOTHER_KITE, round=client.play(words="taught")["round"])["won"]
        (tmp_path / "words.json").write_bytes(browser.get(f"{server.url}/api/taught").content)
        browser.post(f"{server.url}/api/taught/forget", json={"word": "kite"})
        assert client.call("play", words="taught")["reason"] == "noneTaught"
    assert list(sketch.load_taught(tmp_path / "words.json").drawings) == ["kite"]


def test_a_room_deals_taught_words_while_new_weights_relearn_them(
    tmp_path, shapes_model, connect, party
):
    words = {"kite": kites(3), "glider": kites(3, seed=1)}
    with Server(tmp_path, INKLING_MODEL=shapes_model) as server:
        host, guest = party(server, server, theme="taught")
        lessons = {**LESSON, "words": words}
        host.browser.post(f"{server.url}/api/taught", json=lessons).raise_for_status()
        host.host("start")
        first = host.until(phase="drawing")["word"]
        host.move_room_on()
        code = host.until(phase="review")["code"]
    with Server(tmp_path) as server:
        host, guest = connect(server, host.browser), connect(server, guest.browser)
        guest.enter(code)
        host.enter(code)
        host.socket.emit("host", {"do": "move_on", "round": host.room["round"], "phase": "review"})
        assert {first, host.until(phase="drawing")["word"]} == set(words)


def test_the_gallery_takes_imports_and_approved_offers(tmp_path, shapes_model, connect):
    settings = {"INKLING_DATA": tmp_path, "INKLING_MODEL": shapes_model}
    with Server(tmp_path, **settings) as server:

        def credits(word):
            asked = {"strokes": SHAPES[word], "word": word, "count": 50}
            found = requests.post(f"{server.url}/api/lookalikes", json=asked).json()["lookalikes"]
            return " ".join(each["credit"] for each in found)

        (tmp_path / "sun.bin").write_bytes(binary(SHAPES["sun"]) + binary(SHAPES["ladder"]))
        assert (
            "added 1 of 2" in inkling("gallery", "import", tmp_path / "sun.bin", **settings).stdout
        )
        assert "CC BY 4.0" in credits("sun")

        player = connect(server, new_player(server.url))
        word = player.play()["rounds"][0]["word"]
        player.draw_the_word()
        drawing = player.browser.get(f"{server.url}/me").text.split("/me/drawings/")[1][:12]
        assert inkling("gallery", "approve", drawing, **settings).returncode == 1
        player.browser.post(f"{server.url}/me/drawings/{drawing}", {"act": "offer"})
        assert drawing in inkling("gallery", "offers", "--out", tmp_path, **settings).stdout
        assert CREDIT not in credits(word)
        inkling("gallery", "approve", drawing, **settings)
        eventually(lambda: CREDIT in credits(word))
        player.browser.post(f"{server.url}/me/forget")
        eventually(lambda: CREDIT not in credits(word))
