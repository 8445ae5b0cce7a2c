import pytest

from client import Client


@pytest.fixture
def connect():
    clients = []

    def new_client(server, *arguments, **options):
        clients.append(Client(server.url, *arguments, **options))
        return clients[-1]

    yield new_client
    for client in clients:
        client.socket.disconnect()
