import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from browser.drawing import fills
from browser.visitor import PHONE
from shapes import SHAPES, line

WALLS = SHAPES["house"][:1]


@pytest.fixture
def together(server, visit):
    visitor = visit(f"{server.url}/finish", PHONE)
    visitor.page.get_by_label("Finish it as any word").fill("castle")
    visitor.page.keyboard.press("Enter")
    visitor.draw(WALLS, "touch")
    expect(visitor.speech).to_contain_text("a castle")
    return visitor


def test_the_ai_carries_on_in_its_own_colour_and_can_be_kept_and_undone(together):
    expect(together.speech).to_contain_text("Keep it?")
    together.button("Keep").click()
    together.page.reload()
    first, *rest = fills(together)
    assert rest
    assert first not in rest
    root = ElementTree.fromstring(together.save("Save as animated SVG")[1])
    assert len(root.findall(".//{*}animate")) == 1 + len(rest)
    together.button("Clear").click()
    together.page.keyboard.press("Control+z")
    assert fills(together) == [first, *rest]


def test_a_word_typed_without_enter_is_used_and_keep_and_save_take_what_is_shown(server, visit):
    visitor = visit(f"{server.url}/finish", reduced_motion="reduce")
    field, asked = visitor.page.get_by_label("Finish it as any word"), []
    visitor.page.on("request", lambda each: "api/finish" in each.url and asked.append(each))
    field.press_sequentially("cat")
    visitor.draw(SHAPES["sun"][:1])
    expect(visitor.speech).to_have_text("There, a cat! Keep it?")
    expect(visitor.canvas).to_be_focused()
    field.press_sequentially("s")
    name, shown = visitor.save("Save as SVG")
    visitor.page.keyboard.press("Escape")
    visitor.button("Keep").click()
    assert (name, len(asked)) == ("inkling-cat.svg", 1)
    assert visitor.save("Save as SVG")[1] == shown
    visitor.button("Clear").click()
    expect(field).to_have_value("")


def test_undo_takes_the_ais_part_first(together):
    together.button("Undo").click()
    assert len(fills(together)) == 1


def test_pen_down_stops_it_and_it_resumes_from_the_new_drawing(together):
    together.press("touch", "down", together.on_screen(line((500, 900), (600, 900)))[0])
    stopped = together.ink()
    together.page.wait_for_timeout(1200)
    assert together.ink() == stopped
    together.press("touch", "up", (0, 0))
    expect(together.button("Keep")).to_be_enabled()


def test_runners_up_can_be_tapped_and_unknown_words_get_suggestions(together):
    runner_up = together.page.locator("#choices button").nth(1)
    runner_up.click()
    expect(runner_up).to_have_attribute("aria-pressed", "true")
    together.page.get_by_label("Finish it as any word").fill("<b>girafe")
    together.page.keyboard.press("Enter")
    expect(together.speech).to_contain_text("Try giraffe")
    assert together.accessibility_faults() == []


def test_hints_finish_it_for_me_and_how_i_would_draw_it(shapes_server, visit):
    visitor = visit(shapes_server.url, reduced_motion="reduce")
    visitor.word()
    visitor.button("Hint \u221225").click()
    expect(visitor.speech).to_contain_text("Trace")
    assert visitor.ink() > 0
    expect(visitor.best_guess).to_be_empty()
    visitor.win()
    expect(visitor.page.locator("#stamp")).to_have_text(re.compile(r"\+(1[0-7]|[7-9])\d"))
    visitor.button("Clear").click()
    visitor.button("Finish it for me").click()
    expect(visitor.speech).to_contain_text("how I")
    assert visitor.ink() > 0
    for number in range(1, 7):
        expect(visitor.page.locator("#progress")).to_contain_text(f"Word {number}")
        visitor.page.locator("#advance").click()
    visitor.page.locator(".card").last.click()
    with visitor.page.expect_response("**/api/finish"):
        visitor.page.get_by_text("How I would draw it").click()
    visitor.page.wait_for_timeout(500)
    assert visitor.ink(visitor.page.locator("#my-way canvas")) > 0


def test_reverse_mode(shapes_server, visit):
    visitor = visit(f"{shapes_server.url}/reverse", PHONE)
    page = visitor.page
    visitor.button("Start").click()
    expect(visitor.speech).to_have_text("What am I drawing?")
    page.wait_for_timeout(1500)
    early = visitor.ink()
    page.keyboard.type("<i>zebra</i>\n")
    expect(visitor.speech).to_contain_text("<i>zebra</i>")
    for word in SHAPES:
        if not visitor.button("Next word").is_visible():
            page.get_by_label("Your guess").fill(word.upper() + "x")
            visitor.button("Guess").click()
            page.wait_for_timeout(200)
    expect(visitor.speech).to_contain_text("Yes!")
    assert visitor.ink() > early > 0
    assert visitor.accessibility_faults() == []
