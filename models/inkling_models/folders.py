"""Where an installation keeps what it stores and downloads."""

import os
from pathlib import Path

import platformdirs


def data_location() -> Path:
    """Return the data folder, which need not exist yet."""
    folder = Path(os.environ.get("INKLING_DATA") or platformdirs.user_data_dir("inkling"))
    return folder.expanduser().resolve()


def data_folder() -> Path:
    """Return the data folder, made so that only its owner can read it."""
    data_location().mkdir(mode=0o700, parents=True, exist_ok=True)
    return data_location()
