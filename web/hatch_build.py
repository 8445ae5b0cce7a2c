"""Lets pip build what is not committed, so that installing needs no Node."""

import json
import re
import runpy
import shutil
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FACE_MODELS = ("face_landmark.tflite", "face_detection_short_range.tflite")


class FrontEnd(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        npm = runpy.run_path(str(root / "web/npm.py"))["npm"]
        shutil.rmtree(root / "server/inkling/static", ignore_errors=True)
        npm("ci", "--ignore-scripts", "--no-audit", "--no-fund", "--omit=dev")
        npm("run", "build")
        unpack_face_models(root)


def unpack_face_models(root: Path) -> None:
    """They lie inside one file of Google's package, whose loader script says where."""
    package = root / "web/node_modules/@mediapipe/face_mesh"
    packed = (package / "face_mesh_solution_packed_assets.data").read_bytes()
    loader = (package / "face_mesh_solution_packed_assets_loader.js").read_text(encoding="utf-8")
    for entry in map(json.loads, re.findall(r'\{"filename".*?\}', loader)):
        if (name := Path(entry["filename"]).name) in FACE_MODELS:
            content = packed[entry["start"] : entry["end"]]
            (root / "models/inkling_models/makeup/weights" / name).write_bytes(content)
