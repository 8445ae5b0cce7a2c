"""A Socket.IO client that plays as any program could."""

import queue
import threading
import time

import requests
import socketio

from shapes import SHAPES, wire


class Client:
    def __init__(self, url, browser=None, transport="websocket", **options):
        """`browser` holds a player's cookie. Without one, the client has none."""
        self.browser = browser or requests.Session()
        self.socket = socketio.Client(http_session=self.browser, reconnection=False)
        self.pushed = queue.Queue()
        self.heard = []
        self.room = None
        self.socket.on("*", self._hear)
        self.socket.connect(url, transports=[transport], wait_timeout=20, **options)

    def _hear(self, event, payload):
        self.heard.append((event, payload))
        if event == "room" and payload["version"] >= (self.room or payload)["version"]:
            self.room = payload
        self.pushed.put((event, payload))

    def close(self):
        """Without waiting: the library takes three seconds over it."""
        threading.Thread(target=self.socket.disconnect, daemon=True).start()

    def enter(self, code, **payload):
        ack = self.call("enter", code=code, **payload)
        if "room" in ack:
            self.id, self.key = ack["you"], ack["key"]
            self._hear("room", ack["room"])
        return ack

    def host(self, do, **payload):
        return self.call("host", do=do, **payload)

    def move_room_on(self):
        return self.host("move_on", round=self.room["round"], phase=self.room["phase"])

    def until(self, wanted=lambda _: True, **fields):
        """Wait for the room to be so, and return it."""
        eventually(lambda: wanted(self.room) and fields.items() <= self.room.items())
        return self.room

    def member(self, who=None):
        return next(each for each in self.room["members"] if each["id"] == (who or self).id)

    def draw_in_room(self):
        return self.ink(wire(SHAPES[self.room["word"]]), round=self.room["round"])

    def canvas(self, whose):
        """The latest that this client was sent of somebody's drawing in this round."""
        sent = [x for event, x in self.heard if event == "canvases"]
        canvases = [
            each for x in sent if x["round"] == self.room["round"] for each in x["canvases"]
        ]
        return next((each for each in reversed(canvases) if each["member"] == whose.id), {})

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


def eventually(check, seconds=40):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)
    return result


def new_player(url):
    browser = requests.Session()
    browser.get(url).raise_for_status()
    return browser
