"""Made-up phone photos of a drawing on paper or on a board, for tests and benchmarks."""

import cv2
import numpy as np

PENS = {"pen": (25, 35, 110), "marker": (20, 20, 22), "pencil": (125, 125, 128)}
TABLES = {
    "wood": (150, 105, 62),
    "dark": (48, 46, 50),
    "grey": (150, 150, 152),
    "pale": (205, 190, 165),
    "white": (236, 234, 228),
    "cloth": (70, 100, 140),
}


def ink_of(strokes, side=600, width=3):
    """Return where a pen has been, from 0 to 1, for strokes at any scale."""
    lines = [np.column_stack(stroke[:2]).astype(float) for stroke in strokes]
    page = np.zeros((side, side), np.uint8)
    if lines:
        low, high = np.concatenate(lines).min(axis=0), np.concatenate(lines).max(axis=0)
        zoom = 0.86 * side / ((high - low).max() or 1)
        points = [(np.vstack([x[:1], x]) - (low + high) / 2) * zoom + side / 2 for x in lines]
        cv2.polylines(page, [(16 * x).astype(np.int32) for x in points], 0, 255, width, 16, 4)
    return page / np.float32(255)


def as_file(ink, pen=(0, 0, 0), page=(255, 255, 255)):
    """With no `page` colour, the background is transparent."""
    if page is None:
        return np.dstack([np.full((*ink.shape, 3), pen), 255 * ink]).astype(np.uint8)
    return (page + ink[..., None] * np.subtract(pen, page)).astype(np.uint8)


def photo(
    ink, rng, *, pen="pen", paper="plain", table="wood", shadow="soft", slant=1.0, size=(1600, 1200)
):
    """`paper` is plain, ruled, squared or board. With no `table`, the sheet fills the frame."""
    width, height = size
    sheet = _sheet(ink, rng, pen, paper, round(0.8 * width), round(0.8 * height))
    reach = rng.uniform(0.33, 0.46) if table else 0.62
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * reach * np.array(size)
    corners[:2, 0] *= 1 - slant * rng.uniform(0, 0.2)  # The far edge looks shorter.
    corners[:, 1] *= 1 - slant * rng.uniform(0, 0.12)
    angle = slant * rng.uniform(-0.2, 0.2)
    corners = corners @ [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
    corners += np.array(size) * (0.5 + rng.normal(0, 0.015, (4, 2)) * slant)
    own = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * sheet.shape[1::-1]
    warp = cv2.getPerspectiveTransform(own.astype("f"), corners.astype("f"))
    cover = cv2.warpPerspective(np.ones(sheet.shape[:2], "f"), warp, size)[..., None]
    under = 1 - 0.35 * np.roll(cv2.blur(cover, (9, 9)), (3, 2), (0, 1))[..., None]
    scene = cv2.warpPerspective(sheet, warp, size)
    scene += _table(table or "wood", rng, size) * under * (1 - cover)
    scene = cv2.GaussianBlur(scene * _light(shadow, rng, size), (0, 0), 0.8)
    scene += rng.standard_normal((height, width, 1), "f") * 3
    _, file = cv2.imencode(".jpg", scene.clip(0, 255).astype(np.uint8), [1, 85])
    return cv2.imdecode(file, cv2.IMREAD_COLOR)


def any_photo(ink, rng, **fixed):
    choices = {
        "pen": list(PENS),
        "paper": ["plain", "plain", "ruled", "ruled", "squared"],
        "table": [*TABLES, None],
        "shadow": ["soft", "hard", "band", None],
    }
    chosen = {name: values[rng.integers(len(values))] for name, values in choices.items()}
    return photo(ink, rng, **{**chosen, **fixed})


def _texture(rng, size, cells):
    return cv2.resize(rng.standard_normal(cells, "f"), size, interpolation=cv2.INTER_CUBIC)


def _sheet(ink, rng, pen, paper, width, height):
    board, size = paper == "board", (width, height)
    sheet = np.full((height, width, 3), (45, 70, 58) if board else (238, 235, 226), np.uint8)
    gap = round(height / rng.uniform(16, 30))
    if paper in ("ruled", "squared"):
        for y in range(gap, height, gap):
            cv2.line(sheet, (0, y), (width, y), (165, 190, 222), 1 + (gap > 45), cv2.LINE_AA)
        for x in range(gap, width, gap) if paper == "squared" else [width // 9]:
            colour = (165, 190, 222) if paper == "squared" else (225, 135, 140)
            cv2.line(sheet, (x, 0), (x, height), colour, 1 + (gap > 45), cv2.LINE_AA)
    sheet = sheet.astype("f") + (6 if board else 1.5) * _texture(rng, size, (24, 30))[..., None]
    side = round(height * rng.uniform(0.55, 0.85))
    top, left = ((np.array([height, width]) - side) * rng.uniform(0.35, 0.65, 2)).astype(int)
    amount = cv2.resize(ink, (side, side), interpolation=cv2.INTER_LINEAR)
    if board or pen == "pencil":  # Pressure varies, and the paper's pits are missed.
        grain = 0.12 * _texture(rng, (side, side), (8, 8)) + rng.normal(0, 0.2, (side, side))
        amount = amount * np.clip(0.85 + grain, 0, 1)
    part = sheet[top : top + side, left : left + side]
    part += amount[..., None] * (((232, 232, 225) if board else PENS[pen]) - part)
    return sheet


def _table(kind, rng, size):
    cells, depth = {
        "wood": ((260, 7), 0.1),
        "cloth": ((300, 400), 0.1),
        "pale": ((200, 5), 0.04),
    }.get(kind, ((9, 12), 0.02))
    return np.float32(TABLES[kind]) * (1 + depth * _texture(rng, size, cells))[..., None]


def _light(shadow, rng, size):
    y, x = np.mgrid[-1:1:240j, -1:1:320j]
    light = rng.uniform(0.78, 1.02) * (1 - 0.1 * (x * x + y * y) + rng.normal(0, 0.05) * x)
    angle = rng.uniform(0, 2 * np.pi)
    across = x * np.cos(angle) + y * np.sin(angle) + 0.06 * np.sin(3 * y) - rng.uniform(-0.2, 0.4)
    across = 0.16 - np.abs(across) if shadow == "band" else across
    shade = (1 + np.tanh(across / (0.008 if shadow == "hard" else 0.06))) / 2 * bool(shadow)
    # A shadow is lit by the sky or the room, and so is bluer.
    tinted = light[..., None] * (
        1 - shade[..., None] * rng.uniform(0.25, 0.5) * np.array([1.05, 1, 0.92])
    )
    return cv2.resize(tinted.astype("f") * np.float32([1, 0.97, rng.uniform(0.85, 1)]), size)
