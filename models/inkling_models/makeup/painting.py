"""Put a look on a face, one cosmetic to a layer, and mix the layers onto the full-size photo."""

from typing import NamedTuple

import cv2
import numpy as np

from inkling_models.errors import InputError
from inkling_models.images import Image
from inkling_models.makeup import looks
from inkling_models.makeup.eyes import WINDOW, Eye
from inkling_models.makeup.faces import Floats
from inkling_models.makeup.looks import BARE_LID, Look
from inkling_models.makeup.portrait import (
    APPLES,
    Frame,
    Portrait,
    average,
    blur,
    blur_within,
    from_tones,
    hue,
    lightness,
    ramp,
)

STRONGEST = 1.5
OPACITY = 0.7  # Even the densest shadow takes something from the skin and the light.
EVENING = 0.6  # The share of blotches that foundation covers.
BAND = 256  # Rows of a large photo that are mixed at a time.


class Strengths(NamedTuple):
    """`skin_tone` moves the skin's own colour to the reference's, and is off unless asked for."""

    eyes: float = 1
    lips: float = 1
    foundation: float = 1
    skin_tone: float = 0

    def check(self) -> None:
        if not all(0 <= each <= STRONGEST for each in self):
            raise InputError(f"each strength must be from 0 to {STRONGEST}")


class Layers(NamedTuple):
    """`pictures` is uint8 [5, height, width, 3]: the bare face, then with each cosmetic alone."""

    frame: Frame
    pictures: Image

    def changes(self) -> Floats:
        changes: Floats = self.pictures[1:].astype(np.float32) - self.pictures[0]
        return changes

    def apply(self, image: Image, strengths: Strengths) -> Image:
        strengths.check()
        change = np.tensordot(np.array(strengths, np.float32), self.changes(), 1)
        result = image.copy()
        part = self.frame.of(result)[..., :3]
        if part.shape[1::-1] != self.frame[2:]:
            raise InputError("this makeup was made for another photo", "otherPhoto")
        down, across = np.divide(change.shape[:2], part.shape[:2])
        for top in range(0, len(part), BAND):
            band = part[top : top + BAND]
            to_change = [[across, 0, (across - 1) / 2], [0, down, down * (top + 0.5) - 0.5]]
            flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
            enlarged = cv2.warpAffine(change, np.array(to_change), band.shape[1::-1], flags=flags)
            band[:] = np.rint(band + enlarged).clip(0, 255)
        return result


def paint(portrait: Portrait, look: Look) -> Layers:
    skin_tone = 0 if look.complexion is None else look.complexion - portrait.complexion
    changes = [
        eye_shadow(portrait, look),
        _lipstick(portrait, look),
        _foundation(portrait, look),
        blur(portrait.skin, 0.012 * portrait.size)[..., None] * _bare(portrait) * skin_tone,
    ]
    painted = [np.rint(from_tones(portrait.tones + each)).astype(np.uint8) for each in changes]
    return Layers(portrait.frame, np.stack([portrait.pixels, *painted]))


def _bare(portrait: Portrait) -> Floats:
    covered = np.maximum(portrait.eyeballs, sum(portrait.lips))
    bare: Floats = (portrait.oval * (1 - covered) * portrait.skinlike())[..., None]
    return bare


def lids(portrait: Portrait) -> Floats:
    """Where eye shadow may go: not on the eye, the brow, or hair and glasses in front."""
    # Lashes and the lid's fold are dark lines too, but they are no obstacle.
    clear = np.maximum(ramp(portrait.skinlike(2.2), 0, 0.6), portrait.around_eyes(0.04, 0.008))
    clear *= (1 - portrait.eyeballs) * (1 - portrait.brows)
    allowed: Floats = clear * ramp(portrait.oval, 0, 0.3) * (not looks.in_sunglasses(portrait))
    return allowed


def shadow_on(portrait: Portrait, look: Look) -> Floats:
    """Where the shadow is sheer, this person's skin shows through, and not the reference's."""
    theirs = portrait.complexion if look.complexion is None else look.complexion
    skin, cover = portrait.complexion - theirs, look.cover[..., None]
    tones: Floats = look.shadow + (1 - cover) * hue(skin) + (1 - OPACITY * cover) * skin.mean()
    return tones


def eye_shadow(portrait: Portrait, look: Look) -> Floats:
    """Return what to add to the portrait's tones."""
    allowed, change = lids(portrait), np.zeros_like(portrait.tones)
    cover = look.cover[..., None]
    own = blur_within(portrait.tones, allowed, 0.02 * portrait.size)
    for eye in (Eye(portrait, side) for side in (0, 1)):
        bare = eye.to_chart(own - portrait.shade)
        shift = shadow_on(portrait, look) - bare
        if look.complexion is None:  # One of ours, which has no skin of its own in it.
            shift = cover * (look.shadow - (bare + portrait.complexion + BARE_LID) / 2).astype("f")
        # A bare lid's own hollows are not makeup, so only pigment may lighten or darken much.
        shift -= lightness(shift)[..., None] * (1 - cover) * 0.6
        shift = np.minimum(shift, 0.5) + look.liner[..., None]
        change += eye.from_chart(shift * WINDOW[..., None])
    return change * allowed[..., None]


def _lipstick(portrait: Portrait, look: Look) -> Floats:
    change = np.zeros_like(portrait.tones)
    shine = (
        1 if look.gloss is None else np.clip(look.gloss / (looks.gloss(portrait) + 1e-3), 0.9, 1.3)
    )
    for lip, colour in zip(portrait.lips, look.lips, strict=True):
        own = looks.lip_colour(portrait, lip)
        # From a brighter photo, a colour would glow on this face.
        colour = colour - max(colour.mean() - portrait.complexion.mean() - 0.05, 0)
        around = portrait.tones - blur_within(portrait.tones, lip, 0.04 * portrait.size)
        # Lipstick evens out the lip's hue and leaves its creases. A glint stays white.
        lighter = lightness(around)[..., None]
        detail, glint = (shine - 1) * lighter - 0.5 * hue(around), ramp(lighter, 0.15, 0.6)
        change += lip[..., None] * (colour - own + detail) * (1 - 0.6 * glint)
    return change


def _foundation(portrait: Portrait, look: Look) -> Floats:
    """Even out blotches, keep the pores, and add the blush. The skin's mean colour stays."""
    skin, size = portrait.skin, portrait.size
    fine, broad = (blur_within(portrait.tones, skin, share * size) for share in (0.005, 0.025))
    blotches = fine - broad
    # The large differences in lightness are the nose and the smile.
    lighter = lightness(blotches)[..., None]
    change = np.float32(-EVENING) * (hue(blotches) + ramp(np.abs(lighter), 0.1, 0.03) * lighter)
    more = look.blush - looks.flush(portrait)
    if more @ looks.REDDER > 0:
        apples = np.maximum(*(portrait.spot(each, 0.17) for each in APPLES))
        change += 1.5 * apples[..., None] * more.clip(-0.07, 0.07)
    change -= average(change, skin**2)
    evened: Floats = change * skin[..., None]
    return evened
