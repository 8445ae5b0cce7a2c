"""sketch-rnn's .npz files, whose drawings are rows of (dx, dy, lift).

NumPy pickles a list of arrays of different lengths, and loading a pickle runs whatever it names.
So here every name is answered with a stand-in that only collects an array's bytes.
"""

import io
import pickle
import pickletools
import zipfile
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from inkling_models.errors import InputError
from inkling_models.sketch.formats import Record
from inkling_models.sketch.ink import LIFT, MAX_POINTS, Ink, from_strokes, too_many_points

MAX_BYTES = 256 << 20  # Of one array, unzipped. sketch-rnn's largest are under half of this.
MAX_EXPANSION = 100  # Drawings zip to about a third of their size.
SMALL = 4 << 20  # An array this small may expand by any amount.


def records(file: io.BufferedReader, word: str) -> Iterator[Record]:
    """Yield the drawings of every array: train, valid and test in sketch-rnn's own files."""
    try:
        with zipfile.ZipFile(file) as archive:
            for member in archive.infolist():
                if member.file_size > min(MAX_BYTES, SMALL + MAX_EXPANSION * member.compress_size):
                    raise InputError(f"{member.filename} unzips to too much for drawings")
                for steps in _arrays(archive.read(member)):
                    yield Record(word, _ink(steps))
    except InputError:
        raise
    except Exception as error:  # Those of zipfile, pickle and NumPy share no base.
        raise InputError(f"this .npz is damaged, or holds more than numbers ({error})") from error


def _not_strokes() -> InputError:
    rows = "rows of dx, dy and a pen lift of 0 or 1"
    return InputError(f"expected sketch-rnn's stroke-3 arrays: {rows}", "notStroke3")


def _arrays(content: bytes) -> Iterator[NDArray[Any]]:
    file = io.BytesIO(content)
    first_version = npy.read_magic(file) == (1, 0)
    read_header = npy.read_array_header_1_0 if first_version else npy.read_array_header_2_0
    shape, fortran, dtype = read_header(file)
    if dtype.hasobject:
        whole = _unpickled(file.read())
    else:
        whole = _Array()
        whole.__setstate__((1, shape, _Type(dtype.str[1:], dtype.str[0]), fortran, file.read()))
    if whole.type.code.startswith("O") and len(whole.shape) == 1:
        yield from (x.numbers() if isinstance(x, _Array) else _rows(x) for x in whole.content)
    else:
        numbers = whole.numbers()
        yield from numbers if numbers.ndim == 3 else [numbers]


def _rows(rows: Any) -> NDArray[np.float64]:
    if len(rows) > MAX_POINTS:
        raise too_many_points()
    return np.array([[float(dx), float(dy), float(lift)] for dx, dy, lift in rows]).reshape(-1, 3)


def _ink(steps: NDArray[Any]) -> Ink:
    if len(steps) > MAX_POINTS:
        raise too_many_points()
    if steps.ndim != 2 or steps.shape[1] != 3 or not np.isin(steps[:, LIFT], (0, 1)).all():
        raise _not_strokes()
    # Drawings that were padded to one length end in rows of zeros.
    steps = steps[: np.flatnonzero(steps.any(axis=1)).max(initial=-1) + 1]
    points = steps[:, :LIFT].cumsum(axis=0, dtype=np.float64)
    strokes = np.split(points, np.flatnonzero(steps[:, LIFT]) + 1)
    return from_strokes([stroke.T.tolist() for stroke in strokes])


class _Type:
    def __init__(self, code: str, order: object = "=", *_: object) -> None:
        self.code, self.order = code, order

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.order = state[1]


class _Array:
    def __init__(self, *_: object) -> None:
        pass

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        _, self.shape, self.type, self.fortran, self.content = state

    def numbers(self) -> NDArray[Any]:
        if self.type.code.startswith("O"):  # Drawings of one length, saved as objects.
            flat = np.fromiter(map(float, self.content), np.float64)
        elif self.type.code[0] in "iuf":
            # Python 2, which wrote sketch-rnn's own files, kept bytes as text.
            raw = self.content.encode("latin-1") if isinstance(self.content, str) else self.content
            flat = np.frombuffer(raw, f"{self.type.order}{self.type.code}")
        else:
            raise _not_strokes()
        return flat.reshape(self.shape, order="F" if self.fortran else "C")


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if module.partition(".")[0] == "numpy" and name in ("_reconstruct", "ndarray", "dtype"):
            return _Type if name == "dtype" else _Array
        if (module, name) == ("_codecs", "encode"):
            return lambda text, _: text
        raise InputError(f"this .npz holds a Python object ({name[:40]!r}), which is never loaded")


def _unpickled(content: bytes) -> _Array:
    # The unpickler allocates whatever size or index it is told, so they are checked first.
    for operation, argument, _ in pickletools.genops(content):
        if operation.name.endswith("PUT") and argument > len(content):  # type: ignore[operator]
            raise _not_strokes()
    whole = _Unpickler(io.BytesIO(content), encoding="latin-1").load()
    if not isinstance(whole, _Array):
        raise _not_strokes()
    return whole
