import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from inkling_models import images, sketch
from inkling_models.sketch.artist.redrawing import likeness
from inkling_models.sketch.ink import from_strokes
from photographs import as_file, ink_of, photo
from shapes import SHAPES, arc, line

HOUSE = SHAPES["house"]
BLANK = np.zeros((60, 60), np.float32)
SMALL = (1000, 750)
SCENES = [
    {"pen": "pen", "paper": "plain", "table": "wood", "shadow": "soft"},
    {"pen": "pencil", "paper": "ruled", "table": "dark", "shadow": "hard"},
    {"pen": "pencil", "paper": "plain", "table": "pale", "shadow": "band"},
    {"pen": "marker", "paper": "squared", "table": "cloth", "shadow": "hard"},
    {"pen": "pen", "paper": "ruled", "table": None, "shadow": "soft"},
    {"pen": "pen", "paper": "plain", "table": "grey", "shadow": None},
    {"pen": "pencil", "paper": "plain", "table": "white", "shadow": None},
    {"paper": "board", "table": "wood", "shadow": "soft"},
    {"paper": "board", "table": None, "shadow": None},
]


def describe(scene):
    return "-".join(map(str, scene.values()))


def resembles(traced, strokes):
    return likeness([from_strokes(traced)], from_strokes(strokes))[0] > 0.9


def points(strokes):
    return np.concatenate(strokes, axis=1).T


@pytest.mark.parametrize("word", SHAPES)
@pytest.mark.parametrize(("side", "width"), [(96, 2), (600, 1), (600, 22), (3000, 9)])
def test_a_file_is_named_at_any_size_and_pen(word, side, width):
    traced = sketch.trace(as_file(ink_of(SHAPES[word], side, width)))
    assert sketch.guess(traced)[0].word == word


@pytest.mark.parametrize(
    ("pen", "page"),
    [
        ((0, 0, 0), None),
        ((255, 255, 255), None),
        ((240, 240, 230), (30, 60, 45)),
        ((250, 220, 30), (255, 255, 255)),
        ((200, 200, 200), (255, 255, 255)),
        ((200, 30, 30), (150, 200, 250)),
    ],
)
def test_colours_and_transparency_make_no_difference(pen, page):
    assert resembles(sketch.trace(as_file(ink_of(HOUSE, width=5), pen, page)), HOUSE)


