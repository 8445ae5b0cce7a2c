import pytest

from backends import Postgres
from client import Client, new_player


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'inkling.db'}"


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_database()


@pytest.fixture(params=["sqlite_url", "postgres_url"])
def url(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def connect():
    clients = []

    def new_client(server, *arguments, **options):
        clients.append(Client(server.url, *arguments, **options))
        return clients[-1]

    yield new_client
    for client in clients:
        client.close()


@pytest.fixture
def party(connect):
    """Open a room on the first server, and join a player through each of the others."""

    def open_room(host_server, *servers, classroom=False, **options):
        host = connect(host_server, new_player(host_server.url))
        code = host.call("open", classroom=classroom)["code"]
        host.enter(code)
        assert host.host("configure", options={"seconds": None, **options}) == {}
        players = [connect(server, new_player(server.url)) for server in servers]
        for number, player in enumerate(players):
            assert "room" in player.enter(code, name=f"Player {number}")
        return host, *players

    return open_room
