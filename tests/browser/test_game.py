import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from browser.visitor import DESKTOP, PHONE
from running import Server
from shapes import SHAPES, line

SLIP = [line((60, 60), (60, 200))]


def test_a_round_against_the_shipped_model(server, visit):
    visitor = visit(device=PHONE)
    visitor.open_on_a_shape(f"{server.url}/")
    visitor.page.wait_for_timeout(1500)
    expect(visitor.page.get_by_role("timer")).to_have_text("20")
    visitor.win("touch")
    expect(visitor.page.locator("#score")).to_have_text(re.compile(r"[12]\d\d points"))
    expect(visitor.button("Next word")).to_be_focused()
    assert visitor.page.evaluate("[scrollY, visualViewport.scale, `${getSelection()}`]") == [
        0,
        1,
        "",
    ]


def test_a_whole_game_and_its_results(shapes_server, visit):
    visitor = visit(shapes_server.url)
    page = visitor.page
    first = visitor.win()
    visitor.button("Next word").dblclick()
    for number in range(2, 6):
        expect(page.locator("#progress")).to_have_text(f"Word {number} of 6")
        assert visitor.ink() == 0
        visitor.button("Skip").click()
    expect(page.locator("#progress")).to_have_text("Word 6 of 6")
    visitor.win()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="I guessed 2 of 6!")).to_be_focused()
    expect(page.locator("#best")).to_have_text("Your best yet!")

    page.reload()
    expect(page.locator(".card")).to_have_count(6)
    page.locator(".card").first.click()
    expect(page.locator("#thoughts .wanted").last).to_contain_text(first)
    expect(page.locator("#thoughts .later")).to_have_count(0)
    name, svg = visitor.save("Save as SVG")
    assert name == f"inkling-{first}.svg"
    assert len(ElementTree.fromstring(svg).findall("{*}path")) == len(SHAPES[first])
    assert visitor.save("Save as PNG")[1].startswith(b"\x89PNG")
    assert visitor.ink(page.locator("#review .review > canvas")) > 0

    page.keyboard.press("Escape")
    visitor.button("Play again").click()
    expect(page.locator("#progress")).to_have_text("Word 1 of 6")
    assert visitor.ink() == 0


def test_a_streak_ends_on_a_miss_whatever_the_devices_clock_says(shapes_server, visit):
    visitor = visit()
    visitor.page.clock.set_system_time("1999-12-31T23:59:50")
    visitor.page.goto(f"{shapes_server.url}/streak")
    visitor.win()
    visitor.button("Next word").click()
    expect(visitor.page.get_by_role("timer")).to_have_text("17")
    expect(visitor.speech).to_contain_text("Out of time", timeout=25_000)
    visitor.button("See results").click()
    expect(visitor.page.locator("#summary")).to_have_text("A streak of 1!")


def test_a_reload_keeps_the_word_score_and_drawing(shapes_server, visit):
    visitor = visit(shapes_server.url)
    word = visitor.win()
    score, ink = visitor.page.locator("#score").text_content(), visitor.ink()
    visitor.page.reload()
    expect(visitor.best_guess).to_have_text(word)
    expect(visitor.page.locator("#score")).to_have_text(score)
    assert (visitor.word(), visitor.ink()) == (word, pytest.approx(ink, rel=0.01))


def test_ink_drawn_while_the_server_is_away_counts_on_its_return(shapes_model, tmp_path, visit):
    with Server(tmp_path, INKLING_MODEL=shapes_model) as server:
        visitor = visit(server.url)
        word = visitor.word()
        server.stop()
        expect(visitor.page.get_by_text("Reconnecting")).to_be_visible()
        visitor.draw(SHAPES[word])
        server.start()
        expect(visitor.speech).to_contain_text("Oh, I know!")
        assert visitor.word() == word


def test_it_speaks_only_when_asked(shapes_server, visit):
    visitor = visit(shapes_server.url)
    visitor.page.evaluate("said = []; speechSynthesis.speak = line => said.push(line.text); 0")
    visitor.draw(SLIP)
    visitor.button("Clear").click()
    assert visitor.page.evaluate("said") == []
    visitor.button("Speak aloud").click()
    visitor.win()
    assert visitor.page.evaluate("said")[-1].startswith("Oh, I know!")


@pytest.mark.parametrize(("device", "theme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_each_screen_is_accessible(shapes_server, visit, device, theme):
    visitor = visit(
        f"{shapes_server.url}/streak", device, color_scheme=theme, reduced_motion="reduce"
    )
    visitor.win()
    assert visitor.accessibility_faults() == []
    visitor.button("Next word").click()
    visitor.button("End streak").click()
    expect(visitor.button("Play again")).to_be_visible()
    assert visitor.accessibility_faults() == []
    visitor.page.locator(".card").first.click()
    assert visitor.accessibility_faults() == []
