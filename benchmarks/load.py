"""One server under load on loopback, with players replaying real rounds. It needs Linux."""
# ruff: noqa: E402

from gevent import monkey

monkey.patch_all()

import gc
import itertools
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import gevent
import numpy as np
import psutil
import requests

from benchmarks import common, floods
from benchmarks.players import Contestant, Player, draw_together, open_room, real_rounds
from inkling.game.packs import WISHED_FOR
from inkling_models.sketch import large
from tests import pictures
from tests.running import Server

CROWDS = (30, 100, 200, 250, 300, 400)
LOADING = 8  # Seconds for the workers to load the large model, as they would in a lobby.


def report(name, players, seconds=None):
    waits = [wait for player in players for wait in player.waits]
    shown = (f"{1000 * wait:.1f} ms" for wait in np.percentile(waits, [50, 99, 100]))
    rate = f"{len(waits) / len(players) / seconds:.1f}" if seconds else ""
    points = sum(player.points_sent for player in players) / len(waits)
    common.row(name, rate, f"{points:.1f}" if seconds else "", *shown)
    for player in players:
        player.socket.shutdown()


def crowds(server, rounds, seconds, counts):
    for count in counts:
        players, process = (
            [Player(server.url) for _ in range(count)],
            psutil.Process(server.process.pid),
        )
        process.cpu_percent()
        draw_together(players, rounds, seconds)
        report(
            f"{count} players, on {process.cpu_percent():.0f}% of a core", players, seconds - 0.5
        )


def room(server, rounds, seconds):
    """Fifty race, while 12-megapixel photos are uploaded one after another."""
    with tempfile.TemporaryDirectory() as folder:
        photo = common.large_photo(pictures.landscape(), Path(folder)).read_bytes()
    (host, players), uploads = open_room(server.url, 50), []

    def upload():
        while True:
            path = ("palette", "balance")[len(uploads) % 2]
            uploads.append(requests.post(f"{server.url}/api/{path}", photo).raise_for_status())

    others = [gevent.spawn(host.receive, "never"), gevent.spawn(upload)]
    draw_together(players, rounds, seconds)
    assert not any(each.dead for each in others)
    gevent.killall(others)
    report(
        f"A room of 50, with {host.canvases:,} canvases shown and {len(uploads)} uploads",
        players,
        seconds - 0.5,
    )


def new_words(server, rounds, seconds):
    """Thirty race on a word that only the large model knows, and never stop drawing.

    The drawings are of other things, so nearly every stroke needs a verdict. Whoever wins all the
    same gives their seat to a newcomer.
    """
    words = sorted(WISHED_FOR["tales"])
    host, players = open_room(server.url, 30, Contestant, words=words, seconds=None)
    room = json.loads(players[0].room_frame[2:])[1]
    assert room["judge"] == "large", "this needs the large model"
    watching = gevent.spawn(host.receive, "never")
    gevent.sleep(LOADING)
    until = time.monotonic() + seconds

    def play(player, drawings):
        gevent.sleep(np.random.random())
        for points, times in itertools.cycle(drawings):
            if time.monotonic() > until:
                return
            if player.won:
                player.call("leave", {})
                players.append(player := Contestant(server.url))
                player.call("enter", {"code": room["code"], "name": f"Late {id(player)}"})
            player.draw(points, times, room["round"], until)

    seats = [gevent.spawn(play, each, rounds[i::30]) for i, each in enumerate(players)]
    gevent.joinall(seats, raise_error=True)
    watching.kill()
    waits = [wait for player in players for wait in player.verdict_waits]
    looks = sum(player.looks for player in players)
    report(f"A room of 30, on a new word, at a load of {os.getloadavg()[0]:.1f}", players)
    common.header("Pen lift to verdict", "Lifts", "Looks", "Median", "p95", "Longest")
    shown = (f"{wait:.2f} s" for wait in np.percentile(waits, [50, 95, 100]))
    common.row("A room of 30, on a new word", len(waits), looks, *shown)


