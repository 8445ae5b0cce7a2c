"""The palette page's work, which runs in the job pool. Each result is a response's body."""

from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct

from inkling.defaults import default
from inkling.features.palette import views
from inkling.http.previews import preview
from inkling_models import images, palette
from inkling_models.palette import cloud, recolouring, swatches
from inkling_models.palette.colour import Floats, to_bytes
from inkling_models.palette.swatches import MOST

PREVIEW_SIDE = 800
CLOUD_POINTS = 2500

Rows = list[list[float]]
Unit = Annotated[float, Meta(ge=0, le=1)]


class Edit(Struct):
    blobs: list[list[float]]
    edited: list[list[float]]
    swatches: Annotated[list[tuple[Unit, Unit, Unit, Unit]], Meta(min_length=1, max_length=MOST)]


class Export(Edit):
    kind: str
    name: Annotated[str, Meta(max_length=200)] = default(palette.export, "name")


def extract(data: bytes, method: palette.Method, alpha: float) -> bytes:
    image = images.read(data)
    sample = cloud.sample(image)
    chooser = swatches.Chooser(image, sample)
    counts = range(swatches.FEWEST, MOST + 1)
    points = cloud.gather(cloud.of_pixels(sample.averaged), CLOUD_POINTS)[0].colours
    return msgspec.json.encode(
        views.Extracted(
            width=image.shape[1],
            height=image.shape[0],
            preview=preview(image, PREVIEW_SIDE),
            blobs=palette.extract(image, method=method, alpha=alpha).blobs.tolist(),
            swatches={count: _rows(*chooser.choose(count)) for count in counts},
            cloud=to_bytes(points).tolist(),
        )
    )


def edit(blobs: Rows, edited: Rows, swatches: Rows) -> bytes:
    """What the page needs to show an edit: how colours shift, and the swatches after it."""
    table = (255 * recolouring.shifts(blobs, edited)).round().astype(int)
    shown = _edited(blobs, edited, swatches).as_dict()["swatches"]
    return msgspec.json.encode(
        views.Edited(table.ravel().tolist(), [views.Swatch(**x) for x in shown])
    )


def borrow(data: bytes, blobs: str) -> bytes:
    borrowed = palette.borrow(_parsed(blobs), palette.extract(images.read(data)).blobs)
    return msgspec.json.encode(views.Borrowed(borrowed.tolist()))


def export(blobs: Rows, edited: Rows, swatches: Rows, kind: str, name: str) -> bytes:
    return palette.export(_edited(blobs, edited, swatches), kind, name)


def recolour(data: bytes, blobs: str, edited: str) -> tuple[bytes, images.Format]:
    photo = images.load(data)
    return photo.saved(palette.recolour(photo.image, _parsed(blobs), _parsed(edited)))


def _rows(colours: Floats, shares: Floats) -> Rows:
    rows: Rows = np.column_stack([colours, shares]).round(6).tolist()
    return rows


def _edited(blobs: Rows, edited: Rows, swatches: Rows) -> palette.Palette:
    """Swatches go through the same recolouring as the picture, as a picture one pixel high."""
    rows = np.array(swatches)
    strip = palette.recolour(to_bytes(rows[None, :, :3]), blobs, edited)
    return palette.Palette(np.array(edited), strip[0, :, :3] / 255, rows[:, 3])


def _parsed(blobs: str) -> Rows:
    try:
        return msgspec.json.decode(blobs, type=Rows)
    except msgspec.DecodeError as error:
        raise palette.InputError(f"blobs must be rows of numbers, in JSON: {error}") from error
