"""Time from ink to guess, with players replaying real rounds at their real pace on loopback."""
# ruff: noqa: E402

from gevent import monkey

monkey.patch_all()

import itertools
import json
import tempfile
import time

import click
import gevent
import numpy as np
import websocket

from benchmarks import common
from tests.running import Server

INTERVAL = 0.1  # Seconds between a browser's batches.


class Player:
    """Speaks Socket.IO's wire format itself: a full client would cost more than the server."""

    def __init__(self, url):
        address = url.replace("http", "ws") + "/socket.io/?EIO=4&transport=websocket"
        self.socket = websocket.create_connection(address, skip_utf8_validation=True)
        self.socket.recv()
        self.socket.send("40")
        self.socket.recv()
        self.waits = []

    def call(self, event, payload):
        self.socket.send("421" + json.dumps([event, payload]))
        ack = json.loads(self.receive("431"))[0]
        assert "error" not in ack, ack
        return ack

    def receive(self, prefix):
        while not (frame := self.socket.recv()).startswith(prefix):
            if frame == "2":
                self.socket.send("3")
        return frame.removeprefix(prefix)

    def ink(self, start, points, **extra):
        began = time.perf_counter()
        self.call("ink", {"from": start, "points": points, **extra})
        self.waits.append(time.perf_counter() - began)

    def replay(self, rounds, until):
        gevent.sleep(np.random.random())
        for points, times in itertools.cycle(rounds):
            round_id = self.call("play", {})["game"]["round"]
            began, sent = time.monotonic(), 0
            while sent < len(points):
                if time.monotonic() > until:
                    return
                gevent.sleep(INTERVAL)
                drawn = int(np.searchsorted(times, 1000 * (time.monotonic() - began)))
                if drawn > sent:
                    self.ink(sent, points[sent:drawn], round=round_id)
                    sent = drawn


def on_canvas(strokes):
    rows = np.array(
        [
            [x, y, i < len(xs), i == len(xs), 0, at]
            for xs, ys, times in strokes
            for i, (x, y, at) in enumerate(zip(xs, ys, times, strict=True), 1)
        ],
        float,
    )
    rows[:, :2] -= rows[:, :2].min(axis=0)
    rows[:, :2] *= min(1, 1024 / max(rows[:, :2].max(), 1))
    return rows[:, :5].round(1).tolist(), np.maximum.accumulate(rows[:, 5])


def report(name, waits):
    shown = (f"{1000 * wait:.1f} ms" for wait in np.percentile(waits, [50, 99, 100]))
    common.row(name, f"{len(waits):,}", *shown)


def crowd(url, rounds, count, seconds):
    players, until = [Player(url) for _ in range(count)], time.monotonic() + seconds
    playing = [gevent.spawn(each.replay, rounds[i::count], until) for i, each in enumerate(players)]
    gevent.joinall(playing, raise_error=True)
    return [wait for player in players for wait in player.waits]


def all_finishing(url, rounds, count, seconds):
    """While the crowd draws, as many again press "finish" together, every two seconds."""

    def press(player):
        began = time.perf_counter()
        player.call("finish", {"word": "cat"})
        assert "strokes" in player.receive('42["ending"')
        return time.perf_counter() - began

    pressers, waits = [Player(url) for _ in range(count)], []
    for player, (points, _) in zip(pressers, rounds, strict=False):
        player.ink(0, points[: min(len(points) // 3, 2000)])
    drawing = gevent.spawn(crowd, url, rounds, count, seconds)
    while not drawing.ready():
        presses = [gevent.spawn(press, player) for player in pressers]
        waits += [each.get() for each in presses]
        gevent.sleep(2)
    report(f"The same, while {count} more press finish", drawing.get())
    report("Their wait for an ending", waits)


def long_drawing(url):
    """The same 24 points, after ever more of one slow spiral."""
    turn = np.linspace(0, 12 * np.pi, 72_024)
    xs, ys = 512 + 13 * turn * np.cos(turn), 512 + 13 * turn * np.sin(turn)
    points = [[x, y, 1, 0, 0] for x, y in zip(xs.round(1), ys.round(1), strict=True)]
    for count, step in [(720, 100), (72_000, 1)]:
        player, drawn = Player(url), points[:72_000:step]
        for start in range(0, count, 2000):
            player.ink(start, drawn[start : start + 2000])
        player.waits.clear()
        for _ in range(100):
            gevent.sleep(0.025)
            player.ink(count, points[72_000:])
        report(f"One player, after {count:,} points", player.waits)


@click.command()
@common.data_option
@click.option("--players", default=30)
@click.option("--seconds", default=30)
def main(data, players, seconds):
    live = common.live_rounds(data)
    chosen = np.random.default_rng(0).permutation(len(live))[: 10 * players]
    rounds = [on_canvas(live[i]["drawing"]) for i in chosen]
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        common.header("Ink to guess", "Messages", "Median", "p99", "Longest")
        report(f"{players} players", crowd(server.url, rounds, players, seconds))
        all_finishing(server.url, rounds, players, seconds)
        long_drawing(server.url)


if __name__ == "__main__":
    main()
