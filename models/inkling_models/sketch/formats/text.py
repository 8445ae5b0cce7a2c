"""Drawings as JSON, in UTF-8 or UTF-16: one document, or one drawing a line."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from inkling_models.errors import InputError
from inkling_models.sketch.formats import Record, country
from inkling_models.sketch.ink import MAX_POINTS, from_strokes, too_many_points

MAX_LENGTH = 64 << 20  # Characters in a .json file, or in one line of .ndjson.
MAX_BLANK = 1 << 18  # Characters of blank lines in a row.
MAX_COMMAS = 3 * MAX_POINTS + 1000  # An x, a y and a time for each point, and a few other fields.
LONGEST_ROUND = 3600  # Seconds. Longer means a clock that jumped.


def document(file: io.BufferedReader, word: str) -> Iterator[Record]:
    text = _checked(_decoded(file).read(MAX_LENGTH + 1))
    if not _holds_many(text):
        yield _drawing(text, word)
        return
    try:
        parts = msgspec.json.decode(text, type=list[msgspec.Raw])
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"not valid JSON ({error})") from error
    for number, part in enumerate(parts, 1):
        try:
            yield _drawing(str(part, "utf-8"), word)
        except InputError as error:
            raise InputError(f"drawing {number}: {error}") from error


def lines(file: io.BufferedReader, word: str) -> Iterator[Record]:
    text, blank = _decoded(file), 0
    for number, line in enumerate(iter(lambda: text.readline(MAX_LENGTH + 1), ""), 1):
        blank = blank + len(line) if line.isspace() else 0
        try:
            if blank > MAX_BLANK:
                raise InputError("too many blank lines in a row for a file of drawings")
            if not blank:
                yield _drawing(_checked(line), word)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from error


def _decoded(file: io.BufferedReader) -> io.TextIOWrapper:
    return io.TextIOWrapper(file, json.detect_encoding(file.peek(4)[:4]))


def _checked(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise InputError(f"more than {MAX_LENGTH >> 20} MB: use .ndjson, one drawing a line")
    return text


def _holds_many(text: str) -> bool:
    """Tell a list of drawings from one drawing, whose numbers are only three lists deep."""
    if not (first := re.search(r"[^][,\s]", text)):
        return False
    depth = text.count("[", 0, first.start()) - text.count("]", 0, first.start())
    return depth > 3 or (depth == 1 and first[0] == "{")


def _drawing(text: str, word: str) -> Record:
    # Counted before parsing, which takes thirty times the text's memory.
    if text.count(",") > MAX_COMMAS:
        raise too_many_points()
    try:
        record = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON ({error})") from error
    code = None
    if isinstance(record, dict):
        code = country(str(record.get("countrycode")))
        word = str(record.get("word") or word)
        record = record.get("drawing", record.get("strokes"))
    if not isinstance(record, list):
        raise InputError('expected [[xs, ys], ...], or an object with that as its "drawing"')
    return Record(word, from_strokes(record), code, _seconds(record))


def _seconds(strokes: list[Any]) -> float | None:
    """Only the raw format has times. They play no part in a guess, so bad ones are no error."""
    try:
        seconds = float(strokes[-1][2][-1] - strokes[0][2][0]) / 1000
    except (LookupError, TypeError, OverflowError):
        return None
    return seconds if 0 <= seconds <= LONGEST_ROUND else None
