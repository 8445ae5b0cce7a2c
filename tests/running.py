"""The real command and the real server, each in a process of its own."""

import json
import os
import subprocess
import sys

INKLING = [sys.executable, "-m", "inkling"]
SETTINGS = ("INKLING_", "PORT", "SECRET_KEY", "DATABASE_URL", "REDIS_URL")


def environment(**settings):
    clean = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}
    # torch's threads wait for each other, which is ruinous beside a browser and a server.
    clean["OMP_NUM_THREADS"] = "1"
    return clean | {name: str(value) for name, value in settings.items()}


def inkling(*arguments, **settings):
    command = [*INKLING, *map(str, arguments)]
    return subprocess.run(
        command, env=environment(**settings), capture_output=True, text=True, timeout=600
    )


class Server:
    def __init__(self, folder, *arguments, **settings):
        self.arguments = arguments
        self.settings = {"INKLING_DATA": folder, "PORT": 0, **settings}
        self.start()

    def start(self):
        command = [*INKLING, "serve", "--json", *self.arguments]
        self.process = subprocess.Popen(
            command, env=environment(**self.settings), stdout=subprocess.PIPE
        )
        self.addresses = json.loads(self.process.stdout.readline())["addresses"]
        self.url = self.addresses[0]
        self.settings["PORT"] = self.url.rsplit(":", 1)[1]

    def stop(self):
        if self.process.returncode is not None:
            return
        self.process.terminate()
        self.process.communicate(timeout=40)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
