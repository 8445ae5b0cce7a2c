"""A look is makeup apart from any face: lifted from a photo, or one of our own."""

from dataclasses import dataclass

import cv2
import numpy as np
from PIL import ImageColor

from inkling_models.makeup.eyes import ACROSS, UP, Eye
from inkling_models.makeup.faces import Floats
from inkling_models.makeup.portrait import (
    APPLES,
    Portrait,
    average,
    blur,
    blur_within,
    hue,
    lightness,
    ramp,
    to_tones,
)

BARE_LID = np.array([-0.07, -0.13, -0.13], np.float32)  # How a lid differs from the cheek anyway.
REDDER = np.array([1, -0.8, -0.2], np.float32)
USUAL_FLUSH = 0.02


@dataclass(frozen=True, eq=False)
class Look:
    """Colours are tones. `shadow`, `cover` and `liner` lie on the eye's chart."""

    shadow: Floats
    cover: Floats  # How much the shadow hides the skin. Where it does not, it only tints it.
    liner: Floats  # How much darker than its surroundings each place by the lashes is.
    lips: tuple[Floats, Floats]
    gloss: float | None  # The spread of lightness on the lips.
    blush: Floats
    complexion: Floats | None  # The wearer's own. Our looks have none.


def lift(portrait: Portrait) -> Look:
    """Makeup is on both sides of a face and a shadow is on one, so the lighter side is believed."""
    charts = [_eye_chart(portrait, side) for side in (0, 1)]
    lighter = blur(lightness(charts[1] - charts[0]), 4)
    share = ramp(lighter, -0.12, 0.12)[..., None]
    chart = charts[0] * (1 - share) + charts[1] * share
    # A median takes out the frames of glasses, and stray hairs.
    shadow = blur(np.asarray(cv2.medianBlur(cv2.medianBlur(chart, 5), 5)), 1.2)
    liner = lightness(chart - blur(shadow, 3)).clip(max=0) * ramp(np.abs(UP - 0.05), 0.35, 0.15)
    difference = shadow - portrait.complexion - BARE_LID
    pigment = np.linalg.norm(hue(difference), axis=-1) - 0.25 * lightness(difference).clip(max=0)
    cover = ramp(blur(pigment, 2), 0.02, 0.16)
    if in_sunglasses(portrait):
        shadow, cover, liner = shadow - difference, 0 * cover, 0 * liner
    upper, lower = (lip_colour(portrait, lip) for lip in portrait.lips)
    return Look(
        shadow, cover, liner, (upper, lower), gloss(portrait), flush(portrait), portrait.complexion
    )


def lip_colour(portrait: Portrait, lip: Floats) -> Floats:
    """From its better lit side, if it has one."""
    less = portrait.shade
    return average(portrait.tones - less, lip**3 * np.exp(8 * less[..., 0]))


def in_sunglasses(portrait: Portrait) -> bool:
    """Say whether there is no skin to be seen under either eye."""
    under = (UP < -0.45) & (np.abs(ACROSS - 0.5) < 0.4)
    skin = [Eye(portrait, side).to_chart(portrait.skinlike(2.2))[under].mean() for side in (0, 1)]
    return bool(max(skin) < 0.25)


def gloss(portrait: Portrait) -> float:
    lower = lightness(portrait.tones[portrait.lips[1] > 0.9])
    return float(lower.std()) if len(lower) > 8 else 0.1


def flush(portrait: Portrait) -> Floats:
    """Return how the cheeks' hue differs from the rest of the skin's."""
    apples = sum(portrait.spot(each, 0.12) for each in APPLES) * portrait.skin
    return hue(average(portrait.tones, apples) - average(portrait.tones, portrait.skin))


def _eye_chart(portrait: Portrait, side: int) -> Floats:
    """With the eye itself, and the brow, painted over from the skin around them."""
    hidden = np.maximum(portrait.eyeballs, portrait.brows)[..., None]
    filled = blur_within(portrait.tones, 1 - hidden[..., 0], 0.012 * portrait.size)
    tones = portrait.tones * (1 - hidden) + filled * hidden - portrait.shade
    return Eye(portrait, side).to_chart(tones)


def _painted(lid: str, outer: str, depth: float, wing: float, lips: str, blush: float) -> Look:
    """A colour on the lid that deepens to another at the outer corner, and a line with a wing."""
    inner_tones, outer_tones, lip = (to_tones(ImageColor.getrgb(x)) for x in (lid, outer, lips))
    outwards = ramp(ACROSS, 0.35, 1)[..., None]
    reach = np.hypot((ACROSS - 0.65) / 0.8, UP / np.where(UP > 0, 0.85, 0.3))
    flick = np.maximum(ACROSS - 1, 0)
    thickness = 0.05 + 0.1 * ramp(ACROSS, 0.1, 0.9) * ramp(flick, wing + 0.05, 0)
    line = ramp(np.abs(UP - 0.06 - 0.75 * flick) / thickness, 1, 0.3)
    line *= ramp(ACROSS, 0, 0.25) * ramp(flick, wing + 0.02, 0.6 * wing)
    return Look(
        shadow=inner_tones * (1 - outwards) + outer_tones * outwards,
        cover=depth * ramp(reach, 1, 0.35),
        liner=-(0.4 + 2.5 * wing) * line,
        lips=(lip - 0.1, lip),
        gloss=None,
        blush=REDDER * (USUAL_FLUSH + blush),
        complexion=None,
    )


LOOKS = {
    "rose": _painted("#c98480", "#8a4f58", 0.6, 0.06, "#c0566a", 0.035),
    "classic": _painted("#b98d6a", "#76523e", 0.45, 0.3, "#b3202e", 0.02),
    "smoky": _painted("#57494d", "#262026", 0.85, 0.12, "#a9675f", 0.01),
    "plum": _painted("#96608c", "#54305c", 0.7, 0.2, "#7d2448", 0.025),
    "gold": _painted("#dba548", "#8c5526", 0.75, 0.22, "#c85a44", 0.03),
}
