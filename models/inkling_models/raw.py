"""Camera raw files, through LibRaw. `images` is the way in: this is its decoder for them."""

from collections.abc import Callable
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags
from rawpy import ColorSpace, LibRawFileUnsupportedError, LibRawIOError, RawPy

# Most raw formats are TIFF inside. The others are Olympus, Panasonic, Fujifilm, Minolta and Canon.
STARTS = (
    b"II*\0",
    b"MM\0*",
    b"IIRO",
    b"IIRS",
    b"MMOR",
    b"IIU\0",
    b"FUJIFILM",
    b"\0MRM",
    b"II\x1a\0",
)
SUFFIXES = frozenset(
    {".dng", ".cr2", ".cr3", ".crw", ".nef", ".nrw", ".arw", ".raf", ".orf", ".rw2", ".pef"}
    | {".srw", ".mrw"}
)
SATURATED = 0.97
SRGB_CURVE = (2.4, 12.92)
LINEAR_SIDE = 400  # Pixels that are plenty for finding the light.


# Takes linear camera RGB, and returns the light, or nothing if it cannot tell.
LightFinder = Callable[[NDArray[np.float64]], NDArray[np.float64] | None]


class Raw:
    def __init__(self, opened: RawPy) -> None:
        self._opened = opened
        self.pixels = opened.sizes.width * opened.sizes.height

    @property
    def dates(self) -> dict[int, str]:
        taken = self._opened.other.timestamp
        known = taken.timestamp() > 0
        return {ExifTags.Base.DateTimeOriginal: f"{taken:%Y:%m:%d %H:%M:%S}"} if known else {}

    def develop(self, find_light: LightFinder | None) -> NDArray[np.uint8]:
        """Return upright sRGB, balanced for the light that is found, or else as the camera was."""
        light = find_light(self._linear()) if find_light and self._opened.num_colors == 3 else None
        gains = None if light is None else (light[1] / light)[[0, 1, 2, 1]].tolist()
        developed = self._opened.postprocess(
            use_camera_wb=not gains, user_wb=gains, gamma=SRGB_CURVE
        )
        return np.broadcast_to(developed, (*developed.shape[:2], 3))

    def _linear(self) -> NDArray[np.float64]:
        """Return a small picture as the sensor saw it, with saturated pixels at zero."""
        half = self._opened.postprocess(
            half_size=True,
            output_color=ColorSpace.raw,
            user_wb=[1, 1, 1, 1],
            gamma=(1, 1),
            no_auto_bright=True,
            output_bps=16,
        )
        stride = max(max(half.shape) // LINEAR_SIDE, 1)
        small = half[::stride, ::stride] / 65535
        return np.asarray(small * (small.max(axis=2, keepdims=True) < SATURATED))


def open_raw(file: BinaryIO) -> Raw | None:
    """Return nothing for other files. Pillow would open many raws, but show their thumbnail."""
    start = file.read(12)
    file.seek(0)
    if not (start.startswith(STARTS) or start.endswith(b"ftypcrx ")):
        return None
    opened = RawPy()
    try:
        opened.open_buffer(file)
    except (LibRawFileUnsupportedError, LibRawIOError):
        return None
    finally:
        file.seek(0)
    return Raw(opened)
