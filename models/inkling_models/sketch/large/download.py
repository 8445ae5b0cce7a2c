"""Fetch SigLIP's published files, and turn them into the graphs that are run."""

import functools
import hashlib
import http.client
import os
import shutil
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

import filelock
import safetensors
import sentencepiece

from inkling_models.errors import InputError
from inkling_models.folders import data_folder, data_location
from inkling_models.sketch import large
from inkling_models.sketch.gallery.shelves import Shelf, replace
from inkling_models.sketch.large import inputs, towers


class Published(NamedTuple):
    name: str
    size: int
    sha256: str


class Progress(NamedTuple):
    stage: Literal["fetching", "preparing"]
    fetched: int  # Bytes, of `SIZE`.


REPOSITORY = "google/siglip-base-patch16-224"
REVISION = "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed"
TOKENISER = Published(
    large.TOKENISER, 798_330, "1e5036bed065526c3c212dfbe288752391797c4bb1a284aa18c9a0b23fcaf8ec"
)
WEIGHTS = Published(
    "model.safetensors",
    812_672_320,
    "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8",
)
SIZE = TOKENISER.size + WEIGHTS.size
CHUNK = 1 << 20
PATIENCE = 120  # Seconds without a byte.
SAMPLES = 9


def install(source: Path | None = None) -> Iterator[Progress]:
    """Install it from the hub, or from a folder of the published files, which is left as it is.

    A download that was stopped goes on from where it was.
    """
    folder = large.folder()
    if folder.is_relative_to(data_location()):
        data_folder()
    folder.mkdir(parents=True, exist_ok=True)
    fetched = folder / "partial-download"
    try:
        with filelock.FileLock(folder / "lock", timeout=0):
            if source is None:
                fetched.mkdir(exist_ok=True)
                for before, file in ((0, TOKENISER), (TOKENISER.size, WEIGHTS)):
                    for held in fetch(file, fetched):
                        yield Progress("fetching", before + held)
            else:
                _check_folder(source)
            yield Progress("preparing", SIZE)
            _prepare(source or fetched, folder)
            shutil.rmtree(fetched, ignore_errors=True)
    except filelock.Timeout:
        raise InputError("the large model is being downloaded already", "downloading") from None


def fetch(file: Published, folder: Path) -> Iterator[int]:
    """Add what is missing of a file, and yield how many bytes are held."""
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    url, path = f"{hub}/{REPOSITORY}/resolve/{REVISION}/{file.name}", folder / file.name
    with path.open("ab") as kept:
        yield kept.tell()
        if kept.tell() < file.size:
            for chunk in _rest(url, kept.tell()):
                kept.write(chunk)
                yield kept.tell()
        if kept.tell() < file.size:
            raise _stopped("the connection closed")
    if not _is_whole(file, folder):
        path.unlink()
        raise InputError("the download arrived damaged; try it again", "downloadDamaged")


def _rest(url: str, start: int) -> Iterator[bytes]:
    request = urllib.request.Request(url, headers={"Range": f"bytes={start}-"})  # noqa: S310
    try:
        with urllib.request.urlopen(request, timeout=PATIENCE) as response:  # noqa: S310 - the hub.
            if response.status != http.HTTPStatus.PARTIAL_CONTENT:  # A mirror may ignore the range.
                for skipped in range(0, start, CHUNK):
                    response.read(min(CHUNK, start - skipped))
            yield from iter(functools.partial(response.read, CHUNK), b"")
    except (OSError, http.client.HTTPException) as error:
        raise _stopped(str(error)) from error


def _stopped(cause: str) -> InputError:
    return InputError(
        "the download stopped ({cause}); start it again, and it goes on from there",
        "downloadStopped",
        cause=cause,
    )


def _check_folder(source: Path) -> None:
    for file in (TOKENISER, WEIGHTS):
        if not (source / file.name).is_file():
            raise InputError(f"{source} has no {file.name}: copy it from {REPOSITORY}")
        if not _is_whole(file, source):
            raise InputError(
                f"{source / file.name} is cut short, or is not that of {REPOSITORY} at {REVISION}"
            )


def _is_whole(file: Published, folder: Path) -> bool:
    with (folder / file.name).open("rb") as held:
        return hashlib.file_digest(held, "sha256").hexdigest() == file.sha256


def _prepare(source: Path, folder: Path) -> None:
    shelf, pieces = Shelf.shipped(), (source / TOKENISER.name).read_bytes()
    tokeniser = sentencepiece.SentencePieceProcessor(model_proto=pieces)
    numbers = range(0, len(shelf), len(shelf) // SAMPLES)
    pictures = [inputs.picture(shelf.ink(number)) for number in numbers]
    phrases = [inputs.text(f"a doodle of a {shelf.word(number)}", tokeniser) for number in numbers]

    def write(name: str, content: bytes) -> None:
        replace(folder / name, lambda file: file.write(content))

    with safetensors.safe_open(source / WEIGHTS.name, "np") as weights:
        write(large.TEXT, towers.build(towers.text, weights.get_tensor, phrases))
        write(large.PICTURE, towers.build(towers.picture, weights.get_tensor, pictures))
    write(large.TOKENISER, pieces)