def finishing(server, rounds, seconds):
    """While thirty draw, as many again press "finish" together, every two seconds."""

    def press(player):
        began = time.perf_counter()
        player.call("finish", {"word": "cat"})
        assert "strokes" in player.receive('42["ending"')
        player.waits.append(time.perf_counter() - began)

    pressers, players = ([Player(server.url) for _ in range(30)] for _ in range(2))
    for player, (points, _) in zip(pressers, rounds, strict=False):
        player.ink(0, points[: min(len(points) // 3, 2000)])
        player.waits.clear()
    drawing = gevent.spawn(draw_together, players, rounds, seconds)
    while not drawing.ready():
        gevent.joinall([gevent.spawn(press, player) for player in pressers], raise_error=True)
        gevent.sleep(2)
    report("30 players, while 30 more press finish", players, seconds - 0.5)
    report("Their wait for an ending", pressers)


def flood(server, rounds, seconds):
    """Thirty draw beside one client that waits for no acks. The memory is the peak of its own."""
    for transport, message in itertools.product(floods.TRANSPORTS, floods.MESSAGES):
        players, peak = [Player(server.url) for _ in range(30)], 0
        command = [sys.executable, floods.__file__, str(seconds), server.url, transport, message]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as client:
            drawing = gevent.spawn(draw_together, players, rounds, seconds)
            while not gevent.wait([drawing], timeout=0.1):
                peak = max(peak, common.megabytes(server.process)[0])
            drawing.get()
            drops = client.stdout.read().count("dropped")
        name = f"30 players, beside a flood of {message} by {transport}"
        report(f"{name}: {peak:.0f} MB, dropped {drops} times", players, seconds - 0.5)


def long_drawing(server, *_):
    """The same 24 points, after ever more of one slow spiral."""
    turn = np.linspace(0, 12 * np.pi, 72_024)
    xs, ys = 512 + 13 * turn * np.cos(turn), 512 + 13 * turn * np.sin(turn)
    points = [[x, y, 1, 0, 0] for x, y in zip(xs.round(1), ys.round(1), strict=True)]
    for count, step in [(720, 100), (72_000, 1)]:
        player, drawn = Player(server.url), points[:72_000:step]
        for start in range(0, count, 2000):
            player.ink(start, drawn[start : start + 2000])
        player.waits.clear()
        for _ in range(100):
            gevent.sleep(0.025)
            player.ink(count, points[72_000:])
        report(f"One player, after {count:,} points", [player])


def idle(server, _, seconds):
    common.header(
        "Idle connections", "The server, resident", "With its worker: own", "With libraries"
    )
    held = []
    for count in (0, 2000, 5000):
        while len(held) < count:
            held.append(gevent.spawn(Player(server.url, cookie=False).receive, "never"))
        gevent.sleep(seconds if count == 5000 else 1)
        assert not any(each.dead for each in held)
        resident = psutil.Process(server.process.pid).memory_info().rss / 1e6
        sizes = (resident, *common.megabytes(server.process))
        common.row(f"{count:,}", *(f"{each:.0f} MB" for each in sizes))
    gevent.killall(held)


def soak(server, rounds, seconds):
    """Each minute a new room and new lone players take the place of the last."""
    common.header("Minute", "Own memory", "With libraries")
    for minute in range(1, seconds // 60 + 1):
        host, players = open_room(server.url, 15)
        players += [Player(server.url) for _ in range(15)]
        watching = gevent.spawn(host.receive, "never")
        draw_together(players, rounds[30 * minute :], 60)
        common.row(minute, *(f"{x:.0f} MB" for x in common.megabytes(server.process)))
        watching.kill()
        for player in [host, *players]:
            player.socket.shutdown()


SCENES = {
    x.__name__: x for x in (crowds, room, finishing, flood, long_drawing, idle, new_words, soak)
}


@click.command()
@click.argument("scenes", nargs=-1, type=click.Choice(list(SCENES)))
@common.data_option
@click.option("--seconds", default=20, help="For each row, or for the whole of a soak.")
@click.option("--workers", default=2)
@click.option("--players", multiple=True, default=CROWDS, type=int, help="The size of a crowd.")
def main(scenes, data, seconds, workers, players):
    """Run these SCENES, or all but new_words and the soak, each on a fresh server."""
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    rounds = real_rounds(data, 2000)
    gc.disable()  # Its pauses here would be taken for the server's.
    common.header(
        "Ink to guess", "Messages a second each", "Points in each", "Median", "p99", "Longest"
    )
    for scene in scenes or list(SCENES)[:-2]:
        model = {"INKLING_LARGE_MODEL": large.folder()} if scene == "new_words" else {}
        with (
            tempfile.TemporaryDirectory() as folder,
            Server(folder, INKLING_WORKERS=workers, **model) as server,
        ):
            gevent.sleep(3)  # For the workers to warm up.
            sizes = {"counts": players} if scene == "crowds" else {}
            SCENES[scene](server, rounds, seconds, **sizes)


if __name__ == "__main__":
    main()
