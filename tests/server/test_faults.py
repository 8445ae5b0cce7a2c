"""Several servers, and things that die: each is a real process."""

import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psycopg
import pytest
import redis
import requests

import pictures
from backends import Postgres, Redis
from client import eventually, new_player
from deployed import waiting
from running import Server, inkling
from shapes import SPECK, wire

SCRAWL = wire(SPECK)


@pytest.fixture(scope="module")
def cluster(shapes_model, tmp_path_factory):
    with Postgres() as postgres, Redis() as bus:
        shared = {"DATABASE_URL": postgres.url, "REDIS_URL": bus.url, "SECRET_KEY": "shared"}

        def start(folder):
            return Server(folder, INKLING_MODEL=shapes_model, INKLING_WORKERS=1, **shared)

        # At once, so that their migrations meet.
        one, two = ThreadPoolExecutor().map(start, [tmp_path_factory.mktemp(x) for x in "ab"])
        with one, two:
            yield SimpleNamespace(one=one, two=two, postgres=postgres, redis=bus)


def readiness(server):
    return requests.get(f"{server.url}/readyz").json()


def drawings(server, client):
    return client.browser.get(f"{server.url}/me/drawings.ndjson").text.splitlines()


@pytest.mark.parametrize("setting", ["DATABASE_URL", "REDIS_URL"])
def test_sharing_without_a_shared_key_is_refused(tmp_path, setting):
    done = inkling("serve", INKLING_DATA=tmp_path, **{setting: "postgres://127.0.0.1:1/none"})
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "SECRET_KEY" in done.stderr


def test_a_game_whose_players_are_on_two_processes(cluster, party):
    host, near, far = party(cluster.one, cluster.one, cluster.two, mode="duel", rounds=2)
    host.host("start")
    for number, (drawer, guesser) in enumerate([(near, far), (far, near)], 1):
        room = drawer.until(phase="drawing", number=number)
        guesser.until(round=room["round"])
        drawer.draw_in_room()
        eventually(lambda: guesser.canvas(drawer))  # noqa: B023
        guesser.call("answer", round=room["round"], text="nope")
        assert drawer.wait_for("remark", lambda said: said["member"] == guesser.id)  # noqa: B023
        assert guesser.call("answer", round=room["round"], text=room["word"])["right"]
        host.until(phase="review")
        host.move_room_on()
    assert far.until(phase="podium") == near.until(version=far.room["version"])
    assert all(far.member(each)["score"] > 300 for each in (near, far))


def test_a_game_for_one_can_move_between_processes(cluster, connect):
    first = connect(cluster.one, new_player(cluster.one.url))
    game = first.play()["id"]
    for server in (cluster.two, cluster.one):
        first.draw_the_word()
        before = first.move_on()
        eventually(lambda: len(drawings(server, first)) == len(before["rounds"]) - 1)  # noqa: B023
        first = connect(server, first.browser)
        eventually(lambda: first.play(game=game)["rounds"] == before["rounds"])  # noqa: B023


def test_the_database_goes_away_and_returns(cluster, party):
    host, near, far = party(cluster.one, cluster.one, cluster.two)
    host.host("start")
    near.until(phase="drawing"), far.until(phase="drawing")
    cluster.postgres.stop()
    eventually(lambda: not readiness(cluster.one)["ready"])
    assert [each.draw_in_room()["won"] for each in (near, far, near)] == [True] * 3
    eventually(lambda: host.canvas(far))
    assert "busy" in host.host("lock", locked=True)["error"]
    assert requests.get(f"{cluster.one.url}/healthz").ok
    cluster.postgres.start()
    room = host.until(lambda room: all(x["score"] for x in room["members"][1:]), phase="review")
    assert all(100 < each["score"] <= 200 for each in room["members"][1:])
    assert not room["locked"]  # What the host was told had failed stays undone.
    eventually(lambda: len(drawings(cluster.one, far)) == 1)


