"""Read drawings from Quick Draw's files: .bin, .ndjson (raw or simplified) and .json."""

import gzip
import json
import os
import zlib
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from inkling_models.compiled import compiled
from inkling_models.errors import InputError
from inkling_models.sketch.ink import LIFT, MAX_POINTS, Ink, from_strokes, to_strokes

SUFFIXES = (".bin", ".ndjson", ".jsonl", ".json")
MAX_JSON_BYTES = 64 << 20  # For a .json file, or one line of .ndjson.
BLOCK = 1 << 20  # Holds any one drawing of a .bin file.
HEADER = 17  # Key id, country, recognised, timestamp, then two bytes of stroke count.
# Downloads from Google's bucket carry the folders in their names: full_binary_cat.bin.
DOWNLOAD_PREFIXES = ("full_binary_", "full_simplified_", "full_raw_")


class Drawing(NamedTuple):
    """A drawing with its label: the record's own `word`, or else the file's name."""

    word: str
    ink: Ink

    @property
    def strokes(self) -> list[list[list[float]]]:
        return to_strokes(self.ink)


def kind(path: Path) -> str:
    """Return the suffix that gives the format, looking through .gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read(path: str | os.PathLike[str]) -> Iterator[Drawing]:
    """Yield a file's drawings, gzipped or not. Only .json is read into memory whole."""
    path = Path(path)
    if kind(path) not in SUFFIXES:
        raise InputError(f"{path}: expected a {', '.join(SUFFIXES)} file, gzipped or not")
    zipped = path.suffix.lower() == ".gz"
    word = Path(path.stem).stem if zipped else path.stem
    for prefix in DOWNLOAD_PREFIXES:
        word = word.removeprefix(prefix)
    reader = {".bin": _binary, ".json": _document}.get(kind(path), _lines)
    try:
        with gzip.open(path) if zipped else path.open("rb") as file:
            drawings = reader(file, word)
            if (first := next(drawings, None)) is None:
                raise InputError("it holds no drawings")
            yield first
            yield from drawings
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error
    except (InputError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: {error}") from error


def _document(file: BufferedIOBase, word: str) -> Iterator[Drawing]:
    content = _parse(file.read(MAX_JSON_BYTES + 1))
    if not _holds_many(content):
        yield _drawing(content, word)
        return
    for number, record in enumerate(content, 1):
        try:
            yield _drawing(record, word)
        except InputError as error:
            raise InputError(f"drawing {number}: {error}") from error


def _holds_many(content: Any) -> bool:
    """Tell a list of drawings from one drawing, which is only three lists deep."""
    depth = 0
    while isinstance(content, list):
        content, depth = next(filter(None, content), None), depth + 1
    return depth > 3 or (depth == 1 and isinstance(content, dict))


def _lines(file: BufferedIOBase, word: str) -> Iterator[Drawing]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_JSON_BYTES + 1), b""), 1):
        try:
            if line.strip():
                yield _drawing(_parse(line), word)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from error


def _parse(text: bytes) -> Any:
    if len(text) > MAX_JSON_BYTES:
        raise InputError(f"more than {MAX_JSON_BYTES >> 20} MB: use .ndjson, one drawing a line")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid UTF-8 JSON ({error})") from error


def _drawing(record: Any, word: str) -> Drawing:
    if isinstance(record, dict):
        word = str(record.get("word") or word)
        record = record.get("drawing", record.get("strokes"))
    if not isinstance(record, list):
        raise InputError('expected [[xs, ys], ...], or an object with that as its "drawing"')
    return Drawing(word, from_strokes(record))


def _binary(file: BufferedIOBase, word: str) -> Iterator[Drawing]:
    rest, count = b"", 0
    while len(rest) < BLOCK and (block := file.read(BLOCK)):
        buffer = np.frombuffer(rest + block, np.uint8)
        start = 0
        while True:
            stop, points = _measure(buffer, start)
            if stop > len(buffer) or points > MAX_POINTS:
                break
            yield Drawing(word, _unpack(buffer, start, points))
            start, count = stop, count + 1
        rest = buffer[start:].tobytes()
    if rest:
        raise InputError(f"drawing {count + 1} is cut short, or this is not a Quick Draw .bin file")


@compiled
def _count_at(buffer: NDArray[np.uint8], position: int) -> int:
    if position + 2 > len(buffer):
        return 0
    return int(buffer[position] + 256 * np.int64(buffer[position + 1]))


@compiled
def _measure(buffer: NDArray[np.uint8], start: int) -> tuple[int, int]:
    """Return where the drawing stops, which may be past the buffer, and its number of points."""
    stop, points = start + HEADER, 0
    for _ in range(_count_at(buffer, stop - 2)):
        count = _count_at(buffer, stop)
        stop, points = stop + 2 + 2 * count, points + count
    return stop, points


@compiled
def _unpack(buffer: NDArray[np.uint8], start: int, points: int) -> Ink:
    ink = np.empty((points, 3))
    position, row = start + HEADER, 0
    while row < points:
        count = _count_at(buffer, position)
        position += 2
        for i in range(count):
            ink[row, 0], ink[row, 1] = buffer[position + i], buffer[position + count + i]
            ink[row, LIFT] = i == count - 1
            row += 1
        position += 2 * count
    return ink
