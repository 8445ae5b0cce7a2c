"""A PostgreSQL and a Redis of the tests' own, which they may stop and start."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
import pytest

from client import eventually
from install import find


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(name):
    return find(name) or pytest.skip(f"{name} is not installed")


class Postgres:
    def __init__(self):
        self.pg_ctl, self.port = program("pg_ctl"), free_port()
        self.url = f"postgres://inkling@127.0.0.1:{self.port}/postgres"
        # It refuses to run as root, and nobody else can reach pytest's own folder.
        self.user = "postgres" if os.geteuid() == 0 else None
        self.folder = Path(tempfile.mkdtemp())
        if self.user:
            shutil.chown(self.folder, self.user)
        self._control("initdb", "-o", "--username=inkling --auth=trust --no-sync --encoding=UTF8")
        self.start()

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._control("start", "-o", options, "-l", self.folder / "log")

    def stop(self):
        self._control("stop", "-m", "immediate")

    def new_database(self):
        """Return the URL of an empty one."""
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url.removesuffix("postgres") + name

    def _control(self, *arguments):
        command = [self.pg_ctl, "--silent", "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=True, user=self.user, cwd=self.folder)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if listening(self.port):
            self.stop()
        shutil.rmtree(self.folder)


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.start()

    def start(self):
        command = [program("redis-server"), "--port", str(self.port), "--bind", "127.0.0.1"]
        self.process = subprocess.Popen([*command, "--save", ""], stdout=subprocess.DEVNULL)
        eventually(lambda: listening(self.port))

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
