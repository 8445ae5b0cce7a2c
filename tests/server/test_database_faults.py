"""A real SQLite and a real PostgreSQL that refuse a query, or every write, under a real server."""

import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager

import psutil
import psycopg
import pytest
import requests

from client import eventually, new_player
from running import Server, inkling
from shapes import SPECK, wire

OPEN_EACH_URL = """
import sys
from inkling.store import database, rooms

print("waiting", flush=True)
for url in sys.stdin:
    rooms.RoomStore(database.connect(url.strip())).heartbeat(sys.argv[1])
    print("opened", flush=True)
"""


@pytest.fixture(scope="module")
def on_sqlite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    with Server(folder) as server, closing(sqlite3.connect(folder / "inkling.db")) as control:
        server.control = control
        yield server


@pytest.fixture(scope="module")
def on_postgres(postgres, tmp_path_factory):
    with (
        Server(
            tmp_path_factory.mktemp("data"), DATABASE_URL=postgres.url, SECRET_KEY="x"
        ) as server,
        psycopg.connect(postgres.url, autocommit=True) as control,
    ):
        server.control = control
        yield server


@contextmanager
def locked(server):
    server.control.execute("BEGIN EXCLUSIVE")
    try:
        yield
    finally:
        server.control.rollback()


@contextmanager
def no_file_may_grow(server):
    if sys.platform != "linux":
        pytest.skip("only Linux can limit a process that is running")
    process = psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, before)


@contextmanager
def read_only(server):
    """The setting reaches only new connections, and they keep it after it is reset."""
    server.control.execute("ALTER DATABASE postgres SET default_transaction_read_only = on")
    server.control.execute(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
        " WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
    )
    try:
        yield
    finally:
        server.control.execute("ALTER DATABASE postgres RESET default_transaction_read_only")


def ready(server):
    return requests.get(f"{server.url}/readyz").ok


def drawings(server, client):
    answer = client.browser.get(f"{server.url}/me/drawings.ndjson")
    answer.raise_for_status()
    return answer.text.splitlines()


def draw_a_round(client):
    client.ink(wire(SPECK), round=client.game["round"])
    client.move_on()


@pytest.mark.parametrize("backend", ["on_sqlite", "on_postgres"])
def test_a_query_that_can_never_work_fails_alone(backend, request, connect):
    server = request.getfixturevalue(backend)
    player = connect(server, new_player(server.url))
    server.control.execute("ALTER TABLE lessons RENAME model TO gone")
    try:
        assert player.browser.get(f"{server.url}/api/taught").status_code == 500
        assert "busy" not in player.call("recall")["error"]
        player.play()
        draw_a_round(player)
        assert len(drawings(server, player)) == 1
        assert ready(server)
    finally:
        server.control.execute("ALTER TABLE lessons RENAME gone TO model")


@pytest.mark.parametrize(
    ("backend", "fault"),
    [("on_sqlite", locked), ("on_sqlite", no_file_may_grow), ("on_postgres", read_only)],
)
def test_reads_go_on_while_writes_wait_and_then_writes_resume(backend, fault, request, connect):
    server = request.getfixturevalue(backend)
    player = connect(server, new_player(server.url))
    player.play()
    draw_a_round(player)
    assert len(drawings(server, player)) == 1
    with fault(server):
        draw_a_round(player)
        assert len(drawings(server, player)) == 1  # Asked before the server knows of the fault.
        assert not ready(server)
        for path in ("/me", "/teach", "/api/taught"):
            assert player.browser.get(server.url + path).ok
        for path in ("/d/nothing", "/challenge/nothing"):
            assert player.browser.get(server.url + path).status_code == 404
        assert connect(server, new_player(server.url)).play()["rounds"]
    eventually(lambda: ready(server))
    assert len(drawings(server, player)) == 2


def test_a_change_that_was_refused_as_busy_is_not_made_later(on_sqlite, connect):
    player = connect(on_sqlite, new_player(on_sqlite.url))
    player.play()
    draw_a_round(player)
    drawing = player.browser.get(f"{on_sqlite.url}/me").text.split("/me/drawings/")[1][:12]
    with locked(on_sqlite):
        answer = player.browser.post(f"{on_sqlite.url}/me/drawings/{drawing}", {"act": "delete"})
        assert answer.status_code == 503
    eventually(lambda: ready(on_sqlite))
    assert len(drawings(on_sqlite, player)) == 1


@pytest.mark.parametrize(
    ("backend", "fault", "said"),
    [("on_sqlite", locked, "database is locked"), ("on_postgres", read_only, "read-only")],
)
def test_a_server_that_cannot_write_at_the_start_says_so_in_one_line(backend, fault, said, request):
    server = request.getfixturevalue(backend)
    with fault(server):
        done = inkling("serve", **{**server.settings, "PORT": 0})
    assert (done.returncode, done.stderr.count("\n")) == (1, 1), done.stderr
    assert said in done.stderr
    eventually(lambda: ready(server))


@pytest.mark.parametrize("backend", ["sqlite", "postgresql"])
def test_processes_that_start_together_on_a_new_database_all_run(backend, request, tmp_path):
    def new_database(name):
        if backend == "sqlite":
            return f"sqlite:///{tmp_path / name}"
        return request.getfixturevalue("postgres").new_database()

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with ExitStack() as stack:
        commands = ([sys.executable, "-c", OPEN_EACH_URL, name] for name in "abc")
        processes = [stack.enter_context(subprocess.Popen(each, **pipes)) for each in commands]
        assert [each.stdout.readline() for each in processes] == ["waiting\n"] * 3
        for attempt in range(5):
            url = new_database(f"new_{attempt}")
            for each in processes:
                print(url, file=each.stdin)
            assert [each.stdout.readline() for each in processes] == ["opened\n"] * 3


def test_a_game_whose_saves_are_held_survives_a_reload(on_sqlite, connect):
    player = connect(on_sqlite, new_player(on_sqlite.url))
    with locked(on_sqlite):
        player.play()
        draw_a_round(player)
        resumed = connect(on_sqlite, player.browser).play(game=player.game["id"])
        assert (resumed["id"], len(resumed["rounds"])) == (player.game["id"], 2)
    eventually(lambda: ready(on_sqlite))
