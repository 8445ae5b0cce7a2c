import numpy as np
from playwright.sync_api import expect

from browser.drawing import TINY, choose_pen
from shapes import SHAPES

STORED = "JSON.parse(sessionStorage['inkling.studio'])"


def put(word, x, y, scale):
    return [(np.array(stroke) * scale + [[x], [y]]).tolist() for stroke in SHAPES[word]]


def choose(page, tool):
    page.get_by_text(tool, exact=True).click()
    expect(page.locator("#offered")).to_have_attribute("aria-busy", "false")


def test_each_tool_works_on_the_newest_thing_in_its_pen_and_leaves_the_rest(server, visit):
    visitor = visit(f"{server.url}/studio", reduced_motion="reduce")
    page, words = visitor.page, visitor.page.locator("#cards .word")
    visitor.draw(put("house", 0, 400, 0.6))
    choose_pen(visitor, "Orange")
    page.keyboard.press("Escape")
    visitor.draw(put("sun", 560, 0, 0.45))
    expect(words).to_have_text(["sun"] * 6)
    house = page.evaluate(STORED)[:3]
    choose(page, "Many words")
    assert len(set(words.all_text_contents())) > 3
    for tool in ("Redraw", "Correct"):
        choose(page, tool)
        expect(words).to_have_text(["sun"] * 6)
    choose(page, "As another")
    page.get_by_label("Into").fill("cat")
    page.keyboard.press("Enter")
    expect(words).to_have_text(["cat"] * 6)
    assert visitor.accessibility_faults() == []
    words.first.click()
    visitor.button("Put it on my canvas").click()
    drawing = page.evaluate(STORED)
    assert drawing[:3] == house
    assert {stroke["colour"] for stroke in drawing[3:]} == {"#fb8b24"}
    assert min(x for stroke in drawing[3:] for x, _, _ in stroke["points"]) > 490
    visitor.button("Pick and move things").click()
    visitor.draw([[[300], [760]]])
    expect(page.locator("#mine")).to_have_attribute("placeholder", "house")


def test_a_finished_drawing_is_not_offered_back_unchanged_and_outlasts_an_outage(server, visit):
    visitor = visit(f"{server.url}/studio", TINY, reduced_motion="reduce")
    page, cards = visitor.page, visitor.page.locator("#cards li")
    expect(cards).to_have_count(6)
    page.context.set_offline(True)
    visitor.draw(SHAPES["star"])
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    expect(cards).to_have_count(0)
    expect(page.get_by_text("Drawing…")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#tip")).to_contain_text("a star already")
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    expect(cards.first).to_be_in_viewport(ratio=0.9)
    expect(visitor.canvas).to_be_in_viewport(ratio=1)
    cards.first.click()
    use = visitor.button("Put it on my canvas")
    assert use.evaluate("button => button.scrollWidth <= button.clientWidth")


def test_a_pinned_drawing_shows_keeps_its_word_and_outlasts_a_reload(server, visit):
    visitor = visit(f"{server.url}/studio", reduced_motion="reduce")
    page, ends = visitor.page, visitor.page.locator("#morph .slider span")
    visitor.draw(SHAPES["umbrella"])
    page.get_by_label("Mine is").fill("mushroom")
    choose(page, "Morph")
    visitor.button("Pin as the start").click()
    expect(page.locator("#tip")).to_contain_text("Pinned")
    expect(page.get_by_label("Mine is")).to_have_value("")
    page.reload()
    assert visitor.ink(page.get_by_label("The pinned drawing")) > 0
    visitor.draw(SHAPES["star"])
    expect(ends).to_have_text(["mushroom", "star"])
    expect(page.locator("#tip")).to_have_text("Slide from the pinned drawing to this one.")
    page.locator("#between").fill("12")
    visitor.button("Open this drawing").click()
    assert visitor.save("Save as PNG")[0] == "inkling-star.png"
    page.keyboard.press("Escape")
    page.locator("#between").fill("0")
    visitor.button("Open this drawing").click()
    visitor.button("Put it on my canvas").click()
    expect(page.locator("#mine")).to_have_attribute("placeholder", "umbrella")
