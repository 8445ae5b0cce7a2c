"""Lets pip build the front end, so that installing needs no Node."""

import runpy
import shutil
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class FrontEnd(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        npm = runpy.run_path(str(Path(self.root, "web/npm.py")))["npm"]
        shutil.rmtree(Path(self.root, "server/inkling/static"), ignore_errors=True)
        npm("ci", "--ignore-scripts", "--no-audit", "--no-fund", "--omit=dev")
        npm("run", "build")
