"""Colour validation drawings in by simulation, and see what that does to the guess."""

import time
from itertools import islice

import click
import cv2
import numpy as np
from scipy import ndimage

from benchmarks import common
from inkling_models import sketch
from inkling_models.sketch.ink import join, split
from inkling_models.sketch.pad import Pad

WIDTHS = (6, 13, 40)
PLAIN = (None, 13)
COLOURS = ("#e5383b", "#2f9e44", "#1c7ed6")
SCRIBBLY = {"tornado", "hurricane", "zigzag", "squiggle", "grass", "bush", "camouflage", "beard"}
VALIDATION = (10, 30)  # Training holds these out. The thresholds were chosen on others.
CELL = 4  # Canvas units in a pixel of the map of regions.


def regions(strokes, rng):
    """Masks of what somebody might fill: the whole shape, or up to three of its largest parts."""
    inked = np.zeros((1024 // CELL,) * 2, np.uint8)
    cv2.polylines(inked, [(each / CELL).astype(np.int32) for each in strokes], False, 1, 5)
    whole = ndimage.binary_fill_holes(inked)
    labels, _ = ndimage.label(whole & (inked == 0))
    areas = np.bincount(labels.ravel())[1:]
    largest = [n + 1 for n in np.argsort(-areas)[: rng.integers(1, 4)] if areas[n] > 300]
    return [whole] if largest and rng.random() < 0.3 else [labels == n for n in largest]


def passes(mask, spacing, rng):
    """Parallel lines across a region, at any angle, which miss its edge as a hand does."""
    angle = rng.uniform(0, np.pi)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    along, across = turn @ (np.argwhere(mask)[:, ::-1].T * CELL)
    found, at = [], across.min() + spacing / 2
    while at < across.max():
        if len(row := along[np.abs(across - at) < CELL]):
            ends = np.array([[row.min(), at], [row.max(), at]]) + rng.normal(0, [12, 3], (2, 2))
            found.append(ends @ turn)
        at += spacing * rng.uniform(0.6, 1.4)
    return found


def in_strokes(points, shortest, longest, rng):
    cuts = np.cumsum(rng.integers(shortest, longest, len(points)))
    return np.split(points, cuts[cuts < len(points) - 1])


def back_and_forth(mask, spacing, rng):
    turns = [ends[number % 2] for number, ends in enumerate(passes(mask, spacing, rng))]
    return in_strokes(np.array(turns), 6, 60, rng) if turns else []


def round_and_round(mask, spacing, rng):
    radius = rng.uniform(25, 60)
    rows = passes(mask, 1.6 * radius, rng)
    if not rows:
        return []
    route = np.concatenate([ends[:: (-1) ** number] for number, ends in enumerate(rows)])
    travelled = np.append(0, np.linalg.norm(np.diff(route, axis=0), axis=1).cumsum())
    steps = np.arange(0, travelled[-1], 1.5 * spacing / 12)
    centres = np.column_stack([np.interp(steps, travelled, axis) for axis in route.T])
    phase = np.arange(len(steps)) * np.pi / 6
    loops = centres + radius * np.column_stack([np.cos(phase), np.sin(phase)])
    return in_strokes(loops + rng.normal(0, 2, loops.shape), 48, 480, rng)


def coloured(strokes, masks, manner, pen, rng):
    spacing = max(pen[1], 10) * rng.uniform(0.6, 1.3)
    fills = [stroke for mask in masks for stroke in manner(mask, spacing, rng)]
    return [(stroke, PLAIN) for stroke in strokes] + [(stroke, pen) for stroke in fills]


def cases(strokes, rng):
    """Yield the name of each way to draw it, and its strokes with their pens."""

    def any_pen():
        return rng.choice(COLOURS), int(rng.choice(WIDTHS))

    yield "Plain", [(stroke, PLAIN) for stroke in strokes]
    yield "All in the wide pen", [(stroke, (COLOURS[0], WIDTHS[-1])) for stroke in strokes]
    yield "Each stroke in any pen", [(stroke, any_pen()) for stroke in strokes]
    if masks := regions(strokes, rng):
        yield "Those that have an inside, plain", [(stroke, PLAIN) for stroke in strokes]
        for name, manner in [
            ("Back and forth", back_and_forth),
            ("Round and round", round_and_round),
            ("Parallel strokes", passes),
        ]:
            yield f"{name}, in colour", coloured(strokes, masks, manner, any_pen(), rng)
            yield f"{name}, in the lines' own pen", coloured(strokes, masks, manner, PLAIN, rng)


def on_a_pad(drawn):
    pad = Pad()
    for stroke, pen in drawn:
        pad.write(len(pad), join([stroke]), [(0, *pen)])
    return pad


def judged(judge, pad, word):
    """Whether it is named and whether it wins, from all ink and from its lines; and the time."""
    began = time.thread_time()
    lines = pad.ink()
    seconds = time.thread_time() - began
    whole = judge.read(ink := pad.picture().ink)
    read = [whole, whole if len(lines) == len(ink) else judge.read(lines)]
    named = [judge.words[each.probabilities.argmax()] == word for each in read]
    return [*named, *(judge.accepts(each, word) for each in read), seconds]


@click.command()
@common.data_option
@click.option("--coloured", default=3, help="Drawings of each word that are coloured in too.")
def main(data, coloured):
    judge, rng, results = sketch.load(), np.random.default_rng(0), {}
    for path in sorted((data / "train").glob("*.bin")):
        for number, drawing in enumerate(islice(sketch.read(path), *VALIDATION)):
            zoom = rng.uniform(450, 850) / 255
            strokes = [each[:, :2] * zoom + 80 for each in split(drawing.ink)]
            for name, drawn in islice(cases(strokes, rng), None if number < coloured else 1):
                result = judged(judge, on_a_pad(drawn), drawing.word)
                results.setdefault(name, []).append(result)
                if name == "Plain" and drawing.word in SCRIBBLY:
                    results.setdefault("Plain, of scribbly words", []).append(result)
    common.header("", "Drawings", "Top-1, all ink", "Lines", "Wins, all ink", "Lines", "µs")
    for name, rows in results.items():
        shares = [f"{share:.2%}" for share in np.mean(rows, axis=0)[:-1]]
        common.row(name, len(rows), *shares, round(1e6 * np.median(rows, axis=0)[-1]))


if __name__ == "__main__":
    main()
