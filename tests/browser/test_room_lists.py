"""A host's list, from the lobby to the last tick."""

import re

from playwright.sync_api import expect

import large_model
from browser.test_rooms import join, open_room
from browser.visitor import PHONE
from shapes import SHAPES

NARROW = {**PHONE, "viewport": {"width": 320, "height": 640}}


def fits(visitor):
    return visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_typed_list_outlasts_a_reload_and_is_shown_as_text(server, visit):
    host, link = open_room(visit, server.url, device=NARROW, reduced_motion="reduce")
    ada = join(visit, link, "Ada")
    host.page.locator("[name=theme]").select_option("list")
    host.button("Start").click()
    expect(host.page.locator("#list-error")).to_have_text("Write some words first.")
    host.page.locator("[name=theme]").select_option("Fairy tales (needs the large model)")
    expect(ada.page.locator("#listed")).to_contain_text("12")
    host.page.locator("#list-text").fill("<b>estrella</b> = star")
    expect(host.page.locator("#list-entries .judge")).to_have_text(["Inkling"])
    expect(ada.page.locator("#listed")).to_have_text("Words in the list: 1. Rounds: 1.")
    host.page.evaluate("sessionStorage.clear(), localStorage.clear()")
    host.page.reload()
    expect(host.page.locator("#list-text")).to_have_value("<b>estrella</b> = star")
    assert "estrella" not in ada.page.content()
    assert fits(host)
    assert host.accessibility_faults() == []
    host.button("Start").click()
    expect(ada.page.locator("#word")).to_have_text("<b>estrella</b>")
    ada.draw(SHAPES["star"], "touch")
    expect(host.page.locator("#shown-word")).to_have_text("<b>estrella</b>")
    expect(host.page.locator(".tile.won")).to_be_visible()


def test_a_teacher_brings_a_list_by_link_and_ticks_the_drawings(server, visit):
    teacher = visit(f"{server.url}/rooms#words=%E7%94%9F%E6%97%A5%E6%84%BF%E6%9C%9B", NARROW)
    expect(teacher.page.locator("#brought")).to_be_visible()
    teacher.page.get_by_role("button", name="For a class").click()
    expect(teacher.page.locator("#list-entries .judge")).to_have_text(["People only"])
    link = teacher.page.locator("#link").input_value()
    pupil, other = visit(link, NARROW), visit(link, NARROW)
    expect(teacher.page.locator("#headcount")).to_have_text("Playing: 2")
    teacher.button("Start").click()
    expect(pupil.speech).to_contain_text("the host decides")
    pupil.draw(SHAPES["star"], "touch")
    expect(teacher.page.locator("#note")).to_contain_text("Peek at the drawings, tick each")
    teacher.button("Peek at all").click()
    expect(teacher.page.locator(".tile.peeked path").first).to_have_attribute("d", re.compile("^M"))
    teacher.button("That\u2019s right").click()
    expect(pupil.speech).to_contain_text("The host says")
    assert fits(teacher)
    assert teacher.accessibility_faults() == []
    teacher.button("End round").click()
    expect(other.page.locator(".tile.won:not(.covered) .guess")).to_have_text("Right!")
    teacher.page.once("dialog", lambda question: question.accept())
    teacher.button("End game").click()
    expect(other.page.locator("#winner")).to_contain_text("won!")


def test_the_large_model_gets_a_word_of_a_list(large_server, visit):
    host, link = open_room(visit, large_server.url)
    ada, bo = join(visit, link, "Ada"), join(visit, link, "Bo")
    expect(host.page.locator("#headcount")).to_have_text("Playing: 2")
    host.page.locator("[name=mode]").select_option("duel")
    host.page.locator("[name=seconds]").select_option("Untimed")
    host.page.locator("[name=theme]").select_option("list")
    host.page.locator("#list-text").fill("el volcán = volcano")
    expect(host.page.locator("#list-entries .judge")).to_have_text(["Large model"])
    host.button("Start").click()
    expect(bo.page.locator("#shown-word")).to_have_text("__ ______")
    ada.draw([[[9 * each for each in axis] for axis in stroke] for stroke in large_model.VOLCANO])
    expect(ada.speech).to_have_text("Oh, I know! It\u2019s el volcán!", timeout=60_000)
    expect(bo.page.locator("#verdict")).to_contain_text("Inkling has got it")
    expect(ada.best_guess).to_have_text("el volcán")
    expect(bo.page.locator(".tile .guess")).to_have_text("")
