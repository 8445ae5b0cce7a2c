"""The one way that a picture comes in or goes out.

An `Image` is uint8 [height, width, 4]: upright, sRGB, with straight alpha.
"""

import functools
import io
import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Literal, TypeAlias

import numpy as np
import PIL.Image
import pillow_heif
from numpy.typing import ArrayLike, NDArray
from PIL import ExifTags, ImageCms, ImageOps

from inkling_models import raw
from inkling_models.errors import InputError

Image: TypeAlias = NDArray[np.uint8]
Source: TypeAlias = str | os.PathLike[str] | bytes
Format: TypeAlias = Literal["png", "jpeg"]

MAX_BYTES = 100 << 20
MAX_PIXELS = 120_000_000
# Listed, because some of Pillow's other readers run outside programs.
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF", "TIFF", "BMP")
SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jfif", ".png", ".webp", ".gif", ".avif", ".heic", ".heif"}
    | {".tif", ".tiff", ".bmp"}
    | raw.SUFFIXES
)
DATE_TAGS = (ExifTags.Base.DateTimeOriginal, ExifTags.Base.OffsetTimeOriginal)
THUMBNAIL = 1  # A kind of TIFF page.
JPEG_QUALITY = 95
JPEG_MAX_SIDE = 65_500
BAND = 1 << 18  # Pixels copied at a time, so that a large photo is never in memory three times.
# What to multiply a PNG's transparent colour by, to have it on the scale that Pillow gives pixels.
TRANSPARENCY_SCALES = {"L;2": 85, "L;4": 17, "RGB;16B": 1 / 256}

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


@dataclass(frozen=True, eq=False)
class Photo:
    """A picture, with what is needed to hand a changed copy back in kind."""

    image: Image
    lossy: bool  # It came from a camera or in a camera's format, so JPEG suits it.
    dates: Mapping[int, str]  # When it was taken: the only metadata that goes out again.

    def saved(self, image: Image) -> tuple[bytes, Format]:
        """Return a changed copy as a file: JPEG, unless that would lose alpha or sharp edges."""
        suits = self.lossy and max(image.shape) <= JPEG_MAX_SIDE and not has_alpha(image)
        kind: Format = "jpeg" if suits else "png"
        return encode(image, kind, self.dates), kind


def read(source: Source) -> Image:
    """Read a file, or its bytes. Of an animation or many pages, only the first is read."""
    return load(source).image


def load(source: Source, find_light: raw.LightFinder | None = None) -> Photo:
    """As `read`. A raw file is balanced by `find_light`, or else as the camera was set."""
    if isinstance(source, bytes | bytearray | memoryview):
        _check_bytes(len(source))
        return _decode(io.BytesIO(source), find_light)
    try:
        _check_bytes(Path(source).stat().st_size)
        with Path(source).open("rb") as file:
            return _decode(file, find_light)
    except OSError as error:
        raise InputError(f"{source}: {error.strerror}") from error
    except InputError as error:
        raise InputError(f"{source}: {error}") from error


def as_image(pixels: ArrayLike) -> Image:
    """Check an array from a caller. One without alpha is taken as opaque."""
    image = np.asarray(pixels)
    if image.dtype != np.uint8 or image.ndim != 3 or image.shape[2] not in (3, 4) or not image.size:
        raise InputError("an image is a uint8 array [height, width, 3 or 4], as images.read gives")
    if image.shape[2] == 3:
        return _pixels(PIL.Image.fromarray(image).convert("RGBA"))
    return np.ascontiguousarray(image)


def shrunk(image: Image, side: int) -> Image:
    """Return the image at no more than `side` pixels each way."""
    picture = PIL.Image.fromarray(image if has_alpha(image) else image[..., :3])
    picture.thumbnail((side, side))
    return _pixels(picture.convert("RGBA"))


def encode(image: Image, kind: Format = "png", dates: Mapping[int, str] | None = None) -> bytes:
    """Return a file's bytes. They hold no metadata but `dates`, and so no location."""
    image, file, exif = as_image(image), io.BytesIO(), PIL.Image.Exif()
    if dates:
        exif[ExifTags.IFD.Exif] = dict(dates)
    # As RGBX, the JPEG encoder reads the array where it lies.
    mode = "RGBX" if kind == "jpeg" else "RGBA"
    picture = PIL.Image.frombuffer(mode, image.shape[1::-1], image, "raw", mode, 0, 1)
    options = {"quality": JPEG_QUALITY} if kind == "jpeg" else {"compress_level": 2}
    picture.save(file, kind, exif=exif.tobytes() if dates else b"", **options)
    return file.getvalue()


def has_alpha(image: Image) -> bool:
    # Alpha is the top byte of a pixel, and whole pixels are far quicker to search than a slice.
    return bool(np.ascontiguousarray(image).view("<u4").min() < 255 << 24)


def _check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise InputError("a picture may be at most {most} MB", "pictureBytes", most=MAX_BYTES >> 20)


def _check_pixels(count: int) -> None:
    if count > MAX_PIXELS:
        raise _too_many_pixels()


