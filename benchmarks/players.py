"""Players for load tests, who replay real rounds at their real pace. gevent must be patched in."""

import itertools
import json
import select
import time

import gevent
import numpy as np
import requests
import websocket

from benchmarks import common
from inkling.game.rules import SMALLEST_DRAWING

INTERVAL = 0.1  # Seconds between a browser's batches.
PATIENCE = 20  # Seconds for which a verdict is awaited.
AS_A_BROWSER = ["Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits"]


class Player:
    """Speaks Socket.IO's wire format itself: a full client would cost more than the server."""

    def __init__(self, url, cookie=True):
        jar = requests.get(f"{url}/r").cookies if cookie else {}
        self.socket = websocket.create_connection(
            url.replace("http", "ws") + "/socket.io/?EIO=4&transport=websocket",
            cookie="; ".join(f"{name}={value}" for name, value in jar.items()),
            header=AS_A_BROWSER,
            skip_utf8_validation=True,
            enable_multithread=False,
        )
        self.socket.recv()
        self.socket.send("40")
        self.socket.recv()
        self.waits, self.room_frame, self.points_sent, self.canvases = [], None, 0, 0

    def call(self, event, payload):
        self.socket.send("421" + json.dumps([event, payload]))
        return json.loads(self.receive("431"))[0]

    def receive(self, prefix):
        while not (frame := self.socket.recv()).startswith(prefix):
            self.hear(frame)
        return frame.removeprefix(prefix)

    def hear(self, frame):
        assert frame, "the server dropped a connection"
        if frame == "2":
            self.socket.send("3")
        elif frame.startswith('42["room"'):
            self.room_frame = frame
        elif frame.startswith('42["canvases"'):
            self.canvases += frame.count('"member"')

    def ink(self, start, points, **extra):
        """Say whether it was taken. In a room it is not, if the round has just changed."""
        began = time.perf_counter()
        ack = self.call("ink", {"from": start, "points": points, **extra})
        self.waits.append(time.perf_counter() - began)
        self.points_sent += len(points)
        assert "guesses" in ack or "not being played" in ack["error"], ack
        return "guesses" in ack

    def next_round(self):
        if self.room_frame:
            return json.loads(self.room_frame[2:])[1]["round"]
        return self.call("play", {})["game"]["round"]

    def replay(self, rounds, until):
        """With one message in flight, and one sent ten times a second even while the pen rests."""
        gevent.sleep(np.random.random())
        for points, times in itertools.cycle(rounds):
            round_id, sent = self.next_round(), 0
            began = due = time.monotonic()
            while sent < len(points):
                due = max(due + INTERVAL, time.monotonic())
                gevent.sleep(due - time.monotonic())
                if due > until:
                    return
                drawn = min(int(np.searchsorted(times, 1000 * (due - began))), sent + 2000)
                if not self.ink(sent, points[sent:drawn], round=round_id):
                    break
                sent = drawn


class Contestant(Player):
    """Times each lift of the pen, until a verdict comes on a drawing that holds that stroke."""

    def __init__(self, url):
        super().__init__(url)
        self.lifts, self.verdict_waits, self.looks, self.won = [], [], 0, False

    def hear(self, frame):
        super().hear(frame)
        if frame.startswith('42["seen"'):
            seen = json.loads(frame[2:])[1]
            self.verdict_waits += [
                time.monotonic() - at for n, at in self.lifts if n <= seen["count"]
            ]
            self.won, self.looks = seen["won"], self.looks + 1
            self.lifts = [(n, at) for n, at in self.lifts if n > seen["count"] and not self.won]

    def listen(self, until, done=lambda: False):
        while not done() and (left := until - time.monotonic()) > 0:
            if select.select([self.socket.sock], [], [], left)[0]:
                self.hear(self.socket.recv())

    def draw(self, points, times, round_id, until):
        """As a browser does, with nothing sent while the pen rests. Then wait for the verdict."""
        rows, sent = np.array(points), 0
        sizes = (np.maximum.accumulate(rows[:, :2]) - np.minimum.accumulate(rows[:, :2])).max(1)
        lifted = (rows[:, 3] == 1) & (sizes >= SMALLEST_DRAWING)  # A dot is not looked at.
        began = due = time.monotonic()
        while sent < len(points) and not self.won:
            self.listen(due := max(due + INTERVAL, time.monotonic()))
            drawn = min(int(np.searchsorted(times, 1000 * (due - began))), sent + 2000)
            if drawn > sent and not self.won:
                new = sent + np.flatnonzero(lifted[sent:drawn])
                self.lifts += [(i + 1, began + times[i] / 1000) for i in new if due < until]
                self.ink(sent, points[sent:drawn], round=round_id)
                sent = drawn
            if due > until and not self.lifts:
                return
        self.listen(time.monotonic() + PATIENCE, lambda: not self.lifts)
        self.verdict_waits += [PATIENCE] * len(self.lifts)
        self.lifts = []


def real_rounds(data, count):
    live = common.live_rounds(data)
    chosen = np.random.default_rng(0).permutation(len(live))[:count]
    return [on_canvas(live[i]["drawing"]) for i in chosen]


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


def draw_together(players, rounds, seconds):
    until, count = time.monotonic() + seconds, len(players)
    playing = [gevent.spawn(each.replay, rounds[i::count], until) for i, each in enumerate(players)]
    gevent.joinall(playing, raise_error=True)


def open_room(url, count, kind=Player, **options):
    """Return the host, whose screen is live, and the players of a race that has begun."""
    host, players = Player(url), [kind(url) for _ in range(count)]
    code = host.call("open", {})["code"]
    host.call("enter", {"code": code})
    for number, player in enumerate(players):
        assert "room" in player.call("enter", {"code": code, "name": f"Player {number}"})
    options = {"rounds": 30, "seconds": 10, **options}
    assert not host.call("host", {"do": "configure", "options": options})
    assert not host.call("host", {"do": "start"})
    for player in players:
        while '"phase":"drawing"' not in (player.room_frame or ""):
            player.room_frame = '42["room"' + player.receive('42["room"')
    return host, players