@pytest.mark.parametrize("side", [200, 2600])
def test_strokes_lie_on_the_lines_in_the_pictures_own_pixels(side):
    ink = np.pad(ink_of(HOUSE, side, side // 50), [(0, side // 3), (side // 2, 0)])
    xs, ys = points(sketch.trace(as_file(ink))).astype(int).T
    assert ink[ys, xs].min() > 0.5
    rows, columns = np.nonzero(ink > 0.5)
    assert np.ptp(xs) == pytest.approx(np.ptp(columns), rel=0.1)
    assert np.ptp(ys) == pytest.approx(np.ptp(rows), rel=0.1)


@pytest.mark.parametrize(
    ("strokes", "count"),
    [
        ([arc(500, 500, 300)], 1),
        ([line((0, 0), (900, 800)), line((0, 800), (900, 0))], 2),
        ([arc(500, 500, 300), [[400], [400]], [[600], [400]]], 3),
        (SHAPES["sun"], 9),
    ],
)
def test_the_pen_goes_through_crossings_and_keeps_dots(strokes, count):
    assert len(sketch.trace(as_file(ink_of(strokes, width=9)))) == count


def test_a_filled_shape_gives_its_outline():
    ink = cv2.circle(np.zeros((400, 400), np.float32), (200, 200), 150, 1, cv2.FILLED)
    radii = np.linalg.norm(points(sketch.trace(as_file(ink))) - 200, axis=1)
    assert radii == pytest.approx(150, abs=4)


def test_a_speck_of_dust_does_not_shrink_the_drawing():
    ink = np.pad(ink_of(HOUSE, 300), [(0, 400), (0, 400)])
    ink[650:653, 650:653] = 1
    assert resembles(sketch.trace(as_file(ink)), HOUSE)


@pytest.mark.parametrize("scene", SCENES, ids=describe)
@pytest.mark.parametrize("word", ["house", "ladder"])
def test_a_photo_gives_the_drawing_alone(scene, word):
    taken = photo(ink_of(SHAPES[word], width=4), np.random.default_rng(3), size=SMALL, **scene)
    traced = sketch.trace(taken)
    assert sketch.guess(traced)[0].word == word
    assert np.ptp(points(traced), axis=0).max() < 0.8 * SMALL[1]
    assert ((points(traced) >= 0) & (points(traced) <= SMALL)).all()


def test_a_slanted_sheet_is_straightened():
    taken = photo(ink_of(SHAPES["ladder"]), np.random.default_rng(2), slant=2, size=SMALL)
    assert resembles(sketch.trace(taken), SHAPES["ladder"])


def on_paper(page):
    """The page as a camera or a scanner sees it: off-white, unevenly lit and grainy."""
    light = np.linspace(0.93, 0.8, page.shape[1])[:, None] * (1, 0.98, 0.92)
    grain = np.random.default_rng(0).normal(0, 2, (*page.shape[:2], 1))
    return (page * light + grain).clip(0, 255).astype(np.uint8)


@pytest.mark.parametrize("outlined", [True, False])
def test_crayon_is_not_traced_line_by_line(outlined):
    disc = cv2.circle(np.zeros((900, 900), np.uint8), (450, 450), 200, 1, cv2.FILLED)
    streaks = np.random.default_rng(0).uniform(0.4, 1, 300).repeat(3)
    page = as_file(disc * streaks, pen=(230, 40, 40))
    if outlined:
        cv2.circle(page, (450, 450), 200, (30, 30, 30), 5)
    radii = np.linalg.norm(points(sketch.trace(on_paper(page))) - 450, axis=1)
    assert radii == pytest.approx(200, abs=15)


def test_a_scanners_dark_edges_are_left_out():
    page = as_file(np.pad(ink_of(HOUSE), 150))
    page[:, :8] = page[-8:] = 60
    assert resembles(sketch.trace(on_paper(page)), HOUSE)


def test_a_line_near_the_sheets_edge_is_kept():
    page = as_file(ink_of(HOUSE, 660)[25:-25])
    table = np.full((900, 1000, 3), (150, 105, 62), np.uint8)
    table[150 : 150 + page.shape[0], 170 : 170 + page.shape[1]] = page
    assert resembles(sketch.trace(on_paper(table)), HOUSE)


def test_a_printed_page_is_refused():
    page = np.full((700, 900, 3), 255, np.uint8)
    for y in range(80, 640, 36):
        cv2.putText(page, "Pack my box with five dozen jugs of water", (60, y), 0, 1, (0, 0, 0), 1)
    with pytest.raises(sketch.InputError, match="does not look like a line drawing"):
        sketch.trace(on_paper(page))


def test_the_ruling_of_a_clean_scan_is_left_out():
    page = as_file(ink_of(HOUSE), pen=(40, 40, 40))
    page[20::30] = np.minimum(page[20::30], (170, 195, 230))
    assert resembles(sketch.trace(page), HOUSE)


def test_a_drawing_of_straight_lines_is_not_taken_for_ruling():
    bars = [line((x, 0), (x, 800)) for x in range(0, 900, 100)]
    assert len(sketch.trace(as_file(ink_of(bars), pen=(150, 150, 150)))) == len(bars)


@pytest.mark.parametrize("scene", SCENES, ids=describe)
def test_a_photo_of_a_blank_sheet_gives_no_strokes(scene):
    assert sketch.trace(photo(BLANK, np.random.default_rng(3), size=SMALL, **scene)) == []


@pytest.mark.parametrize("colour", [(255, 255, 255, 255), (0, 0, 0, 255), (0, 0, 0, 0)])
@pytest.mark.parametrize("shape", [(1, 1), (300, 400), (2, 5000)])
def test_a_blank_file_gives_no_strokes(colour, shape):
    assert sketch.trace(np.full((*shape, 4), colour, np.uint8)) == []


@pytest.mark.parametrize("cells", [12, 60, 600])
def test_a_picture_that_is_no_line_drawing_is_refused(cells):
    patches = np.random.default_rng(0).integers(256, size=(cells, cells, 3), dtype=np.uint8)
    with pytest.raises(sketch.InputError, match="does not look like a line drawing"):
        sketch.trace(cv2.resize(patches, (600, 600), interpolation=cv2.INTER_CUBIC))


@given(
    arrays.arrays(np.uint8, st.tuples(st.integers(1, 6), st.integers(1, 6), st.integers(3, 4))),
    st.sampled_from([1, 2, 9, 70]),
)
def test_any_picture_gives_strokes_inside_it_or_a_message(cells, zoom):
    image = cells.repeat(zoom, axis=0).repeat(zoom, axis=1)
    try:
        traced = sketch.trace(image)
    except sketch.InputError:
        return
    assert not traced or ((points(traced) >= 0) & (points(traced) <= image.shape[1::-1])).all()


def test_a_picture_or_its_path_will_do_for_strokes(tmp_path):
    image, path = as_file(ink_of(HOUSE[:1])), tmp_path / "walls.png"
    path.write_bytes(images.encode(image))
    traced = sketch.trace(image)
    for drawing in (image, path, next(sketch.read(path))):
        assert sketch.guess(drawing) == sketch.guess(traced)
        assert sketch.finish(drawing, "house", 1) == sketch.finish(traced, "house", 1)
        assert sketch.fingerprint(drawing) == sketch.fingerprint(traced)
    with pytest.raises(sketch.InputError, match="stroke 1 is not"):
        sketch.guess(str(path))
