"""Find room for a new thing: clear of the others, at a size and height that suit its word."""

from collections.abc import Sequence

import numpy as np

from inkling_models.errors import InputError
from inkling_models.sketch import recogniser
from inkling_models.sketch.artist.canvas import Canvas, Size
from inkling_models.sketch.ink import LIFT, Ink
from inkling_models.sketch.scenes.parts import FLAT, WIDE, Floats
from inkling_models.sketch.simplify import extent
from inkling_models.sketch.vocabulary import plain

GRID = 48  # Places tried along each side of the canvas.
GAP = 0.02  # Of the canvas, around each thing.
SHRINKS = 0.88 ** np.arange(14)  # What is tried of the fitting size.
SHRINKING_COST = 0.8  # Halving a thing is as bad as missing its height by half of the canvas.
SKY, GROUND = 0.05, 0.86  # From the top of the canvas: a sun's top, and a house's bottom.
USUAL, SMALLEST, LARGEST = 0.3, 0.12, 0.55  # Of the canvas's shorter side.


def _words(listed: str) -> frozenset[str]:
    return frozenset(map(plain, listed.split(",")))


HIGH = _words(
    "airplane, angel, animal migration, bat, bee, bird, butterfly, ceiling fan, chandelier, cloud,"
    "flying saucer, helicopter, hot air balloon, lightning, moon, mosquito, parachute, rain,"
    "rainbow, snowflake, star, sun"
)
LARGE = _words(
    "aircraft carrier, barn, bridge, castle, church, cruise ship, dragon, elephant, giraffe,"
    "hospital, house, lighthouse, mountain, palm tree, rainbow, roller coaster, skyscraper, train,"
    "The Eiffel Tower, The Great Wall of China, tornado, tree, waterslide, whale, windmill"
)
SMALL = _words(
    "ant, apple, banana, baseball, basketball, bat, bee, bird, blackberry, blueberry, butterfly,"
    "candle, carrot, cat, coffee cup, cookie, crab, cup, dog, donut, duck, feather, fire hydrant,"
    "fish, flower, frog, grass, hedgehog, key, leaf, lollipop, mailbox, moon, mosquito, mouse, mug,"
    "mushroom, owl, parrot, peanut, pear, rabbit, scorpion, snail, snowflake, soccer ball, spider,"
    "squirrel, star, strawberry, sun"
)


def place(ink: Ink, word: str | None, present: Sequence[Ink], size: Size) -> Ink:
    """Return the drawing where it fits best among the things that are present."""
    canvas, sides = Canvas(size), np.array(size, float)
    if not len(ink):
        return ink
    boxes = np.array([_corners(thing) for thing in present]).reshape(-1, 2, 2)
    spans = boxes[:, 1] - boxes[:, 0]
    is_ground = (spans[:, 0] >= WIDE * sides[0]) & (spans[:, 1] < FLAT / 2 * spans[:, 0])
    guesses = [_word(thing) for thing, flat in zip(present, is_ground, strict=True) if not flat]
    name = plain(word) if word else _word(ink)
    fitting = _fitting_size(name, guesses, spans[~is_ground].max(axis=1), min(size))
    standing = boxes[~is_ground][[guess not in HIGH for guess in guesses]]
    ground = _ground(boxes[is_ground], standing, sides[1])
    low, high = _corners(ink)
    shape = (high - low) / (extent(ink) or 1)

    solid = boxes[~is_ground] + GAP * min(size) * np.array([[-1], [1]])
    options = []
    for shrink in SHRINKS:
        span = shape * fitting * shrink
        wanted = SKY * sides[1] if name in HIGH else ground - span[1]
        corners = _free_corners(span, wanted, canvas, solid, boxes[is_ground])
        costs = np.abs(corners[:, 1] - wanted) / sides[1] - SHRINKING_COST * np.log(shrink)
        costs += _crowding(corners + span / 2, solid, sides)
        if len(costs):
            options.append((costs.min(), shrink, *corners[costs.argmin()]))
    if not options:
        raise InputError("there is no room left for another drawing", "noSpace")
    _, shrink, left, top = min(options)
    placed = ink.copy()
    placed[:, :LIFT] = (ink[:, :LIFT] - low) * fitting * shrink / (extent(ink) or 1) + (left, top)
    return placed


def _corners(ink: Ink) -> Floats:
    return np.array([ink[:, :LIFT].min(axis=0), ink[:, :LIFT].max(axis=0)])


def _word(ink: Ink) -> str:
    judge = recogniser.load()
    return plain(judge.words[judge.read(ink).probabilities.argmax()])


def _stature(word: str) -> float:
    return 1.4 if word in LARGE else 0.65 if word in SMALL else 1.0


def _fitting_size(word: str, others: list[str], sizes: Floats, side: float) -> float:
    """Keep to the scale of what is there. Larger things say more about it than specks do."""
    scales = sizes / [_stature(other) for other in others]
    scale = np.average(scales, weights=sizes + 1e-9) if others else USUAL * side
    return float(np.clip(scale * _stature(word), SMALLEST * side, LARGEST * side))


def _ground(lines: Floats, standing: Floats, height: float) -> float:
    """Return the level of a ground line, or else of the foot of the lowest thing."""
    levels: list[float] = standing[:, 1, 1].tolist()
    if len(lines) and lines[:, 0, 1].max() > height / 2:
        return float(lines[:, 0, 1].max())
    return max(levels) if max(levels, default=0) > height / 2 else GROUND * height


def _free_corners(span: Floats, wanted: float, canvas: Canvas, *taken: Floats) -> Floats:
    """Return the top-left corners at which a box is on the canvas and clear of those taken."""
    lefts, tops = np.linspace(canvas.low, canvas.high - span, GRID).T
    tops = np.append(tops, np.clip(wanted - 1e-6, tops[0], tops[-1]))
    corners = np.stack(np.meshgrid(lefts, tops), axis=-1).reshape(-1, 1, 2)
    boxes = np.concatenate(taken)
    overlaps = ((corners < boxes[:, 1]) & (corners + span > boxes[:, 0])).all(axis=2)
    return np.asarray(corners[~overlaps.any(axis=1), 0])


def _crowding(centres: Floats, boxes: Floats, sides: Floats) -> Floats:
    """A slight cost for being near an edge or another thing, which centres it in its gap."""
    outside = np.maximum(boxes[:, 0] - centres[:, None], centres[:, None] - boxes[:, 1])
    clear = np.hypot(*outside.clip(min=0).T).min(axis=0, initial=np.inf)
    room = np.minimum(clear, np.minimum(centres[:, 0], sides[0] - centres[:, 0]))
    return np.asarray(-0.1 * room / sides[0])
