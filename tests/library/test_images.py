import io
import struct
import tracemalloc
import zlib

import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageCms

from inkling_models import images
from inkling_models.errors import InputError
from pictures import dng, landscape, saved

PICTURE = landscape(64, 48)
ORIENTATION, GPS, DETAILS, TAKEN = 0x0112, 0x8825, 0x8769, 0x9003


def png(width, height, depth, colour_type, rows, **extra):
    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, 0)
    chunks = {"IHDR": header, **extra, "IDAT": zlib.compress(rows), "IEND": b""}
    named = [name.encode() + data for name, data in chunks.items()]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each))
        for each in named
    )


def near(image, expected):
    return image.shape == expected.shape and np.abs(image - expected.astype(int)).mean() < 4


@pytest.mark.parametrize("kind", images.FORMATS)
def test_each_format_reads(kind):
    image = images.read(saved(PICTURE, kind))
    assert near(image, PICTURE)
    assert image.flags.writeable


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF"])
def test_a_photo_taken_sideways_comes_upright(kind):
    exif = PIL.Image.Exif()
    exif[ORIENTATION] = 6
    assert near(images.read(saved(np.rot90(PICTURE), kind, exif=exif.tobytes())), PICTURE)


def test_a_profile_is_applied_and_alpha_is_left_straight():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = profile.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    clear = PICTURE.copy()
    clear[..., 3] = 90
    assert near(
        images.read(saved(clear, mode="RGBA", icc_profile=swapped)), clear[..., [2, 1, 0, 3]]
    )
    for harmless in (profile, b"no profile at all"):
        assert (images.read(saved(clear, mode="RGBA", icc_profile=harmless)) == clear).all()


def test_cmyk_is_not_inverted():
    assert near(images.read(saved(PICTURE, "JPEG", "CMYK")), PICTURE)


@pytest.mark.parametrize(
    ("file", "pixels"),
    [
        (png(2, 1, 16, 0, b"\0\x80\0\xff\xff"), [[128] * 3 + [255], [255] * 4]),
        (png(2, 1, 16, 0, b"\0\x80\0\0\0", tRNS=b"\0\0"), [[128] * 3 + [255], [0] * 4]),
        (png(2, 1, 4, 0, b"\0\xf0", tRNS=b"\0\x0f"), [[255] * 3 + [0], [0] * 3 + [255]]),
        (png(1, 1, 16, 2, b"\0" + b"\xff" * 6, tRNS=b"\xff" * 6), [[255] * 3 + [0]]),
        (png(2, 1, 1, 0, b"\0\x80", tRNS=b"\0\x01"), [[255] * 3 + [0], [0] * 3 + [255]]),
    ],
    ids=["deep", "deep and clear", "four bits", "deep colour", "one bit"],
)
def test_odd_depths_are_scaled_with_their_transparency(file, pixels):
    assert images.read(file)[0].tolist() == pixels


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "not a JPEG"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9", "not a JPEG"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (saved(landscape(), "JPEG")[:2500], "cut short"),
        (saved(landscape())[:9000], "cut short"),
        (png(12_000, 11_000, 8, 2, b"\0" * 99), "120 megapixels"),
        (png(90_000, 90_000, 8, 2, b"\0" * 99), "120 megapixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_cheaply_and_by_name(tmp_path, file, cause):
    (tmp_path / "photo.jpg").write_bytes(file)
    tracemalloc.start()
    with pytest.raises(InputError, match=rf"photo\.jpg: .*{cause}"):
        images.read(tmp_path / "photo.jpg")
    assert tracemalloc.get_traced_memory()[1] < 20 << 20
    tracemalloc.stop()


def test_too_many_bytes_are_refused_unread(tmp_path):
    with (tmp_path / "film.png").open("wb") as file:
        file.truncate(50 * images.MAX_BYTES)
    with pytest.raises(InputError, match="at most 100 MB"):
        images.read(tmp_path / "film.png")


@given(st.sampled_from(["JPEG", "PNG", "WEBP", "GIF", "TIFF", "BMP"]), st.floats(0, 1), st.binary())
def test_damage_gives_a_picture_or_a_refusal(kind, where, junk):
    file = bytearray(saved(PICTURE, kind))
    at = int(where**3 * len(file))
    file[at : at + len(junk)] = junk
    try:
        outcome = images.read(bytes(file)).shape[2]
    except InputError:
        outcome = "refused"
    assert outcome in (4, "refused")


@pytest.mark.parametrize(("kind", "back"), [("JPEG", "jpeg"), ("HEIF", "jpeg"), ("PNG", "png")])
def test_what_goes_out_keeps_its_date_and_alpha_and_has_no_location(kind, back):
    exif = PIL.Image.Exif()
    exif[GPS], exif[DETAILS] = {1: "N", 2: (51.0, 30.0, 0.0)}, {TAKEN: "2020:02:03 04:05:06"}
    photo = images.load(saved(PICTURE, kind, exif=exif.tobytes()))
    content, found = photo.saved(photo.image)
    kept = PIL.Image.open(io.BytesIO(content)).getexif()
    assert (found, list(kept), kept.get_ifd(DETAILS)) == (back, [DETAILS], exif[DETAILS])
    photo.image[0, 0, 3] = 7
    assert (images.read(photo.saved(photo.image)[0]) == photo.image).all()


def test_a_raw_file_is_developed_whole_and_never_taken_for_its_thumbnail():
    file = dng(np.random.default_rng(0).random((120, 160, 3)) / 2)
    assert images.read(file).shape == (120, 160, 4)
    assert images.load(file).dates == {TAKEN: "2021:06:07 08:09:10"}
    with pytest.raises(InputError, match="cut short"):
        images.read(file[: len(file) // 2])


def test_a_tiff_that_names_its_camera_is_not_taken_for_raw():
    assert (
        images.read(saved(PICTURE, "TIFF", tiffinfo={271: "NIKON", 272: "D5200"})) == PICTURE
    ).all()
