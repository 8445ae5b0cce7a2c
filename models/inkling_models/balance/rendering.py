"""A usual camera's way from light to sRGB, undone and redone around a change of white balance.

A cast is baked in before the colour matrix and the tone curve, so gains on the sRGB values, even
made linear, cannot take a strong one out.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from inkling_models.balance.chroma import Floats
from inkling_models.compiled import compiled
from inkling_models.images import Image

# From white-balanced camera RGB to linear sRGB: about the mean of the ten training cameras'.
MATRIX = np.array([[1.69, -0.67, -0.02], [-0.19, 1.56, -0.37], [0.09, -0.62, 1.53]])
CONTRAST = 0.45
CLIPPED = 250  # A channel this high may have been higher.
NEAR_WHITE = 228  # From here up, a channel is eased towards being taken as clipped.
FINE_STEPS = 8  # Of the decoding table, in each level.
ENCODING_STEPS = 1 << 14
NOISE_SIZE = 1 << 13
BLOCK = 512


def tone(linear: Floats, contrast: float = CONTRAST) -> Floats:
    """The sRGB curve, then an S that deepens shadows and rolls highlights off. Both are 0..1."""
    linear = linear.clip(0, 1)
    plain = np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    lifted = plain * (1 + 0.5 * contrast * (1 - plain))
    return np.asarray(lifted + contrast * (lifted**2 * (3 - 2 * lifted) - lifted))


def untone(values: Floats, contrast: float = CONTRAST) -> Floats:
    linear = np.linspace(0, 1, 1024) ** 2.2
    return np.asarray(np.interp(values, tone(linear, contrast), linear))


def to_camera(pixels: NDArray[np.uint8]) -> Floats:
    """Return linear camera RGB. A clipped pixel has lost its colour, and becomes zero."""
    linear = _LINEAR[pixels[..., :3]] @ _UNMIX.T
    return np.asarray(linear * (pixels[..., :3].max(axis=-1, keepdims=True) < CLIPPED))


def remove_cast(image: Image, cast: Floats, dither: bool = True) -> Image:
    """Take the cast, given in log-chroma, out of the image in place, and return it."""
    if cast.any():
        mix = MATRIX * np.exp(np.insert(cast, 1, 0)) @ _UNMIX
        noise = _noise() if dither else np.full(NOISE_SIZE, 0x8004, np.uint16)
        _convert(image.view("<u4").reshape(-1), mix.astype(np.float32), *_tables(), noise)
    return image


@functools.cache
def _tables() -> tuple[NDArray[np.float32], NDArray[np.uint16]]:
    levels = (np.arange(256 * FINE_STEPS) - FINE_STEPS // 2) / FINE_STEPS
    decoding = untone(levels / 255) * (ENCODING_STEPS - 1)
    decoding[:FINE_STEPS], decoding[-FINE_STEPS:] = (
        0,
        ENCODING_STEPS - 1,
    )  # Black and white are exact.
    encoding = (tone(np.linspace(0, 1, ENCODING_STEPS)) * 255 * 256).round()
    return decoding.astype(np.float32), encoding.astype(np.uint16)


@functools.cache
def _noise() -> NDArray[np.uint16]:
    """Low bits blur the steps between a file's levels, and high bits those between the result's."""
    return np.random.default_rng(0).integers(1 << 16, size=NOISE_SIZE, dtype=np.uint16)


@compiled
def _convert(
    pixels: NDArray[np.uint32],
    mix: NDArray[np.float32],
    decoding: NDArray[np.float32],
    encoding: NDArray[np.uint16],
    noise: NDArray[np.uint16],
) -> None:
    """Go a block at a time, in three passes: kept from the tables, the sums run many at once."""
    light, steps = np.zeros((3, BLOCK), np.float32), np.empty((3, BLOCK), np.uint32)
    for start in range(0, len(pixels), BLOCK):
        block, luck = pixels[start : start + BLOCK], noise[start * 31 % (NOISE_SIZE - BLOCK + 1) :]
        for i in range(len(block)):
            pixel, within = block[i], luck[i] & (FINE_STEPS - 1)
            light[0, i] = decoding[np.uint32((pixel & 255) * FINE_STEPS + within)]
            light[1, i] = decoding[np.uint32((pixel >> 8 & 255) * FINE_STEPS + within)]
            light[2, i] = decoding[np.uint32((pixel >> 16 & 255) * FINE_STEPS + within)]
        _mix(light, mix, decoding[NEAR_WHITE * FINE_STEPS], decoding[254 * FINE_STEPS], steps)
        for i in range(len(block)):
            rounding = luck[i] >> 8
            red = (encoding[steps[0, i]] + rounding) >> 8
            green = (encoding[steps[1, i]] + rounding) & 0xFF00
            blue = (encoding[steps[2, i]] + rounding) & 0xFF00
            block[i] = red | green | blue << 8 | block[i] & 0xFF000000


@compiled
def _mix(
    light: NDArray[np.float32],
    mix: NDArray[np.float32],
    near_white: np.float32,
    white: np.float32,
    steps: NDArray[np.uint32],
) -> None:
    (rr, rg, rb), (gr, gg, gb), (br, bg, bb) = mix[0], mix[1], mix[2]
    reds, greens, blues = light[0], light[1], light[2]
    red_steps, green_steps, blue_steps = steps[0], steps[1], steps[2]
    scale = np.float32(1) / (white - near_white)
    for i in range(BLOCK):
        r, g, b = reds[i], greens[i], blues[i]
        red, green = rr * r + rg * g + rb * b, gr * r + gg * g + gb * b
        blue = br * r + bg * g + bb * b
        top = max(red, green, blue)
        red_steps[i] = _step(red, top, (r - near_white) * scale)
        green_steps[i] = _step(green, top, (g - near_white) * scale)
        blue_steps[i] = _step(blue, top, (b - near_white) * scale)


@compiled
def _step(value: np.float32, top: np.float32, clipped: np.float32) -> np.int32:
    """A clipped channel was really higher. Were it turned down, white would take a tint."""
    share = min(max(clipped, np.float32(0)), np.float32(1))
    value += (top - value) * share * share
    return np.int32(min(max(value, np.float32(0)), np.float32(ENCODING_STEPS - 1)))


_LINEAR = untone(np.arange(256) / 255)
_UNMIX = np.linalg.inv(MATRIX)
