import json
from xml.etree import ElementTree

import pytest
import requests

from inkling_models import sketch
from running import inkling
from shapes import SHAPES, wire

WALLS = SHAPES["house"][:1]


def test_finish_is_acknowledged_at_once_and_is_the_librarys(server, connect):
    client = connect(server)
    client.ink(wire(WALLS))
    assert client.call("finish", id=7, word="house", seed=1) == {"id": 7}
    expected = sketch.finish(WALLS, "house", 1, canvas=(1024, 1024))
    assert client.wait_for("ending") == {"id": 7, **expected._asdict()}
    assert client.ink([], len(wire(WALLS)))["count"] == len(wire(WALLS))


def test_a_refused_finish_says_why(server, connect):
    client = connect(server)
    client.call("finish", id=1, word="giraff")
    assert client.wait_for("ending")["suggestions"][0] == "giraffe"
    client.call("finish", id=2, temperature=9)
    assert "temperature" in client.wait_for("ending")["error"]
    client.play()
    assert "hint" in client.call("finish")["error"]


def test_a_hint_is_one_stroke_that_costs_points_and_scores_none(shapes_server, connect):
    client = connect(shapes_server)
    game = client.play()
    for _ in range(3):
        client.call("hint", round=game["round"])
        assert len(client.wait_for("ending")["strokes"]) == 1
    assert "no hints" in client.call("hint", round=game["round"])["error"]
    assert client.ink([], round=game["round"]) == {"count": 0, "guesses": [], "won": False}
    assert client.draw_the_word()["won"]
    assert 25 < client.move_on()["score"] <= 125


def test_reverse_mode_keeps_its_word_secret_until_it_is_guessed(shapes_server, connect):
    client = connect(shapes_server)
    game = client.play(mode="reverse")
    assert set(game["rounds"][0]["word"]) == {"_"}
    drawings = []
    for _ in range(2):
        client.call("watch", round=game["round"])
        drawings.append(client.wait_for("ending"))
    assert drawings[0] == drawings[1]
    assert set(drawings[0]) == {"id", "strokes"}
    assert client.call("answer", round=game["round"], text="giraffe") == {"right": False}
    word = sketch.guess(drawings[0]["strokes"], words=SHAPES)[0].word
    assert client.call("answer", round=game["round"], text=word + word[-1]) == {"right": True}
    assert client.move_on()["rounds"][0]["word"] == word


@pytest.mark.parametrize(
    ("name", "asked"),
    [
        ("finish", {"strokes": WALLS, "word": "castle", "seed": 3, "canvas": [900, 900]}),
        ("redraw", {"strokes": SHAPES["sun"], "seed": 3, "correct": True, "temperature": 0.5}),
    ],
)
def test_the_endpoints_are_the_librarys(server, name, asked):
    answer = requests.post(f"{server.url}/api/{name}", json=asked).json()
    assert answer == getattr(sketch, name)(**asked)._asdict()
    refused = requests.post(f"{server.url}/api/{name}", json=asked | {"word": "dgo"})
    assert refused.status_code == 400
    assert "dog" in refused.json()["suggestions"]


def test_morph_over_http_is_bounded(server):
    asked = {"first": SHAPES["sun"], "last": SHAPES["house"], "steps": 3}
    assert len(requests.post(f"{server.url}/api/morph", json=asked).json()["drawings"]) == 3
    assert requests.post(f"{server.url}/api/morph", json=asked | {"steps": 25}).status_code == 400


def test_the_command_writes_svg_and_never_over_a_file(tmp_path):
    (tmp_path / "walls.json").write_text(json.dumps(WALLS))
    asked = ("finish", tmp_path / "walls.json", "--word", "house", "--seed", 1, "--out", tmp_path)
    assert inkling(*asked).returncode == 0
    record = json.loads(inkling(*asked, "--json").stdout)
    assert record["strokes"] == sketch.finish(WALLS, "house", 1).strokes
    assert record["svg"].endswith("walls-1 (2).svg")
    assert len(ElementTree.parse(tmp_path / "walls-1.svg").findall("{*}path")) == 2
