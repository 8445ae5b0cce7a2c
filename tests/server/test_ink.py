import queue

import pytest

from inkling.live import payloads
from inkling_models import sketch
from shapes import SHAPES, line, wire

HOUSE, STAR = wire(SHAPES["house"]), wire(SHAPES["star"])
POINT = [1, 1, 1, 0, 0]


def burst(client, messages):
    acks = queue.Queue()
    for message in messages:
        client.socket.emit("ink", message, callback=acks.put)
    return [acks.get(timeout=20) for _ in messages]


@pytest.mark.parametrize("transport", ["websocket", "polling"])
def test_any_client_can_draw_and_gets_the_librarys_guesses(server, connect, transport):
    client = connect(server, transport=transport)
    assert client.ink(HOUSE[:40])["count"] == 40
    guesses = [guess._asdict() for guess in sketch.guess(SHAPES["house"])]
    assert client.ink(HOUSE[40:], 40) == {"count": len(HOUSE), "guesses": guesses}


def test_one_message_is_also_resend_undo_and_clear(server, connect):
    client = connect(server)
    star = client.ink(STAR)
    both = client.ink(HOUSE, len(STAR))
    assert client.ink(HOUSE, len(STAR)) == both != star
    assert client.ink([], len(STAR)) == star
    assert client.ink([]) == {"count": 0, "guesses": []}


def test_a_dot_the_end_flag_and_a_straying_pen_are_accepted(server, connect):
    client = connect(server)
    assert len(client.ink([[5, 5, 0, 1, 0]])["guesses"]) >= 3
    assert client.ink([[-1024, 2048, 0, 0, 1]], 1)["count"] == 2


def test_a_refused_message_changes_nothing(server, connect):
    client = connect(server)
    before = client.ink(STAR)
    bad_points = [[1, 1], [1, "1", 1, 0, 0], [1, 1, 1, 1, 0], [1, 1, 0, 0, 0], [1, 1, 0.5, 0.5, 0]]
    bad_points += [[x, 1, 1, 0, 0] for x in (2049, -1025, float("nan"), float("inf"), None)]
    messages = [None, "ink", [], {}, {"from": 0}, {"points": []}, b"bytes"]
    messages += [{"from": start, "points": []} for start in (-1, 0.5, "0", True, len(STAR) + 1)]
    messages += [{"from": 0, "points": [POINT, point]} for point in bad_points]
    messages += [{"from": 0, "points": [POINT] * 2001}, {"from": 0, "points": [], "round": "x"}]
    for message, ack in zip(messages, burst(client, messages), strict=True):
        assert (ack["count"], set(ack)) == (
            len(STAR),
            {"count", "error", "reason", "parameters"},
        ), message
    assert client.ink([], len(STAR)) == before


def test_a_burst_applies_in_order_and_a_flood_is_refused(server, connect):
    client = connect(server)
    acks = burst(client, [{"from": i, "points": [point]} for i, point in enumerate(STAR[:50])])
    assert [ack["count"] for ack in acks if "guesses" in ack] == list(range(1, 51))
    acks = burst(client, [{"from": 50, "points": []}] * 600)
    assert any("too many messages" in ack.get("error", "") for ack in acks)
    assert {ack["count"] for ack in acks} == {50}
    assert "guesses" in connect(server).ink(STAR)


def test_five_minutes_of_stylus_fit_and_the_limit_is_stated(server, connect):
    client = connect(server)
    points = wire([line(*zip(*SHAPES["star"][0], strict=True), spacing=0.03)])
    for start in range(0, payloads.MAX_DRAWING_POINTS, 2000):
        ack = client.ink(points[start : start + 2000], start)
    assert ack["guesses"][0]["word"] == "star"
    refused = client.ink([POINT], ack["count"])
    assert refused == {
        "count": 100_000,
        "error": "a drawing may have at most 100,000 points",
        "reason": "tooManyPoints",
        "parameters": {"most": 100_000},
    }
