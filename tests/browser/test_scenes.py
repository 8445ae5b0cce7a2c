import re

import numpy as np
import pytest
from playwright.sync_api import expect

from browser.drawing import TINY, choose_pen, fills, kept
from shapes import SHAPES, arc, line


def placed(word, left, top, zoom):
    return [(np.array(stroke) * zoom + [[left], [top]]).tolist() for stroke in SHAPES[word]]


HOUSE, STAR = placed("house", -60, 420, 0.6), placed("star", 620, 20, 0.35)


def scribble(top, bottom):
    """Each turn is there twice, since a visitor's hand skips every other point."""
    return np.repeat([[20, 1000] * 3, np.linspace(top, bottom, 6)], 2, axis=1).tolist()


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
    expect(visitor.speech).to_have_text("There, a tree!")
    expect(names).to_have_count(2)
    assert apart(box(kept(visitor)[:3]), box(kept(visitor)[3:]))
    visitor.button("Add something").click()
    visitor.button("cloud").click()
    expect(visitor.speech).to_have_text("There, a cloud!")


def test_additions_stay_can_be_moved_at_once_and_are_undone_one_by_one(server, visit):
    visitor, names = open_on(visit, f"{server.url}/finish", HOUSE)
    for word in ("sun", "tree"):
        visitor.button("Add something").click()
        visitor.page.locator("#adding").get_by_role("button", name=word).click()
    expect(visitor.speech).to_have_text("There, a tree!")
    visitor.button("Try another").click()
    expect(visitor.speech).to_have_text("There, a tree!")
    expect(names).to_have_count(3)
    before = kept(visitor)
    visitor.button("Pick and move things").click()
    x, y = before[-1][0]
    visitor.draw([line((x, y), (x, y - 100), spacing=50)])
    assert kept(visitor)[-1][0] - before[-1][0] == pytest.approx([0, -100], abs=10)
    for _ in range(3):
        visitor.button("Undo").click()
    expect(names).to_have_count(2)
    visitor.button("Redo").first.click()
    visitor.page.reload()
    expect(names).to_have_count(3)


def test_a_request_gets_its_colour_and_number_and_outlasts_a_cut_network(server, visit):
    visitor, names = open_on(visit, f"{server.url}/finish", HOUSE)
    expect(names).to_have_count(1)
    field = visitor.page.get_by_label("Finish it as any word")
    visitor.page.context.set_offline(True)
    field.fill("Add two red birds please")
    field.press("Enter")
    expect(visitor.speech).to_contain_text("reach the server")
    visitor.page.context.set_offline(False)
    field.press("Enter")
    expect(visitor.speech).to_have_text("There, bird \u00d7 2!")
    expect(names).to_have_count(3)
    assert set(fills(visitor)[3:]) == {"#e8384f"}


def test_the_bubble_stops_offering_an_ending_that_was_undone(server, visit):
    visitor, _ = open_on(visit, f"{server.url}/finish", [])
    visitor.page.get_by_label("Finish it as any word").fill("cat")
    visitor.draw([arc(500, 500, 200)])
    expect(visitor.speech).to_contain_text("Keep it?")
    visitor.button("Undo").click()
    expect(visitor.speech).to_have_text("Draw on, or let me try another.")


@pytest.mark.parametrize("centre", [(940, 90), (940, 940)])
def test_handles_come_with_a_first_tap_and_keep_off_a_thing_in_a_corner(server, visit, centre):
    visitor, names = open_on(visit, f"{server.url}/draw", [*HOUSE, arc(*centre, 70)], TINY)
    expect(names).to_have_count(2)
    visitor.button("Pick and move things").click()
    expect(visitor.button("Remove this thing")).to_be_hidden()
    for _ in range(2):
        visitor.draw([[[centre[0]], [centre[1]]]], "touch")
        expect(visitor.button("Remove this thing")).to_be_visible()
    assert len(kept(visitor)) == 4

    def edges(locator):
        x, y, width, height = locator.bounding_box().values()
        return np.array([x, y, x + width, y + height])

    thing, resize = edges(names.last), edges(visitor.page.locator("#resize"))
    assert apart(thing, edges(visitor.button("Remove this thing")))
    assert apart(thing, resize)
    start = resize[:2] + 16
    for action, step in [("down", 0), ("move", 0.5), ("move", 1), ("up", 1)]:
        visitor.press("touch", action, start + step * (start - (thing[:2] + thing[2:]) / 2))
    assert np.ptp(kept(visitor)[-1], axis=0).min() > 200


def test_what_the_eraser_cuts_in_two_stays_one_thing(server, visit):
    visitor, names = open_on(visit, f"{server.url}/draw", HOUSE + placed("star", 380, 520, 0.45))
    expect(names).to_have_count(2)
    choose_pen(visitor, "Green", "Wide")
    visitor.draw([scribble(920, 1010)])
    expect(names).to_have_count(3)
    choose_pen(visitor, "Eraser")
    visitor.draw([line((250, 400), (250, 1000), spacing=100)])
    expect(names).to_have_text([re.compile("."), "star", "background"])
    names.nth(1).focus()
    before = kept(visitor)
    visitor.page.keyboard.press("Delete")
    assert len(kept(visitor)) == len(before) - 1
    expect(names).to_have_count(2)


@pytest.mark.parametrize("page", ["draw", "finish"])
def test_a_painted_sky_is_neither_named_nor_finished(server, visit, page):
    visitor, names = open_on(visit, f"{server.url}/{page}", HOUSE)
    choose_pen(visitor, "Sky blue", "Wide")
    visitor.draw([scribble(30, 180)])
    expect(names).to_have_text(["house", "background"])
    if page == "finish":
        visitor.button("Try another").click()
    expect(visitor.speech).to_contain_text("a house")


def test_an_unsure_name_is_hedged(server, visit):
    visitor, names = open_on(visit, f"{server.url}/draw", HOUSE + STAR)
    expect(names).to_have_text(["house", "star"])

    def doubt(route):
        answer = route.fetch().json()
        answer["things"][1]["chance"] = 0.12
        route.fulfill(json=answer)

    visitor.page.route("**/api/scene", doubt)
    visitor.page.reload()
    expect(names).to_have_text(["house", "star?"])
    expect(visitor.speech).to_have_text("I see a house and something else!")
