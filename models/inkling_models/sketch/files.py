"""Find and read drawings: Quick Draw's files, sketch-rnn's, pictures and SVGs."""

import gzip
import io
import json
import os
import re
import unicodedata
import zlib
from collections.abc import Callable, Container, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from inkling_models.errors import InputError
from inkling_models.sketch.formats import Record, binary, stroke3, text
from inkling_models.sketch.ink import Ink, Listed, Strokes, from_strokes, to_strokes

Reader: TypeAlias = Callable[[io.BufferedReader, str], Iterator[Record]]

STROKE_READERS: dict[str, Reader] = {
    ".bin": binary.records,
    ".ndjson": text.lines,
    ".jsonl": text.lines,
    ".json": text.document,
    ".npz": stroke3.records,
}
MAX_UNZIPPED = 16 << 20  # Of an upload. Only its first drawing is wanted.
MAX_BLANKS = 1000  # Blank drawings in a row. A file of zeros reads as an endless run of them.
# Downloads from Google's bucket carry the folders in their names: full_binary_cat.bin.
DOWNLOAD_NAME = re.compile(r"^(full_(binary|simplified|raw)|sketchrnn)_|\.full$")
COUNTER = re.compile(r"([\d\s_.()-]|\bcopy\b)+$", re.IGNORECASE)
# What cameras, scanners and paint programs call a file.
NO_NAME = re.compile(
    r"(img(_e)?|image|dsc.?|pxl|photo|pic(ture)?|scan|screen ?shot|untitled|drawing|sketch"
    r"|whatsapp image|微信图片|屏幕截图|截屏|图片|未命名)?([\s_(-]*(\d.*|copy.*))?",
    re.IGNORECASE,
)


class Drawing(NamedTuple):
    """A drawing with its label: the record's own `word`, or else its file's or folder's name."""

    word: str
    ink: Ink

    @property
    def strokes(self) -> Listed:
        return to_strokes(self.ink)


class Source(NamedTuple):
    """A file, and the label of those of its drawings that have none of their own."""

    path: Path
    word: str


# Text is never taken for a path, or a server that passed on a request's strokes would open files.
AnyDrawing: TypeAlias = Strokes | Drawing | NDArray[np.uint8] | os.PathLike[str]


def to_ink(drawing: AnyDrawing) -> Ink:
    """Take strokes, a picture from `images.read`, or the first drawing of the file at a `Path`."""
    if isinstance(drawing, Drawing):
        return drawing.ink
    if isinstance(drawing, os.PathLike):
        return next(read(drawing)).ink
    if isinstance(drawing, np.ndarray) and drawing.ndim == 3 and drawing.shape[1] > 3:
        from inkling_models.sketch import tracing  # Its libraries take half a second to import.

        return tracing.trace(drawing)
    return from_strokes(cast(Strokes, drawing))


def read(path: str | os.PathLike[str]) -> Iterator[Drawing]:
    """Yield the drawings of a file, gzipped or not, or of a folder."""
    return (drawing for source in find([Path(path)]) for drawing in drawings(source))


def drawings(source: Source) -> Iterator[Drawing]:
    return (Drawing(each.word, each.ink) for each in records(source))


def find(paths: Iterable[Path], known: Container[str] = ()) -> Iterator[Source]:
    """Yield each file, and the drawing files in each folder and in the folders just inside it.

    A file whose name is not a `known` word takes its folder's, if that is one.
    """
    for source in chain.from_iterable(map(_sources, paths)):
        folder = source.path.absolute().parent.name
        by_folder = folder in known and source.word not in known
        yield source._replace(word=folder) if by_folder else source


def _sources(path: Path) -> list[Source]:
    if not path.is_dir():
        return [Source(path, _label(path))]
    found = [Source(file, _label(file)) for file in _inside(path) if _holds_drawings(file)]
    for folder in filter(Path.is_dir, _inside(path)):
        files = filter(_holds_drawings, _inside(folder))
        found += [Source(file, _label(file, folder.name)) for file in files]
    if not found:
        raise InputError(f"{path}: there are no drawings in this folder")
    return found


