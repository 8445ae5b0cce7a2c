"""Drawings of our own making, as Quick Draw's `[[xs, ys], ...]` on the 1024 canvas."""

import io
import struct

import numpy as np


def line(*corners, spacing=14):
    """A stroke through the corners, with points as dense as a pen's."""
    corners = np.array(corners, float)
    distance = np.r_[0, np.hypot(*np.diff(corners, axis=0).T).cumsum()]
    stops = np.union1d(np.arange(0, distance[-1], spacing), distance)
    return [np.interp(stops, distance, axis).round(1).tolist() for axis in corners.T]


def arc(x, y, wide, high=None, start=0, stop=360):
    angles = np.radians(np.linspace(start, stop, 40))
    return line(*zip(x + wide * np.cos(angles), y - (high or wide) * np.sin(angles), strict=True))


def ray(degrees):
    way = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    return line(512 + 210 * way, 512 + 350 * way)


SHAPES = {
    "house": [
        line((270, 470), (274, 830), (756, 826), (750, 470)),
        line((210, 474), (512, 190), (812, 466), (210, 474)),
        line((450, 826), (452, 640), (572, 636), (574, 826)),
    ],
    "sun": [arc(512, 512, 160), *map(ray, range(5, 360, 45))],
    "star": [line((300, 830), (510, 170), (720, 836), (170, 420), (856, 414), (300, 830))],
    "envelope": [
        line((180, 300), (184, 720), (846, 724), (840, 296), (180, 300)),
        line((180, 300), (512, 560), (840, 296)),
    ],
    "ladder": [
        line((380, 140), (372, 890)),
        line((640, 136), (650, 886)),
        *(line((378, y), (644, y - 4)) for y in range(260, 860, 135)),
    ],
    "umbrella": [
        arc(512, 470, 330, 280, 0, 180),
        line((182, 470), (842, 470)),
        line((512, 470), (514, 800), (496, 850), (450, 868), (406, 848), (392, 800)),
    ],
    "snowman": [arc(512, 220, 90), arc(512, 440, 130), arc(512, 740, 170)],
}


def wobbled(strokes, rng):
    """The same drawing by another hand."""
    warp = np.eye(2) + rng.normal(0, 0.07, (2, 2))
    return [(warp @ stroke + rng.normal(0, 8, (2, 1))).tolist() for stroke in strokes]


def wire(strokes):
    """As the ink event's (x, y, p1, p2, p3)."""
    return [
        [x, y, int(i < len(xs)), int(i == len(xs)), 0]
        for xs, ys in strokes
        for i, (x, y) in enumerate(zip(xs, ys, strict=True), 1)
    ]


def binary(strokes):
    """As one record of a .bin file."""
    points = np.concatenate(strokes, axis=1)
    low, side = points.min(axis=1, keepdims=True), np.ptp(points, axis=1).max()
    record = struct.pack("<Q2sbIH", 0, b"ZZ", 1, 0, len(strokes))
    for stroke in strokes:
        scaled = ((stroke - low) * 255 / side).round().astype(np.uint8)
        record += struct.pack("<H", scaled.shape[1]) + scaled.tobytes()
    return record


def stroke3(strokes):
    """As sketch-rnn's rows of (dx, dy, lift)."""
    rows = np.array(wire(strokes)).round().astype(np.int16)
    return np.column_stack([np.diff(rows[:, :2], axis=0, prepend=rows[:1, :2]), rows[:, 3]])


def npz(**arrays):
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()


def svg(strokes):
    lines = (" ".join(f"{x},{y}" for x, y in zip(*stroke, strict=True)) for stroke in strokes)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1024 1024">'
        '<g fill="none" stroke="black" stroke-width="6">'
        + "".join(f'<polyline points="{points}"/>' for points in lines)
        + "</g></svg>"
    )


# Not one of Quick Draw's words.
KITE = [
    line((512, 120), (720, 330), (512, 640), (304, 330), (512, 120)),
    line((512, 120), (512, 640)),
    line((304, 330), (720, 330)),
    line((512, 640), (450, 720), (560, 800), (470, 900)),
]


def kites(count, seed=0):
    rng = np.random.default_rng(seed)
    return [wobbled(KITE, rng) for _ in range(count)]


def tiny(strokes):
    """Too small ever to win a round, though it is guessed as at any size."""
    return [(500 + np.array(stroke) / 90).tolist() for stroke in strokes]


SPECK = [[[100, 104], [100, 110]]]  # Ink that cannot win either.
