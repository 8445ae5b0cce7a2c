import numpy as np
import pytest
from playwright.sync_api import expect

from browser.drawing import TINY, kept
from shapes import SHAPES, arc, line


def placed(word, left, top, zoom):
    return [(np.array(stroke) * zoom + [[left], [top]]).tolist() for stroke in SHAPES[word]]


HOUSE, STAR = placed("house", -60, 420, 0.6), placed("star", 620, 20, 0.35)


def box(strokes):
    points = np.concatenate(strokes)
    return np.array([*points.min(axis=0), *points.max(axis=0)])


def apart(first, second):
    return (first[2:] < second[:2]).any() or (second[2:] < first[:2]).any()


def open_on(visit, url, strokes, *device):
    """As after a reload, which is quicker than drawing it."""
    drawing = [
        {"points": [[x, y, 1000 * number] for x, y in zip(*stroke, strict=True)], "open": False}
        for number, stroke in enumerate(strokes)
    ]
    visitor = visit(f"{url.rsplit('/', 1)[0]}/healthz", *device, reduced_motion="reduce")
    keep = "([name, ink]) => sessionStorage.setItem('inkling.' + name, JSON.stringify(ink))"
    visitor.page.evaluate(keep, [url.rsplit("/", 1)[1], drawing])
    visitor.page.goto(url)
    return visitor, visitor.page.locator("#things[aria-busy=false] button")


def test_each_thing_is_named_and_a_finger_moves_resizes_and_removes_it(server, visit):
    visitor, names = open_on(visit, f"{server.url}/draw", HOUSE + STAR, TINY)
    expect(names).to_have_text(["house", "star"])
    expect(visitor.speech).to_have_text("I see a house and a star!")
    expect(visitor.best_guess).to_have_text("star")
    before = kept(visitor)
    visitor.button("Pick and move things").click()
    visitor.draw([[[250], [800]]], "touch")
    expect(visitor.best_guess).to_have_text("house")
    assert visitor.accessibility_faults() == []

    visitor.draw([line((800, 200), (300, 600), spacing=80)], "touch")  # Onto the roof.
    moved = box(kept(visitor)[3:])
    assert moved - box(before[3:]) == pytest.approx([-500, 400] * 2, abs=20)
    corner = visitor.page.locator("#resize").bounding_box()
    x, y = corner["x"] + 16, corner["y"] + 16
    for action, step in [("down", 0), ("move", 20), ("move", 40), ("up", 40)]:
        visitor.press("touch", action, (x + step, y + step))
    assert (box(kept(visitor)[3:]) - moved)[2:].min() > 100
    visitor.button("Remove this thing").click()
    expect(names).to_have_text(["house"])

    visitor.button("Undo").click()
    visitor.page.reload()
    expect(names).to_have_text(["house", "star"])  # Though they now overlap.


def test_the_keyboard_does_the_same_and_each_step_can_be_undone(server, visit):
    visitor, names = open_on(visit, f"{server.url}/draw", HOUSE + STAR)
    expect(names).to_have_text(["house", "star"])
    before, press = box(kept(visitor)[:3]), visitor.page.keyboard.press
    names.first.focus()
    for key in ("ArrowRight", "ArrowUp", "-"):
        press(key)
    after = box(kept(visitor)[:3])
    assert (after - before)[:2] == pytest.approx([24, -24])
    assert after[2] - after[0] < before[2] - before[0]
    press("Delete")
    expect(names).to_have_text(["star"])
    for _ in range(4):
        press("Control+z")
    assert box(kept(visitor)[:3]) == pytest.approx(before)


def test_a_circle_in_the_sky_becomes_a_sun_and_the_word_is_for_it_alone(server, visit):
    visitor, names = open_on(visit, f"{server.url}/finish", HOUSE)
    field = visitor.page.get_by_label("Finish it as any word")
    field.fill("sun")
    visitor.draw([arc(760, 240, 80)])
    expect(visitor.speech).to_have_text("There, the sun! Keep it?")
    visitor.button("Keep").click()
    expect(names).to_have_count(2)
    assert apart(box(kept(visitor)[:3]), box(kept(visitor)[3:]))
    names.first.focus()
    expect(visitor.speech).to_contain_text("a house")
    expect(field).to_have_value("")


@pytest.mark.parametrize("typed", ["Add a tree", "tree"])
def test_a_tree_is_added_beside_the_house(server, visit, typed):
    visitor, names = open_on(visit, f"{server.url}/finish", HOUSE, TINY)
    expect(visitor.page.locator("#choices button").first).to_have_text("house")
    visitor.page.get_by_label("Finish it as any word").press_sequentially(f"{typed}\n")
    expect(visitor.speech).to_have_text("There, a tree! Keep it?")
    visitor.button("Keep").click()
    expect(names).to_have_count(2)
    assert apart(box(kept(visitor)[:3]), box(kept(visitor)[3:]))
    visitor.button("Add something").click()
    visitor.button("cloud").click()
    expect(visitor.speech).to_have_text("There, a cloud! Keep it?")
