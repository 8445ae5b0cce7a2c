"""Make sure that the tests have the programs that they run: browser, databases and proxy."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# Debian keeps PostgreSQL's own programs off the PATH.
FOLDERS = [os.environ["PATH"], "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
PACKAGES = {
    "chromium": "chromium",
    "pg_ctl": "postgresql",
    "redis-server": "redis-server",
    "nginx": "nginx-light",
    "openssl": "openssl",
}


def find(program):
    return shutil.which(program, path=os.pathsep.join(FOLDERS))


def system_chromium():
    return find("chromium") or find("google-chrome")


if __name__ == "__main__":
    missing = [package for program, package in PACKAGES.items() if not find(program)]
    if missing and find("apt-get") and os.geteuid() == 0:
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        subprocess.run(["apt-get", "install", "-qq", "-y", *missing], check=True, env=quiet)
    elif not system_chromium():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
