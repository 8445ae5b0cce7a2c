"""Try on the makeup in a reference photo. Faces are numbered from 1, from the left."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from inkling_models import extras, images
from inkling_models.errors import InputError
from inkling_models.images import Image
from inkling_models.makeup import faces, likeness, looks, painting
from inkling_models.makeup.faces import Face, Floats, SeveralFacesError
from inkling_models.makeup.looks import LOOKS
from inkling_models.makeup.painting import Layers, Strengths
from inkling_models.makeup.portrait import Portrait

__all__ = [
    "LOOKS",
    "Face",
    "InputError",
    "Layers",
    "LookBook",
    "SeveralFacesError",
    "Strengths",
    "Suggestion",
    "find_faces",
    "prepare",
    "transfer",
]

Method: TypeAlias = Literal["regions", "deep"]
FACE, REFERENCE = "the photo", "the reference"


class Suggestion(NamedTuple):
    path: Path
    which: int
    distance: float


def transfer(
    face: Image,
    reference: Image | str,
    *,
    strength: float = 1,
    eyes: float = 1,
    lips: float = 1,
    foundation: float = 1,
    skin_tone: float = 0,
    method: Method = "regions",
    which: int | None = None,
    reference_which: int | None = None,
) -> Image:
    """Return `face` wearing the makeup of `reference`, which is an image or one of `LOOKS`.

    `strength` multiplies the four others, and at 0 the very same pixels come back.
    """
    face = images.as_image(face)
    strengths = Strengths(*(strength * each for each in (eyes, lips, foundation, skin_tone)))
    strengths.check()
    *_, layers = prepare(face, reference, method, which, reference_which)
    assert isinstance(layers, Layers)  # noqa: S101
    return layers.apply(face, strengths)


def prepare(
    face: Image,
    reference: Image | str,
    method: Method = "regions",
    which: int | None = None,
    reference_which: int | None = None,
) -> Iterator[float | Layers]:
    """Do the slow part of `transfer`. Yield its progress from 0 to 1, and last the layers."""
    if method not in ("regions", "deep"):
        raise InputError('the method must be "regions" or "deep"')
    wearer = _portrait(face, which, FACE)[1]
    if isinstance(reference, str):
        if reference not in LOOKS or method == "deep":
            raise InputError(f"give a photo, or for the quick method one of: {', '.join(LOOKS)}")
        yield painting.paint(wearer, LOOKS[reference])
        return
    model = _portrait(reference, reference_which, REFERENCE)[1]
    look = looks.lift(model)
    if method == "regions":
        yield painting.paint(wearer, look)
        return
    extras.require("deep", "the deep method")
    from inkling_models.makeup import optimiser

    yield from optimiser.refine(wearer, model, look, painting.paint(wearer, look))


def find_faces(image: Image) -> list[Face]:
    return faces.find(images.as_image(image))


class LookBook:
    """Reference photos, read once. One with no usable face is passed over."""

    def __init__(self, files: Iterable[str | os.PathLike[str]]) -> None:
        self._faces = [
            (Path(path), number, each)
            for path in files
            for number, each in descriptions(images.read(path)).items()
        ]
        if not self._faces:
            raise InputError("none of the references has a face that can be used")

    def suggest(self, face: Image, top: int = 5, *, which: int | None = None) -> list[Suggestion]:
        """Return the references that are most like this face, nearest first."""
        own = likeness.describe(*_portrait(face, which, FACE))
        found = (Suggestion(*x[:2], float(np.linalg.norm(x[2] - own))) for x in self._faces)
        return sorted(found, key=lambda each: each.distance)[:top]


def descriptions(image: Image, found: list[Face] | None = None) -> dict[int, Floats]:
    """Describe each face that makeup can be put on or taken from, by its number."""
    numbered = enumerate(faces.find(image) if found is None else found, 1)
    return {n: likeness.describe(x, Portrait(image, x)) for n, x in numbered if not x.obstacle}


def _portrait(image: Image, which: int | None, photo: str) -> tuple[Face, Portrait]:
    image = images.as_image(image)
    face = faces.choose(faces.find(image), which, photo)
    return face, Portrait(image, face)
