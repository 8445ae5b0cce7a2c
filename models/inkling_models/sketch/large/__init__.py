"""The large model, SigLIP, which can judge a drawing of any English word. It is a download.

This module only says where it is, so that asking costs nothing.
"""

import os
from pathlib import Path

from inkling_models.errors import InputError
from inkling_models.folders import data_location

PICTURE, TEXT, TOKENISER = "picture-1.onnx", "text-1.onnx", "spiece.model"
LONGEST_PHRASE = 60


class NotInstalledError(InputError):
    def __init__(self) -> None:
        super().__init__(
            "this needs the large model: get it with `inkling download large-model`", "noLargeModel"
        )


def folder() -> Path:
    given = os.environ.get("INKLING_LARGE_MODEL")
    return Path(given).expanduser() if given else data_location() / "large-model"


def installed() -> bool:
    return all((folder() / name).is_file() for name in (PICTURE, TEXT, TOKENISER))
