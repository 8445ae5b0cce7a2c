"""The palm page's work, which runs in the job pool. Each result is a response's body."""

import dataclasses
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct

from inkling.features.palms import views
from inkling_models import images, palm
from inkling_models.palm import creases, energy

DRAWN_WIDTH = sum(creases.MAIN_WIDTHS) / 2


Place = Annotated[float, Meta(ge=-1, le=2)]
Line = Annotated[list[tuple[Place, Place]], Meta(min_length=2, max_length=5000)]


class Rendering(Struct, forbid_unknown_fields=True):
    identity: int
    look: list[float]
    template: palm.Template = palm.TEMPLATES[0]
    lines: Annotated[list[Line], Meta(max_length=100)] | None = None


def render(
    identity: int, template: palm.Template, lines: list[Line] | None, look: list[float]
) -> bytes:
    """`lines` replace the template's: three control points each, or more for one drawn freely."""
    hand = palm.palm_of(identity, template)
    if lines is not None:
        own = [palm.Crease(np.array(line), DRAWN_WIDTH) for line in lines]
        hand = dataclasses.replace(hand, lines=own)
    pictures = {name: _png(grey) for name, grey in palm.render(hand, look)._asdict().items()}
    return msgspec.json.encode(
        views.Stages(**pictures, lines=[x.points.tolist() for x in hand.lines])
    )


def examine(data: bytes) -> bytes:
    crop = energy.crop(images.read(data))
    return msgspec.json.encode(views.Creases(_png(crop), _png(palm.crease_energy(crop))))


def _png(grey: np.ndarray) -> bytes:
    return images.encode(np.dstack([grey] * 3))