def _too_many_pixels() -> InputError:
    return InputError(
        "a picture may have at most {most} megapixels", "picturePixels", most=MAX_PIXELS // 10**6
    )


def _decode(file: BinaryIO, find_light: raw.LightFinder | None) -> Photo:
    try:
        # Pillow warns of odd metadata, and of sizes that are within our own limit.
        with warnings.catch_warnings(action="ignore"):
            if negative := raw.open_raw(file):
                _check_pixels(negative.pixels)
                return Photo(as_image(negative.develop(find_light)), True, negative.dates)
            return _from_pillow(PIL.Image.open(file, formats=FORMATS))
    except InputError:
        raise
    except PIL.Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except PIL.UnidentifiedImageError:
        kinds = "JPEG, PNG, HEIC, AVIF, WebP, GIF, TIFF, BMP or raw"
        raise InputError(
            "this is not a {kinds} picture, or its start is damaged", "notAPicture", kinds=kinds
        ) from None
    except Exception as error:  # Each decoder has errors of its own.
        cause = str(error).replace("\n", " ").strip()
        raise InputError(
            "the picture is cut short or damaged ({cause})", "damagedPicture", cause=cause
        ) from error


def _from_pillow(picture: PIL.ImageFile.ImageFile) -> Photo:
    _check_pixels(picture.width * picture.height)
    _rescale_transparency(picture)
    exif = picture.getexif()
    if picture.format == "TIFF" and exif.get(ExifTags.Base.NewSubfileType) == THUMBNAIL:
        raise InputError(
            "this raw file is cut short, or from a camera that LibRaw does not know", "unknownRaw"
        )
    taken = exif.get_ifd(ExifTags.IFD.Exif)
    dates = {int(tag): taken[tag] for tag in DATE_TAGS if isinstance(taken.get(tag), str)}
    ImageOps.exif_transpose(picture, in_place=True)
    image = _pixels(_in_srgb(_in_eight_bits(picture), picture.info.get("icc_profile")))
    return Photo(image, picture.format in ("JPEG", "MPO", "HEIF", "AVIF"), dates)


def _rescale_transparency(picture: PIL.ImageFile.ImageFile) -> None:
    key = picture.info.get("transparency")
    if (
        picture.format == "PNG"
        and key
        and (scale := TRANSPARENCY_SCALES.get(str(picture.tile[0].args)))
    ):
        picture.info["transparency"] = (
            tuple(int(each * scale) for each in key) if isinstance(key, tuple) else int(key * scale)
        )


def _in_eight_bits(picture: PIL.Image.Image) -> PIL.Image.Image:
    """Return L, LA, RGB, RGBA or CMYK. Pillow itself would clip deep greys, not scale them."""
    if picture.mode.startswith(("I", "F")):
        deep = np.asarray(picture)
        white = 1 if picture.mode == "F" else 65535
        grey = (deep * np.float32(255 / white) + 0.5).clip(0, 255).astype(np.uint8)
        if "transparency" not in picture.info:
            return PIL.Image.fromarray(grey)
        opaque = (deep != picture.info["transparency"]) * np.uint8(255)
        return PIL.Image.fromarray(np.dstack([grey, opaque]))
    if picture.mode in ("1", "L", "LA"):
        mode = "LA" if picture.has_transparency_data else "L"
    else:
        mode = (
            "RGBA" if picture.has_transparency_data else "CMYK" if picture.mode == "CMYK" else "RGB"
        )
    return picture if picture.mode == mode else picture.convert(mode)


def _in_srgb(picture: PIL.Image.Image, profile: bytes | None) -> PIL.Image.Image:
    """Return RGBA."""
    mode = "L" if picture.mode == "LA" else picture.mode
    if profile and (transform := _transform(profile, mode)):
        alpha = picture.getchannel("A") if picture.mode == "LA" else None
        picture = transform.apply(picture.convert("L") if alpha else picture)
        if alpha:
            picture.putalpha(alpha)
    if picture.mode == "RGB":
        picture.putalpha(255)  # In place, where converting would copy.
    return picture if picture.mode == "RGBA" else picture.convert("RGBA")


@functools.lru_cache(maxsize=8)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """Return nothing for a profile that is sRGB already, or that a browser too would ignore."""
    out = "RGBA" if mode == "RGBA" else "RGB"
    try:
        transform = ImageCms.buildTransform(
            io.BytesIO(profile), ImageCms.createProfile("sRGB"), mode, out
        )
    except ImageCms.PyCMSError:
        return None
    if mode != out:
        return transform
    probe = np.random.default_rng(0).integers(256, size=(32, 32, len(mode)), dtype=np.uint8)
    change = np.asarray(transform.apply(PIL.Image.fromarray(probe))) - probe.astype(int)
    return transform if np.abs(change).max() > 1 else None


def _pixels(picture: PIL.Image.Image) -> Image:
    image = np.empty((picture.height, picture.width, 4), np.uint8)
    rows = max(BAND // picture.width, 1)
    for top in range(0, picture.height, rows):
        band = picture.crop((0, top, picture.width, min(top + rows, picture.height)))
        image[top : top + rows] = np.asarray(band)
    return image
