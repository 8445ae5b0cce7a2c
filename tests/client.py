"""A Socket.IO client that plays as any program could."""

import queue

import requests
import socketio

from shapes import SHAPES, wire


class Client:
    def __init__(self, url, browser=None, transport="websocket"):
        """`browser` holds a player's cookie. Without one, the client has none."""
        self.browser = browser or requests.Session()
        self.socket = socketio.Client(http_session=self.browser, reconnection=False)
        self.pushed = queue.Queue()
        self.socket.on("*", lambda *event: self.pushed.put(event))
        self.socket.connect(url, transports=[transport], wait_timeout=20)

    def call(self, event, **payload):
        return self.socket.call(event, payload, timeout=20)

    def ink(self, points, start=0, **extra):
        return self.call("ink", points=points, **{"from": start}, **extra)

    def play(self, **payload):
        ack = self.call("play", **payload)
        self.game, self.best = ack["game"], ack["best"]
        return self.game

    def draw_the_word(self):
        return self.ink(wire(SHAPES[self.game["rounds"][-1]["word"]]), round=self.game["round"])

    def move_on(self):
        self.game = self.call("next", round=self.game["round"])["game"]
        return self.game

    def wait_for(self, event, wanted=lambda _: True):
        while True:
            name, payload = self.pushed.get(timeout=40)
            if name == event and wanted(payload):
                return payload


def new_player(url):
    browser = requests.Session()
    browser.get(url).raise_for_status()
    return browser
