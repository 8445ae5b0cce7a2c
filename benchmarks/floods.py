"""One client that sends `ink` as fast as it can, and connects again whenever it is dropped.

The load benchmark runs it in a process of its own, so that it does not slow the players' clocks.
"""

import contextlib
import json
import sys
import threading
import time

import requests
import websocket


def ink(points):
    """A zigzag, since no point of it can be simplified away."""
    zigzag = [[i % 1000, i % 2 * 900 + i % 97, 1, 0, 0] for i in range(points)]
    return "421" + json.dumps(["ink", {"from": 0, "points": zigzag}], separators=(",", ":"))


MESSAGES = {
    "3 points": ink(3),
    "2,000 points": ink(2000),
    "1 MB of points": ink(60_000),
    "1 MB of brackets": '421["ink",{"from":0,"points":[' + "[]," * 333_000 + "[]]}]",
}


def over_websocket(url, message):
    """It never reads."""
    address = url.replace("http", "ws") + "/socket.io/?EIO=4&transport=websocket"
    with contextlib.closing(websocket.create_connection(address)) as socket:
        socket.send("40")
        # Encoded once, so that the client's own work does not limit it.
        frame = websocket.ABNF.create_frame(message, websocket.ABNF.OPCODE_TEXT)
        frames = frame.format() * max(65_000 // len(message), 1)
        while True:
            socket.sock.sendall(frames)


def over_polling(url, message):
    address = f"{url}/socket.io/?EIO=4&transport=polling"
    with requests.Session() as session:
        address += "&sid=" + json.loads(session.get(address).text[1:])["sid"]
        session.post(address, "40")
        body = "\x1e".join([message] * min(1_000_000 // (len(message) + 1), 1000))
        while True:
            session.post(address, body).raise_for_status()


TRANSPORTS = {"WebSocket": over_websocket, "polling": over_polling}


def flood(url, transport, message):
    while True:
        with contextlib.suppress(OSError):
            TRANSPORTS[transport](url, MESSAGES[message])
        print("dropped", flush=True)


if __name__ == "__main__":
    threading.Thread(target=flood, args=sys.argv[2:], daemon=True).start()
    time.sleep(float(sys.argv[1]))
