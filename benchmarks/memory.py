"""The most memory that the Procfile's server holds, on PostgreSQL, as each feature is used."""

import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import click
import numpy as np
import requests

from benchmarks import common
from tests import faces, photographs, shapes
from tests.running import environment

PROCFILE = Path(__file__).parents[1] / "Procfile"


def server_options(command):
    scripts = Path(sys.executable).parent
    command = click.option("--database", required=True, help="The URL of an empty database.")(
        command
    )
    command = click.option("--scripts", default=scripts, help="Where `inkling` is installed.")(
        command
    )
    return click.option("--port", default=8765)(command)


@click.command()
@server_options
def main(database, scripts, port):
    photo, paper = large_photos()
    uses = {
        "At rest": ("guess", {"strokes": shapes.SHAPES["sun"]}),
        "Lookalikes": ("lookalikes", {"strokes": shapes.SHAPES["sun"]}),
        "Teaching": ("taught", {"format": 1, "words": {"kite": shapes.kites(10)}}),
        "A palm": ("palms", {"identity": 1, "look": [1] * 8}),
        "A palette": ("palette", photo),
        "White balance": ("balance", photo),
        "Its preview": ("balance/examine", photo),
        "Makeup": ("makeup/layers?look=plum", photo),
        "Tracing": ("trace", paper),
        "Lookalikes of a photo": ("lookalikes", paper),
    }
    with (
        tempfile.TemporaryDirectory() as cache,
        procfile(database, scripts, port, NUMBA_CACHE_DIR=cache) as server,
    ):
        common.header(
            "One after another, with photos of 12 megapixels", "Own memory", "With libraries"
        )
        for name, (path, body) in uses.items():
            body = body if isinstance(body, bytes) else json.dumps(body)
            url = f"http://127.0.0.1:{port}/api/{path}"
            answer = ThreadPoolExecutor().submit(requests.post, url, body)
            peak = peak_until(answer, server)
            answer.result().raise_for_status()
            common.row(name, *(f"{each:.0f} MB" for each in peak))


def large_photos():
    """A face, and a drawing on paper."""
    paper = photographs.photo(photographs.ink_of(shapes.SHAPES["house"]), np.random.default_rng(0))
    with tempfile.TemporaryDirectory() as folder:
        return [common.large_photo(x, Path(folder)).read_bytes() for x in (faces.face(), paper)]


def peak_until(future, server):
    peak = common.megabytes(server)
    while not future.done():
        peak = np.maximum(peak, common.megabytes(server))
        time.sleep(0.01)
    return peak


@contextmanager
def procfile(database, scripts, port, **more):
    line = PROCFILE.read_text().removeprefix("web:").replace(" gunicorn ", " exec gunicorn ")
    with tempfile.TemporaryDirectory() as folder:
        settings = environment(
            PORT=port, DATABASE_URL=database, SECRET_KEY="x", INKLING_DATA=folder, **more
        )
        del settings["OMP_NUM_THREADS"]  # A host would not set it.
        settings["PATH"] = f"{scripts}{os.pathsep}{settings['PATH']}"
        with subprocess.Popen(["bash", "-c", line], env=settings) as server:
            try:
                _wait_until_ready(port)
                yield server
            finally:
                server.terminate()


def _wait_until_ready(port):
    """gunicorn listens at once, and answers when its worker has started."""
    session = requests.Session()
    retry = requests.adapters.Retry(total=10, backoff_factor=0.2)
    session.mount("http://", requests.adapters.HTTPAdapter(max_retries=retry))
    session.get(f"http://127.0.0.1:{port}/readyz").raise_for_status()


if __name__ == "__main__":
    main()
