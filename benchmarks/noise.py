"""What one noisy HTTP client costs the other players of the Procfile's server."""

import json
import re
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection

import click

from benchmarks import common, memory
from benchmarks.players import Player
from tests import shapes

HOUSE = shapes.wire(shapes.SHAPES["house"])
LARGEST = 20 << 20  # The Procfile's largest upload.


@click.command()
@memory.server_options
@click.option("--only", default="", help="Run the rows whose names match this pattern.")
def main(database, scripts, port, only):
    url = f"http://127.0.0.1:{port}"
    # The noise has a process of its own, so that making it does not delay the measuring.
    with ProcessPoolExecutor(1) as noisy, ThreadPoolExecutor() as quiet:
        noisy.submit(int).result()
        rows = {name: send for name, send in noises(port).items() if re.search(only, name)}
        with memory.procfile(database, scripts, port) as server:
            inker, finisher = Player(url), Player(url)
            common.header(
                "The noisy client", "Its answers", "Longest ink", "Longest ending", "Own memory"
            )
            for name, send in rows.items():
                noise = noisy.submit(send)
                ink = quiet.submit(longest, partial(draw, inker), noise, 0.05)
                ending = quiet.submit(longest, partial(finish, finisher), noise, 0.3)
                peak = memory.peak_until(noise, server)[0]
                waits = (f"{1000 * each.result():,.0f} ms" for each in (ink, ending))
                common.row(name, noise.result(), *waits, f"{peak:.0f} MB")


def noises(port):
    photo, paper = memory.large_photos()
    words = {f"kite {number}": shapes.kites(10, number) for number in range(50)}
    morph = {"first": shapes.SHAPES["house"], "last": shapes.SHAPES["sun"], "steps": 24}
    dots = b'{"strokes":[' + b",".join([b"[[1],[2]]"] * 830_000) + b"]}"
    deep = b'{"other":' + b"[" * 1000 + b"]" * 1000 + b"}"
    declared, chunked = {"Content-Length": str(LARGEST)}, {"Transfer-Encoding": "chunked"}
    send = partial(partial, at_once, port)
    return {
        "Three photos of 12 megapixels": send(3, "palette", photo),
        "Twelve such photos of paper": send(12, "guess", paper),
        "An import of 50 taught words": send(
            1, "taught", json.dumps({"format": 1, "words": words})
        ),
        "300 morphs, and it leaves": partial(and_leave, port, 300, "morph", json.dumps(morph)),
        "300 photos; it gives up after 3 s": send(300, "palette", photo, None, 3),
        "Five of 20 MB stall near the end; it gives up after 12 s": send(
            5, "palette", bytes(LARGEST - 9), declared, 12
        ),
        "Five chunked uploads stall": send(5, "palette", b"5\r\nabcde\r\n", chunked, 15),
        "Ten of 830,000 dots": send(10, "guess", dots),
        "Ten of 100 MB": send(10, "palette", bytes(1 << 20), copies=100),
        "100 of JSON 1,000 deep": send(100, "palette/edit", deep),
    }


def at_once(port, count, path, body, headers=None, patience=120, copies=1):
    """Return the answers, and how long the last took."""

    def post(_):
        with closing(HTTPConnection("127.0.0.1", port, timeout=patience)) as link:
            try:
                sent = body if copies == 1 else [body] * copies
                link.request("POST", f"/api/{path}", sent, headers or {})
                return link.getresponse().status
            except OSError:
                return "none"

    began = time.monotonic()
    answers = Counter(map(str, ThreadPoolExecutor(count).map(post, range(count))))
    listed = ", ".join(f"{times} of {status}" for status, times in sorted(answers.items()))
    return f"{listed}, in {time.monotonic() - began:.1f} s"


def and_leave(port, count, path, body):
    links = [HTTPConnection("127.0.0.1", port) for _ in range(count)]
    for link in links:
        link.request("POST", f"/api/{path}", body)
    time.sleep(2)
    for link in links:
        link.close()
    return "The next morph: " + at_once(port, 1, path, body)


def draw(player):
    """More or less of a house each time, so that there is always something new to guess."""
    points = HOUSE[: 2 + int(1000 * time.monotonic()) % len(HOUSE)]
    assert "guesses" in player.call("ink", {"from": 0, "points": points})


def finish(player):
    while "error" in player.call("finish", {"word": "cat"}):
        time.sleep(0.1)
    player.receive('42["ending"')


def longest(act, noise, pause):
    waits = []
    while not (waits and noise.done()):
        began = time.perf_counter()
        act()
        waits.append(time.perf_counter() - began)
        time.sleep(pause)
    return max(waits)


if __name__ == "__main__":
    main()
