"""Synthetic palmprints, by PCE-Palm. The weights are for research only: see MODEL_CARD.md."""

import functools

import numpy as np
from numpy.typing import ArrayLike

from inkling_models.errors import InputError
from inkling_models.palm import energy
from inkling_models.palm.creases import TEMPLATES, Crease, Plane, Template
from inkling_models.palm.generator import Grey, ModelPath, PalmGenerator, Stages, load, to_grey
from inkling_models.palm.identities import LATENT, Palm, posed

__all__ = [
    "TEMPLATES",
    "Crease",
    "InputError",
    "Palm",
    "Stages",
    "Template",
    "crease_energy",
    "generate",
    "palm_of",
    "render",
    "stages",
]


def generate(identity: int, sample: int, *, model: ModelPath = None) -> Grey:
    """Return one sample of one palm, as uint8 [128, 128]. It is always the same."""
    return stages(identity, sample, model=model).palm


def stages(identity: int, sample: int, *, model: ModelPath = None) -> Stages:
    """As `generate`, with the curves and the crease energy that led to the picture."""
    rng = _seeded(identity=identity, sample=sample)
    generator = load(model)
    palm, creases = _known(int(identity), generator)
    return generator.skin(posed(creases, rng), palm.look_at_a_visit(rng), rng)


def palm_of(identity: int, template: Template | None = None) -> Palm:
    """Return an identity's creases, with the main lines of another template if one is named."""
    if template is not None and template not in TEMPLATES:
        raise InputError(f"the template must be one of {', '.join(TEMPLATES)}")
    return Palm.random(_seeded(identity=identity), template)


def render(palm: Palm, look: ArrayLike, *, model: ModelPath = None) -> Stages:
    """Show a palm just as it is drawn, under a `look`: eight numbers that set light and skin."""
    latent = np.asarray(look, np.float32)
    if latent.shape != (LATENT,) or not np.abs(latent).max() <= 1e6:
        raise InputError(f"a look is {LATENT} finite numbers")
    generator = load(model)
    return generator.skin(generator.creases(palm), latent, np.random.default_rng(0))


def crease_energy(picture: ArrayLike) -> Grey:
    """Return the creases in the middle square of a grey or colour picture, black on white."""
    return to_grey(energy.extract(energy.crop(picture)))


@functools.lru_cache(maxsize=16)
def _known(identity: int, generator: PalmGenerator) -> tuple[Palm, Plane]:
    """The first stage runs once for all of an identity's samples."""
    palm = palm_of(identity)
    return palm, generator.creases(palm)


def _seeded(**numbers: int) -> np.random.Generator:
    for name, number in numbers.items():
        if not isinstance(number, int | np.integer) or number < 0:
            raise InputError(f"{name} must be a whole number, 0 or more")
    # As text, since NumPy pads a list of numbers with zeros: [7] would seed as [7, 0] does.
    text = " ".join(str(int(number)) for number in numbers.values())
    return np.random.default_rng(int.from_bytes(text.encode()))
