import json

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
