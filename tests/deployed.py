"""The Procfile's server, and ways to look into either server from outside."""

import subprocess
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace

import psutil
import requests

from backends import listening
from client import eventually
from running import INKLING, environment

ROOT = Path(__file__).parents[1]


@contextmanager
def procfile(port, **settings):
    line = (ROOT / "Procfile").read_text().removeprefix("web:")
    command = ["bash", "-c", line.replace(" gunicorn ", " exec gunicorn ")]
    settings = environment(PORT=port, WEB_CONCURRENCY=4, **settings)
    settings["PATH"] = f"{Path(INKLING[0]).parent}:{settings['PATH']}"
    with subprocess.Popen(command, env=settings) as process:
        try:
            eventually(lambda: listening(port))
            url = f"http://127.0.0.1:{port}"
            requests.get(f"{url}/readyz").raise_for_status()  # It listens before it can answer.
            yield SimpleNamespace(url=url, process=process)
        finally:
            process.terminate()


def waiting(server, queue):
    """The length of one of the server's queues."""
    text = requests.get(f"{server.url}/metrics").text
    return float(text.split(f'inkling_waiting{{queue="{queue}"}} ')[1].split()[0])


def processes(server):
    first = psutil.Process(server.process.pid)
    return [first, *first.children(recursive=True)]


def workers(server, role):
    return [each for each in processes(server) if each.cmdline()[-1:] == [role]]


@contextmanager
def paused(server, role):
    """Jobs of that kind queue up meanwhile, however fast the machine is."""
    (worker,) = eventually(lambda: workers(server, role))
    worker.suspend()
    try:
        yield
    finally:
        worker.resume()


def posting(server, path, body, **headers):
    """Send a request, or the start of one, and return its connection without reading it."""
    link = HTTPConnection(server.url.removeprefix("http://"), timeout=120)
    link.request("POST", f"/api/{path}", body, {k.replace("_", "-"): v for k, v in headers.items()})
    return link
