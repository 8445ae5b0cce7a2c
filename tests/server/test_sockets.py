"""Clients that flood, go quiet or send nonsense, speaking the wire format themselves."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import numpy as np
import pytest
import requests
import websocket

from inkling.live.allowance import BURST, MESSAGES_PER_SECOND, MOST_REFUSED, Allowance
from inkling_models import sketch
from inkling_models.sketch import teaching
from inkling_models.sketch.ink import from_strokes
from inkling_models.sketch.pad import Pad
from shapes import SHAPES, kites, wire

STAR = wire(SHAPES["star"])
DOT = [1, 1, 0, 1, 0]


class OverWebSocket:
    def __init__(self, url):
        address = url.replace("http", "ws") + "/socket.io/?EIO=4&transport=websocket"
        self.socket = websocket.create_connection(address, timeout=40)
        self.hello = json.loads(self.socket.recv()[1:])

    def send(self, packets):
        for each in packets:
            self.socket.send(each)

    def receive(self):
        """Return no packets once the connection has ended."""
        with suppress(ConnectionError, websocket.WebSocketConnectionClosedException):
            return [packet] if (packet := self.socket.recv()) else []
        return []

    def close(self):
        self.socket.shutdown()


class OverPolling:
    def __init__(self, url):
        self.address = f"{url}/socket.io/?EIO=4&transport=polling"
        self.hello = json.loads(self.receive()[0][1:])
        self.address += "&sid=" + self.hello["sid"]

    def send(self, packets):
        if not requests.post(self.address, "\x1e".join(packets)).ok:
            raise ConnectionError

    def receive(self):
        answer = requests.get(self.address, timeout=40)
        return answer.text.split("\x1e") if answer.ok else []

    def close(self):
        with suppress(ConnectionError):
            self.send(["1"])


@pytest.fixture(params=[OverWebSocket, OverPolling])
def raw(request, server):
    with closing(request.param(server.url)) as client:
        client.send(["40"])
        assert client.receive()[0].startswith("40")
        yield client


def acks(client):
    while packets := client.receive():
        yield from (json.loads(each[3:])[0] for each in packets if each.startswith("431"))


def ink(start, points):
    return "421" + json.dumps(["ink", {"from": start, "points": points}])


@pytest.mark.parametrize("points", [1, 60_000])
def test_a_flood_is_refused_and_then_dropped(raw, server, connect, points):
    message = ink(0, [DOT] * points).replace(" ", "")

    def flood():
        with pytest.raises((ConnectionError, websocket.WebSocketException)):  # noqa: PT012
            while True:
                raw.send([message] * (200 if points == 1 else 1))

    with ThreadPoolExecutor() as threads:
        flooding, answers = threads.submit(flood), threads.submit(list, acks(raw))
        assert connect(server).ink(STAR)["guesses"][0]["word"] == "star"
        flooding.result(timeout=60)
    reasons = [ack.get("reason") for ack in answers.result()]
    assert reasons[0] == (None if points == 1 else "badInput")
    assert "tooManyMessages" in reasons


def test_deep_json_is_refused_with_an_ack(raw):
    answers = acks(raw)
    for depth in (1000, 20_000):
        for deep in ("[" * depth + "]" * depth, '{"a":' * depth + "1" + "}" * depth):
            for payload in (deep, f'{{"from":0,"points":{deep}}}', f'{{"other":{deep}}}'):
                raw.send([f'421["ink",{payload}]'])
                assert next(answers)["reason"] == "badInput"
    raw.send(['421["ink",{"from":', ink(0, STAR)])
    assert next(answers)["reason"] == "badInput"
    assert next(answers)["count"] == len(STAR)


def test_what_is_no_packet_ends_the_connection(raw):
    with suppress(ConnectionError):
        raw.send(["nonsense"])
    assert list(acks(raw)) == []


def test_pings_come_often_enough_to_notice_a_dead_connection_in_ten_seconds(server):
    """And without waiting for pongs, which a slow handler would hold up."""
    with closing(OverWebSocket(server.url)) as client:
        assert client.hello["pingInterval"] + client.hello["pingTimeout"] <= 7000
        assert client.receive() + client.receive() == ["2", "2"]


def test_players_who_draw_at_once_each_get_their_own_guesses_in_order(server):
    drawings = [wire(strokes) for strokes in SHAPES.values()] * 3
    clients = [OverWebSocket(server.url) for _ in drawings]
    for client, points in zip(clients, drawings, strict=True):
        client.send(
            ["40", ink(0, points[:1]), ink(1, points[1:]), ink(len(points), []), ink(0, [])]
        )
    for client, points, strokes in zip(clients, drawings, [*SHAPES.values()] * 3, strict=True):
        with closing(client):
            answers = acks(client)
            first, whole, resting, cleared = (next(answers) for _ in range(4))
        assert (first["count"], whole["count"], cleared["count"]) == (1, len(points), 0)
        assert resting == whole
        [alone], best = sketch.guess(strokes, top=1), whole["guesses"][0]
        assert best["probability"] == pytest.approx(alone.probability, abs=0.15)
        assert alone.word in [each["word"] for each in whole["guesses"][:2]]


def test_only_ink_that_can_change_the_drawing_needs_a_new_guess():
    pad = Pad()

    def write(points, keep=None):
        return pad.write(len(pad) if keep is None else keep, np.array(points, float).reshape(-1, 3))

    assert write([[1, 1, 0], [9, 9, 0]])
    assert not write([])
    assert not write([[9, 9, 0], [9, 9, 1]])
    assert write([[9, 9, 0]])  # A new stroke.
    assert write([[9, 9, 1], [9, 9, 0]])
    assert write([[5, 5, 0], [9, 9, 0]])
    assert write([], keep=2)


def test_one_batch_serves_players_with_different_taught_words():
    base, inks = sketch.load(), [from_strokes(each) for each in kites(3, seed=5)]
    readers = [base.with_words({word: teaching.learn(kites(5))}) for word in ("kite", "glider")]
    readers.append(base)
    best = [
        reader.rank(reading.probabilities, 1)[0].word
        for reader, reading in zip(readers, base.read_many(inks, readers), strict=True)
    ]
    assert best[:2] == ["kite", "glider"]
    assert best[2] in base.words


def test_a_client_at_the_stated_rate_is_never_refused():
    allowance = Allowance()
    for number in range(10 * BURST):
        allowance.spend(100_000, 1 + number / MESSAGES_PER_SECOND, queued=False)
        assert not allowance.exceeded


def test_a_slow_server_does_not_excuse_a_flood():
    allowance = Allowance()
    for second in range(BURST + MOST_REFUSED + 1):
        assert not allowance.flooding
        allowance.spend(50, second, queued=True)
    assert allowance.flooding
