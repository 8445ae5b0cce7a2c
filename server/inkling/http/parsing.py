"""Turning a body into a function's arguments. This runs in a worker, and so imports no Flask."""

import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, get_args, get_origin

import msgspec
from msgspec import Raw, Struct

from inkling_models.errors import InputError
from inkling_models.sketch import files
from inkling_models.sketch.ink import Ink, to_strokes, too_many_points

Result = TypeVar("Result")
Query = Mapping[str, list[str]]

MAX_VALUES = 1_500_000  # The largest drawing, all in dots and with their times, has 1,400,000.


class Record(Struct):
    """A line of Quick Draw's .ndjson has a `drawing`, where a request has `strokes`."""

    drawing: Raw = Raw()


def call_as_asked(function: Callable[..., Result], shape: type[Struct], body: bytes) -> Result:
    return function(**_fields(body, shape))


def call_on_drawing(
    function: Callable[..., Result], shape: type[Struct], query: Query, body: bytes
) -> Result:
    """The body is a request, or else a file of drawings in JSON."""
    if _is_request(body):
        known = {name: query[name] for name in shape.__struct_fields__ if name in query}
        return function(**_fields(body, shape) | _options(known, shape))
    return call_on_ink(function, shape, query, drawing_in(body))


def call_on_ink(
    function: Callable[..., Result], shape: type[Struct], query: Query, ink: Ink
) -> Result:
    defaults = msgspec.structs.asdict(shape(strokes=to_strokes(ink)))
    return function(**defaults | _options(query, shape))


def drawing_in(body: bytes) -> Ink:
    try:
        return files.decode(body)
    except InputError as error:
        if error.reason != "notAPicture":
            raise
        raise InputError(
            "this is not JSON, a picture, an SVG, or an .npz or .ndjson file", "unknownFormat"
        ) from error


def is_json(start: bytes) -> bool:
    return _first_character(start) in ("{", "[", "")


def check_size(body: bytes) -> None:
    """Count before parsing, which can take thirty times the text's memory."""
    if _values(body) > MAX_VALUES:
        raise InputError(
            "a request may hold at most {most:,} values", "tooManyValues", most=MAX_VALUES
        )


def _values(body: bytes) -> int:
    return body.count(b",") + body.count(b"[")


def _first_character(body: bytes) -> str:
    return body[:4096].decode(json.detect_encoding(body), "replace").lstrip()[:1]


def _is_request(body: bytes) -> bool:
    try:
        return _first_character(body) == "{" and not _decoded(body, Record).drawing
    except InputError:  # Several lines, or else the reader of files will say what is wrong.
        return False


def _fields(body: bytes, shape: type[Struct]) -> dict[str, Any]:
    if "strokes" in shape.__struct_fields__ and _values(body) > MAX_VALUES:
        raise too_many_points()
    check_size(body)
    return msgspec.structs.asdict(_decoded(body, shape))


def _decoded(body: bytes, shape: type[Result]) -> Result:
    encoding = json.detect_encoding(body)
    try:
        text = body if encoding == "utf-8" else body.decode(encoding)
        return msgspec.json.decode(text, type=shape)
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except UnicodeError as error:
        raise InputError(f"the request is not UTF-8 or UTF-16 text ({error})") from error
    except msgspec.DecodeError as error:
        raise InputError(str(error)) from error


def _options(query: Query, shape: type[Struct]) -> dict[str, Any]:
    """Return the fields that the query gives."""
    lists = {each.name for each in msgspec.structs.fields(shape) if _is_list(each.type)}
    try:
        given = {
            name: _items(texts) if name in lists else texts[0] for name, texts in query.items()
        }
        asked = msgspec.convert({"strokes": [], **given}, shape, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"in the query: {error}") from error
    return {name: getattr(asked, name) for name in given}


def _is_list(kind: object) -> bool:
    return any(get_origin(each) in (list, tuple) for each in (kind, *get_args(kind)))


def _items(texts: list[str]) -> Any:
    """A list is written with commas, by repeating its name, or as JSON."""
    if texts[0].startswith("["):
        return msgspec.json.decode(texts[0])
    return [item.strip() for text in texts for item in text.split(",")]
