"""What holds for every page."""

import re

import pytest
from playwright.sync_api import expect

from browser.visitor import DESKTOP, PHONE
from inkling.game.words import spellings
from inkling.locales import LOCALES
from shapes import SHAPES


@pytest.mark.parametrize(
    ("device", "theme", "locale"), [(PHONE, "light", "zh-CN"), (DESKTOP, "dark", "en-GB")]
)
def test_every_page_in_the_menu_fits_and_is_accessible(server, visit, device, theme, locale):
    visitor = visit(server.url, device, color_scheme=theme, locale=locale, reduced_motion="reduce")
    visitor.page.locator("#menu-toggle").click()
    assert visitor.accessibility_faults() == []
    links = visitor.page.locator("#menu div a").evaluate_all("all => all.map(link => link.href)")
    assert len(links) == 17
    for link in links:
        assert visitor.page.goto(link).ok
        assert (
            visitor.page.evaluate("document.documentElement.scrollWidth")
            <= device["viewport"]["width"]
        )
        assert (link, visitor.accessibility_faults()) == (link, [])


def test_the_game_loads_in_under_100_kilobytes(server, visit):
    visitor = visit(server.url, PHONE)
    visitor.word()
    sizes = visitor.page.evaluate("performance.getEntries().map(each => each.encodedBodySize ?? 0)")
    assert 30_000 < sum(sizes) < 100_000


def test_a_round_and_a_typed_guess_in_chinese(shapes_server, visit):
    visitor = visit(shapes_server.url, PHONE)
    page = visitor.page
    visitor.button("Menu").click()
    page.get_by_role("link", name="简体中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    page.evaluate("said = []; speechSynthesis.speak = line => said.push([line.lang, line.text]); 0")
    visitor.button("朗读").click()
    name = LOCALES["zh"].label(word := visitor.word())
    visitor.draw(SHAPES[word], "touch")
    expect(visitor.speech).to_have_text(re.compile(f"我知道了.是{name}"))
    expect(visitor.best_guess).to_have_text(name)
    assert page.evaluate("said")[-1] == ["zh-Hans", visitor.speech.text_content()]
    assert visitor.accessibility_faults() == []

    page.goto(f"{shapes_server.url}/reverse")
    visitor.button("开始").click()
    expect(visitor.speech).to_contain_text("我在画什么")
    for each in SHAPES:
        page.locator("#answer").fill(spellings(each)[-1])
        page.locator("#answer").press("Enter")
    expect(page.locator("#stage")).to_have_attribute("data-outcome", "won")