def test_a_win_waits_while_the_database_only_reads(cluster, party):
    host, near = party(cluster.one, cluster.one)
    host.host("start")
    near.until(phase="drawing")
    with psycopg.connect(cluster.postgres.url, autocommit=True) as control:

        def only_reads(setting):
            control.execute(f"ALTER SYSTEM SET default_transaction_read_only = {setting}")
            control.execute("SELECT pg_reload_conf()")

        only_reads("on")
        eventually(lambda: not readiness(cluster.one)["ready"])
        assert near.draw_in_room()["won"]
        only_reads("off")
    host.until(lambda _: host.member(near)["score"])
    eventually(lambda: len(drawings(cluster.one, near)) == 1)


def test_redis_goes_away_and_returns(cluster, party):
    host, near, far = party(cluster.one, cluster.one, cluster.two)
    cluster.redis.stop()
    eventually(lambda: not readiness(cluster.two)["redis"])
    host.host("start")
    far.until(phase="drawing")
    assert far.draw_in_room()["won"]
    host.until(lambda _: host.member(far)["score"])
    assert not host.canvas(far)
    cluster.redis.start()
    eventually(lambda: host.canvas(far))
    assert host.member(near)["score"] == 0


def test_players_of_a_killed_process_carry_on_at_another(cluster, party, connect):
    host, near, far = party(cluster.one, cluster.one, cluster.two)
    host.host("start")
    near.until(phase="drawing")
    near.draw_in_room()
    cluster.two.kill()
    host.until(lambda _: not host.member(far)["here"])
    moved = connect(cluster.one, far.browser)
    assert moved.enter(host.room["code"])["you"] == far.id
    host.until(lambda _: host.member(far)["here"])
    cluster.two.start()


def test_kill_9_in_a_round_loses_nothing_and_counts_nothing_twice(
    shapes_model, tmp_path, party, connect
):
    with Server(tmp_path, INKLING_MODEL=shapes_model) as server:
        host, winner, slow = party(server, server, server, seconds=15)
        host.host("start")
        for each in (winner, slow):
            each.until(phase="drawing")
            each.draw_in_room()
        host.until(phase="review")
        host.move_room_on()
        winner.until(number=2)
        winner.draw_in_room()
        before = host.until(lambda _: host.member(winner)["points"], number=2)
        server.kill()
        time.sleep(12)  # With the start, longer than the round has left.
        server.start()
        winner, slow = (connect(server, each.browser) for each in (winner, slow))
        for each in (slow, winner):
            assert each.enter(before["code"])["room"]["phase"] == "drawing"
            assert each.draw_in_room()["won"]
        after = winner.until(phase="review")
        assert after["members"][1]["score"] == before["members"][1]["score"]
        assert after["members"][2]["score"] > before["members"][2]["score"]
        eventually(lambda: [len(drawings(server, each)) for each in (winner, slow)] == [2, 2])


def test_sigterm_finishes_uploads_and_keeps_unfinished_drawings(shapes_model, tmp_path, party):
    with Server(tmp_path, INKLING_MODEL=shapes_model) as server:
        host, player = party(server, server)
        host.host("start")
        player.ink(SCRAWL, round=player.until(phase="drawing")["round"])

        url, photo = f"{server.url}/api/palette", pictures.saved(pictures.landscape(40, 30))
        requests.post(url, photo).raise_for_status()  # Compiling could outlast the time allowed.

        def slowly(content):
            yield content[:100]
            eventually(lambda: waiting(server, "uploads"))
            server.process.terminate()
            eventually(lambda: not player.socket.connected)
            yield content[100:]

        assert requests.post(url, slowly(photo)).json()["blobs"]
        assert server.process.wait(30) == 0
        server.start()
        assert len(drawings(server, player)) == 1


def test_one_refused_send_does_not_stop_the_later_ones(cluster, party):
    host, far = party(cluster.one, cluster.two)
    with redis.Redis.from_url(cluster.redis.url) as control:
        control.execute_command("ACL SETUSER default -publish")
        host.host("start")
        far.ink(SCRAWL, round=far.until(phase="drawing")["round"])
        eventually(
            lambda: control.info("errorstats").get("errorstat_NOPERM", {}).get("count", 0) > 2
        )
        control.execute_command("ACL SETUSER default +publish")
    eventually(lambda: host.canvas(far))
