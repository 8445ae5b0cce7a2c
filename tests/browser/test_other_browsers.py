"""A round in WebKit and in Firefox, by WebDriver. Each is skipped without its driver."""

import os
import signal
import subprocess

import pytest
import requests

from backends import free_port, listening, program
from client import eventually
from shapes import SHAPES

BROWSERS = {
    # WebKit has no headless mode, so it is given a screen.
    "webkit": (["xvfb-run", "WebKitWebDriver"], {}),
    "firefox": (["geckodriver"], {"moz:firefoxOptions": {"args": ["-headless"]}}),
}


@pytest.fixture(params=BROWSERS)
def drive(request):
    (programs, capabilities), port = BROWSERS[request.param], free_port()
    first, *rest = map(program, programs)
    command = [first, *(["-a", *rest] if rest else []), f"--port={port}"]
    with subprocess.Popen(command, start_new_session=True) as driver:
        try:
            eventually(lambda: listening(port))
            url = f"http://127.0.0.1:{port}/session"
            opened = requests.post(url, json={"capabilities": {"alwaysMatch": capabilities}})
            url += f"/{opened.json()['value']['sessionId']}"
            yield lambda name, **payload: requests.post(f"{url}/{name}", json=payload).json()[
                "value"
            ]
            requests.delete(url)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def test_a_round(shapes_server, drive):
    def read(expression):
        return drive("execute/sync", script=f"return {expression}", args=[])

    drive("url", url=shapes_server.url)
    word = eventually(lambda: read("document.querySelector('#word').dataset.word"))
    box = read("document.querySelector('#board canvas').getBoundingClientRect().toJSON()")
    zoom, actions = box["width"] / 1024, []
    for stroke in SHAPES[word]:
        first, *rest = (
            {
                "type": "pointerMove",
                "x": round(box["x"] + x * zoom),
                "y": round(box["y"] + y * zoom),
            }
            for x, y in zip(*stroke, strict=True)
        )
        down, up = ({"type": each, "button": 0} for each in ("pointerDown", "pointerUp"))
        actions += [first, down, *rest[::3], rest[-1], up]
    drive("actions", actions=[{"type": "pointer", "id": "pen", "actions": actions}])
    eventually(lambda: "Oh, I know!" in read("document.querySelector('#speech').textContent"))
    assert read("document.documentElement.scrollHeight <= innerHeight")
