"""Words as a player would write them to cheat: traced from fonts, with an unsteady hand."""

import math
from pathlib import Path

import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from inkling_models.sketch import tracing
from inkling_models.sketch.ink import LIFT, Ink
from inkling_models.sketch.simplify import BOX, bounds, fit
from inkling_models.sketch.training import augment

HEIGHT = 56  # Of the letters, in pixels.


def fonts_in(folder: Path) -> list[Path]:
    return sorted(each for each in folder.rglob("*") if each.suffix.lower() in (".ttf", ".otf"))


def written(word: str, font: Path, rng: Generator) -> Ink:
    """In any case, and now and then on several lines. It fills the 255 box."""
    text = (str.lower, str.upper, str.capitalize)[rng.integers(3)](word)
    if rng.random() < 0.5:
        text = text.replace(" ", "\n")
    if len(text) > 5 and rng.random() < 0.12:  # The canvas was too narrow.
        text = f"{text[: len(text) // 2 + 1]}\n{text[len(text) // 2 + 1 :]}"
    lines, face = text.split("\n"), ImageFont.truetype(font, HEIGHT)
    sheet = Image.new("RGB", ((2 * len(text) + 2) * HEIGHT, (2 * len(lines) + 2) * HEIGHT), "white")
    pen, spacing = ImageDraw.Draw(sheet), rng.uniform(1, 1.3)
    for row, line in enumerate(lines):
        x = float(HEIGHT)
        for letter in line:
            pen.text((x, HEIGHT * (1 + 1.3 * row + rng.normal(0, 0.05))), letter, "black", face)
            x += face.getlength(letter) * spacing
    ink = tracing.trace(np.asarray(sheet))
    turn = rng.normal(0, 0.3 if rng.random() < 0.2 else 0.05)
    tall = math.exp(rng.normal(0.25, 0.3))  # Fingers write tall letters.
    cos, sin = math.cos(turn), math.sin(turn)
    ink = fit(ink @ np.array([[cos, sin, 0], [-sin * tall, cos * tall, 0], [0, 0, 1]]))
    ink[:, :LIFT] += rng.normal(0, rng.uniform(0, 0.7), (len(ink), 2))
    return fit(augment.warped(ink, rng))


def beside(writing: Ink, other: Ink, rng: Generator) -> Ink:
    """Put other ink above, below, or to one side of the writing."""
    scale = math.exp(rng.uniform(-0.9, 0.45))
    other = fit(other) * (scale, scale, 1)
    ours, theirs = np.array(bounds(writing)[2:]), np.array(bounds(other)[2:])
    offset, axis = (ours - theirs) * rng.random(2), int(rng.random() < 0.7)
    gap = rng.uniform(0, 0.15) * BOX
    offset[axis] = ours[axis] + gap if rng.random() < 0.5 else -theirs[axis] - gap
    return np.concatenate([other + np.append(offset, 0), writing])
