"""The makeup page's work, which runs in worker processes. Each result is a response's body.

Nothing is kept between requests. Where two files are needed they come one after the other in one
body, and `split` is the length of the first.
"""

from collections.abc import Iterator

import msgspec
import numpy as np

from inkling.features.makeup import views
from inkling.http.previews import preview
from inkling_models import images, makeup
from inkling_models.errors import InputError
from inkling_models.makeup import faces
from inkling_models.makeup.portrait import Frame

PREVIEW_SIDE = 900
PICTURES = 5  # In a stack of layers.
LARGEST_STACK = 8 << 20  # Pixels.


def examine(data: bytes) -> bytes:
    image = images.read(data)
    found = makeup.find_faces(image)
    described = makeup.descriptions(image, found)
    if not described:
        faces.choose(found, 1, makeup.FACE)  # It raises, with the reason.
    listed = [
        views.Face(number, found[number - 1].box, each.tolist())
        for number, each in described.items()
    ]
    return msgspec.json.encode(views.Faces(image.shape[1], preview(image, PREVIEW_SIDE), listed))


def layers(
    data: bytes,
    which: int,
    look: str | None,
    split: int | None,
    reference_which: int | None,
    method: makeup.Method,
) -> Iterator[bytes]:
    """Yield lines of JSON: progress, and last the layers, stacked in one PNG."""
    face, reference = images.read(data[:split]), look or images.read(data[split:])
    for step in makeup.prepare(face, reference, method, which, reference_which):
        if isinstance(step, makeup.Layers):
            stack = images.encode(np.concatenate(step.pictures))
            yield msgspec.json.encode(views.Layers(step.frame, stack)) + b"\n"
        else:
            yield msgspec.json.encode(views.Progress(step)) + b"\n"


def quick_layers(data: bytes, **asked: object) -> bytes:
    return b"".join(layers(data, method="regions", **asked))  # type: ignore[arg-type]


def apply(
    data: bytes, split: int, left: int, top: int, width: int, height: int, **strengths: float
) -> tuple[bytes, images.Format]:
    photo, stack = images.load(data[:split]), images.read(data[split:])[..., :3]
    if len(stack) % PICTURES or stack[..., 0].size > LARGEST_STACK:
        raise InputError("the second file is not a stack of layers")
    made = makeup.Layers(Frame(left, top, width, height), np.stack(np.split(stack, PICTURES)))
    return photo.saved(made.apply(photo.image, makeup.Strengths(**strengths)))