def kind(path: Path) -> str:
    """Return the suffix that gives the format, looking through .gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def has_strokes(path: Path) -> bool:
    return kind(path) in STROKE_READERS


def records(source: Source) -> Iterator[Record]:
    path, word = source
    try:
        if not (reader := _reader(kind(path))):
            kinds = ", ".join(STROKE_READERS)
            raise InputError(f"expected a picture, an SVG, or a {kinds} file, gzipped or not")
        with path.open("rb") as file:
            yield from _checked(reader, _unzipped(file), word)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error


def decode(content: bytes) -> Ink:
    """Return the first drawing of a file that came without a name. It may not be .bin."""
    if content.startswith(b"\x1f\x8b"):  # Gzipped, as an .svgz is.
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_UNZIPPED + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"the file is cut short or damaged ({error})") from error
    reader = cast(Reader, _reader(_suffix_of(content)))
    return next(_checked(reader, io.BufferedReader(io.BytesIO(content)), "")).ink


def _suffix_of(content: bytes) -> str:
    if content.startswith(b"PK") and b".npy" in content[:300]:
        return ".npz"
    decoded = io.TextIOWrapper(io.BytesIO(content), json.detect_encoding(content), "replace")
    first = decoded.read(200).lstrip()[:1]
    if first not in ("[", "{"):
        return ".svg" if first == "<" else ".png"
    # A line of .ndjson closes all that it opens, and the first line of a document does not.
    decoded.seek(0)
    line = decoded.readline()
    closed = line.count("[") + line.count("{") == line.count("]") + line.count("}")
    return ".ndjson" if closed and decoded.read(200).strip() else ".json"


def _unzipped(file: io.BufferedReader) -> io.BufferedReader:
    zipped = file.name.lower().endswith((".gz", ".svgz"))
    return io.BufferedReader(gzip.open(file)) if zipped else file


def _checked(reader: Reader, file: io.BufferedReader, word: str) -> Iterator[Record]:
    count = blanks = 0
    try:
        for record in reader(file, word):
            count, blanks = count + 1, 0 if len(record.ink) else blanks + 1
            if blanks > MAX_BLANKS:
                raise InputError(f"over {MAX_BLANKS:,} blanks in a row: these are not drawings")
            yield record
    except UnicodeError as error:
        raise InputError(f"it is not UTF-8 or UTF-16 text ({error})") from error
    except (EOFError, zlib.error) as error:
        raise InputError(str(error)) from error
    if not count:
        raise InputError("it holds no drawings")


def _reader(suffix: str) -> Reader | None:
    if suffix in STROKE_READERS:
        return STROKE_READERS[suffix]
    from inkling_models import images

    if suffix not in {".svg", ".svgz", *images.SUFFIXES}:
        return None
    from inkling_models.sketch.formats import pictures  # Half a second, which strokes are spared.

    return pictures.picture if suffix in images.SUFFIXES else pictures.svg


def _holds_drawings(path: Path) -> bool:
    return _reader(kind(path)) is not None and path.is_file()


def _inside(folder: Path) -> list[Path]:
    """Hidden files and the folder that a Mac adds to a zip file are left out."""
    return sorted(x for x in folder.iterdir() if not x.name.startswith((".", "__MACOSX")))


def _label(path: Path, folder: str | None = None) -> str:
    """`folder` is the name of the word's own folder, if the file was found in one."""
    name = Path(path.stem).stem if path.suffix.lower() == ".gz" else path.stem
    if has_strokes(path):
        name = folder if folder and NO_NAME.fullmatch(name) else DOWNLOAD_NAME.sub("", name)
    elif folder or NO_NAME.fullmatch(name):
        name = folder or path.absolute().parent.name
    else:
        name = COUNTER.sub("", name) or name
    return unicodedata.normalize("NFC", name)  # A Mac stores accents apart from their letters.
