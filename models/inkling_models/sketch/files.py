"""Read drawings from Quick Draw's files: .bin, .ndjson (raw or simplified) and .json."""

import gzip
import json
import os
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from io import BufferedIOBase
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from inkling_models.compiled import compiled
from inkling_models.errors import InputError
from inkling_models.sketch.ink import LIFT, MAX_POINTS, Ink, Listed, from_strokes, to_strokes

SUFFIXES = (".bin", ".ndjson", ".jsonl", ".json")
MAX_JSON_BYTES = 64 << 20  # For a .json file, or one line of .ndjson.
BLOCK = 1 << 20  # Holds any one drawing of a .bin file.
HEADER = 17  # Key id, country, recognised, timestamp, then two bytes of stroke count.
LONGEST_ROUND = 3600  # Seconds. Longer means a clock that jumped.
# Downloads from Google's bucket carry the folders in their names: full_binary_cat.bin.
DOWNLOAD_PREFIXES = ("full_binary_", "full_simplified_", "full_raw_")


class Drawing(NamedTuple):
    """A drawing with its label: the record's own `word`, or else the file's name."""

    word: str
    ink: Ink

    @property
    def strokes(self) -> Listed:
        return to_strokes(self.ink)


class Record(NamedTuple):
    """A drawing with what its file says of who drew it, and of how long that took."""

    word: str
    ink: Ink
    country: str | None
    seconds: float | None


def kind(path: Path) -> str:
    """Return the suffix that gives the format, looking through .gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def find_files(paths: Iterable[Path]) -> Iterator[Path]:
    """Yield each file, and the drawing files in each folder."""
    for path in paths:
        if path.is_dir():
            inside = (file for file in path.iterdir() if not file.name.startswith("."))
            yield from sorted(file for file in inside if kind(file) in SUFFIXES)
        else:
            yield path


def read(path: str | os.PathLike[str]) -> Iterator[Drawing]:
    """Yield a file's drawings, gzipped or not. Only .json is read into memory whole."""
    return (Drawing(each.word, each.ink) for each in records(path))


def records(path: str | os.PathLike[str]) -> Iterator[Record]:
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


def _document(file: BufferedIOBase, word: str) -> Iterator[Record]:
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


def _lines(file: BufferedIOBase, word: str) -> Iterator[Record]:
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


def _drawing(record: Any, word: str) -> Record:
    country = None
    if isinstance(record, dict):
        country = _country(str(record.get("countrycode")))
        word = str(record.get("word") or word)
        record = record.get("drawing", record.get("strokes"))
    if not isinstance(record, list):
        raise InputError('expected [[xs, ys], ...], or an object with that as its "drawing"')
    return Record(word, from_strokes(record), country, _seconds(record))


def _country(code: str) -> str | None:
    code = unicodedata.normalize("NFKC", code).strip(" .").upper()
    return code if len(code) == 2 and code.isascii() and code.isalpha() and code != "ZZ" else None


def _seconds(strokes: list[Any]) -> float | None:
    """Only the raw format has times. They play no part in a guess, so bad ones are no error."""
    try:
        seconds = float(strokes[-1][2][-1] - strokes[0][2][0]) / 1000
    except (LookupError, TypeError, OverflowError):
        return None
    return seconds if 0 <= seconds <= LONGEST_ROUND else None


def _binary(file: BufferedIOBase, word: str) -> Iterator[Record]:
    rest, count = b"", 0
    while len(rest) < BLOCK and (block := file.read(BLOCK)):
        buffer = np.frombuffer(rest + block, np.uint8)
        start = 0
        while True:
            stop, points = _measure(buffer, start)
            if stop > len(buffer) or points > MAX_POINTS:
                break
            country = _country(buffer[start + 8 : start + 10].tobytes().decode("latin-1"))
            yield Record(word, _unpack(buffer, start, points), country, None)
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
