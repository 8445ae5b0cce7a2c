"""Each field of each request, spoilt in turn, gets an answer or a refusal, and never a failure."""

import contextlib
import json
import time

import pytest
import requests

import faces
import pictures
from backends import Postgres
from client import new_player
from inkling.live.allowance import MESSAGES_PER_SECOND
from running import Server
from shapes import SHAPES, SPECK, kites, wire

ODD = [
    None, True, -1, 0, 2**63, 10**400, 1e308, 5e-324, float("nan"),
    "", " ", "\0", "\ud800", "ß\u202e", "x" * 5000,
    [], [[]], [[[]]], [[[], []]], [[[1e15], [-1e15]]], [0, 0], [[0] * 5] * 8, {},
]  # fmt: skip
HOUSE, BLOBS = SHAPES["house"], [[each / 8] * 5 for each in range(8)]
SAMPLING = {"seed": 1, "temperature": 0.3}
EDIT = {"blobs": BLOBS, "edited": BLOBS[::-1], "swatches": [[0.2, 0.3, 0.4, 1]]}
LOOK = [0.0] * 8

BODIES = {
    "guess": {"strokes": HOUSE, "top": 2, "words": ["cat"]},
    "finish": {"strokes": HOUSE[:1], "word": "house", "canvas": [1024, 1024], **SAMPLING},
    "redraw": {"strokes": HOUSE, "word": "house", "correct": True, **SAMPLING},
    "morph": {"first": HOUSE, "last": SHAPES["sun"], "steps": 2, "words": ["house", "sun"]},
    "lookalikes": {"strokes": HOUSE, "count": 2, "word": "house"},
    "loop": {"strokes": SHAPES["sun"]},
    "taught": {"format": 1, "words": {"kite": kites(3)}},
    "taught/forget": {"word": "kite"},
    "palette/edit": EDIT,
    "palette/export": {**EDIT, "kind": "ase", "name": "Mine"},
    "balance/adjust": {"cast": [0.1, 0], "grey": [90, 99, 90], "strength": 1, "tint": 0},
    "palms": {"identity": 1, "look": LOOK, "template": "fork", "lines": [[[0, 0], [1, 1]]]},
}
QUERIES = {
    "palette": {"method": "gradient", "alpha": 0.5},
    "palette/recolour": {"blobs": BLOBS, "edited": BLOBS[::-1]},
    "palette/borrow": {"blobs": BLOBS},
    "balance": {"u": 0.1, "v": 0.1},
    "makeup/layers": {"which": 1, "look": "plum"},
}


def spoilt(whole, depth=2):
    """Yield copies with one field odd, or one item at the start of a field."""
    places = whole if isinstance(whole, dict) else [0] if isinstance(whole, list) else []
    for place in places:
        for value in [*ODD, *(spoilt(whole[place], depth - 1) if depth > 1 else [])]:
            copy = whole.copy()
            copy[place] = value
            yield copy


@pytest.mark.parametrize("path", BODIES)
def test_an_odd_body(server, path):
    post, url = new_player(server.url).post, f"{server.url}/api/{path}"
    assert post(url, json.dumps(BODIES[path])).ok
    for body in spoilt(BODIES[path]):
        answer = post(url, json.dumps(body))
        assert answer.status_code in (200, 400), body
        if answer.headers["Content-Type"] == "application/json":
            json.loads(answer.content, parse_constant=pytest.fail)  # No browser could read NaN.


@pytest.mark.parametrize("path", QUERIES)
def test_an_odd_query(server, path):
    photo = pictures.saved(faces.face() if "makeup" in path else pictures.landscape(40, 30))

    def status(query):
        written = {name: json.dumps(value).strip('"') for name, value in query.items()}
        return requests.post(f"{server.url}/api/{path}", photo, params=written).status_code

    assert status(QUERIES[path]) == 200
    for query in spoilt(QUERIES[path]):
        assert status(query) in (200, 400), query


@pytest.fixture(scope="module", params=["SQLite", "PostgreSQL"])
def either(request, tmp_path_factory):
    """They refuse different text: one a lone surrogate, the other a NUL too."""
    with contextlib.ExitStack() as stack:
        url = stack.enter_context(Postgres()).url if request.param == "PostgreSQL" else ""
        folder = tmp_path_factory.mktemp("odd")
        yield stack.enter_context(Server(folder, DATABASE_URL=url, SECRET_KEY="shared"))


def send_spoilt(client, event, **payload):
    for odd in spoilt(payload, depth=1):
        time.sleep(1 / MESSAGES_PER_SECOND)
        assert "failed" not in client.call(event, **odd).get("error", ""), (event, odd)


def test_odd_events_in_a_game(either, connect):
    client = connect(either, new_player(either.url))
    send_spoilt(client, "finish", id=1, word="cat", **SAMPLING)
    send_spoilt(client, "play", game="none", words="none")
    turn = client.play(mode="reverse")["round"]
    send_spoilt(client, "watch", round=turn, id=1)
    send_spoilt(client, "answer", round=turn, text="none")
    send_spoilt(client, "ink", **{"from": 0}, points=wire(SPECK))
    assert not [said for _, said in client.heard if "failed" in said.get("error", "")]
    assert client.ink(wire(HOUSE))["guesses"][0]["word"] == "house"


def test_odd_events_in_a_room(either, connect, party):
    host, *players = party(either, either, either, mode="duel")
    send_spoilt(connect(either, new_player(either.url)), "enter", code=host.room["code"], name="A")
    send_spoilt(players[0], "take_part", plays=True, name="B")
    host.host("start")
    room = host.until(phase="drawing")
    guesser = next(each for each in players if each.id != room["drawer"])
    for text in (each for each in ODD if isinstance(each, str)):
        ack = guesser.call("answer", round=room["round"], text=text)
        assert "failed" not in ack.get("error", "")
    send_spoilt(host, "host", do="show", round=room["round"], member=guesser.id, shown=True)
    host.move_room_on()
    assert guesser.until(phase="review")
