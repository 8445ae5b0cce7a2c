"""The most memory that the Procfile's server holds, on PostgreSQL, as each feature is used."""

import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click
import numpy as np
import requests

from benchmarks import common
from tests import faces, shapes
from tests.running import environment

PROCFILE = Path(__file__).parents[1] / "Procfile"


@click.command()
@click.option("--database", required=True, help="The URL of an empty database.")
@click.option(
    "--scripts", default=Path(sys.executable).parent, help="Where `inkling` is installed."
)
@click.option("--port", default=8765)
def main(database, scripts, port):
    with tempfile.TemporaryDirectory() as folder:
        photo = common.large_photo(faces.face(), Path(folder)).read_bytes()
        uses = {
            "At rest": ("guess", {"strokes": shapes.SHAPES["sun"]}),
            "Lookalikes": ("lookalikes", {"strokes": shapes.SHAPES["sun"]}),
            "Teaching": ("taught", {"format": 1, "words": {"kite": shapes.kites(10)}}),
            "A palm": ("palms", {"identity": 1, "look": [1] * 8}),
            "A palette": ("palette", photo),
            "White balance": ("balance", photo),
            "Makeup": ("makeup/layers?look=plum", photo),
        }
        settings = environment(
            PORT=port, DATABASE_URL=database, SECRET_KEY="x", INKLING_DATA=folder
        )
        settings["PATH"] = f"{scripts}{os.pathsep}{settings['PATH']}"
        line = PROCFILE.read_text().removeprefix("web:").replace(" gunicorn ", " exec gunicorn ")
        with subprocess.Popen(["bash", "-c", line], env=settings) as server:
            _wait_until_ready(port)
            common.header(
                "One after another, with photos of 12 megapixels", "Own memory", "With libraries"
            )
            for name, (path, body) in uses.items():
                body = body if isinstance(body, bytes) else json.dumps(body)
                answer = ThreadPoolExecutor().submit(
                    requests.post, f"http://127.0.0.1:{port}/api/{path}", body
                )
                peak = common.megabytes(server)
                while not answer.done():
                    peak = np.maximum(peak, common.megabytes(server))
                    time.sleep(0.003)
                answer.result().raise_for_status()
                common.row(name, *(f"{each:.0f} MB" for each in peak))
            server.terminate()


def _wait_until_ready(port):
    """gunicorn listens at once, and answers when its worker has started."""
    session = requests.Session()
    retry = requests.adapters.Retry(total=10, backoff_factor=0.2)
    session.mount("http://", requests.adapters.HTTPAdapter(max_retries=retry))
    session.get(f"http://127.0.0.1:{port}/readyz").raise_for_status()


if __name__ == "__main__":
    main()
