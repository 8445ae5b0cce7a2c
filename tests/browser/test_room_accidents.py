"""Double taps, lost networks, second tabs and crowds, on a room's page."""

import re

import pytest
from playwright.sync_api import expect

from browser.test_rooms import join, open_room
from browser.visitor import PHONE, Visitor
from client import Client, new_player
from shapes import SHAPES, SPECK, tiny, wire

NARROW = {**PHONE, "viewport": {"width": 320, "height": 568}}
OVERFLOWING = """all => all.filter(x => x.scrollWidth > x.clientWidth).map(x => x.textContent)"""


@pytest.fixture
def crowd(shapes_server):
    """Let players in who need no page."""
    clients = []

    def let_in(host, count):
        code = host.page.locator("h1.code").inner_text()
        for number in range(count):
            clients.append(Client(shapes_server.url, new_player(shapes_server.url)))
            clients[-1].enter(code, name=f"Player {number}")
        expect(host.page.locator("#arrivals li")).not_to_have_count(0)
        return clients[-count:]

    yield let_in
    for client in clients:
        client.close()


def big_screen(host):
    with host.page.expect_popup() as opened:
        host.page.get_by_role("link", name="Big screen").click()
    return Visitor(opened.value)


def tap_twice(visitor, button):
    """Slowly, so that the browser does not count it as a double click."""
    button.click(trial=True)
    box = button.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    visitor.page.evaluate(
        """async spot => { for (const _ of [1, 2]) {
            document.elementFromPoint(...spot).click();
            await new Promise(done => setTimeout(done, 500));
        } }""",
        spot,
    )


def test_the_class_sees_the_one_drawing_that_was_approved(shapes_server, visit, crowd):
    teacher, _ = open_room(visit, shapes_server.url, "For a class")
    [pupil], screen = crowd(teacher, 1), big_screen(teacher)
    teacher.button("Start").click()
    round_id, lines = pupil.until(phase="drawing")["round"], screen.page.locator(".tile path")
    pupil.ink(wire(SPECK), round=round_id, pens=[[0, "#ff8800", 30]])
    teacher.button("Peek").click()
    teacher.button("Show").click()
    expect(lines).to_have_attribute("d", "M100 100 104 110h0")
    expect(lines).to_have_css("stroke", "rgb(255, 136, 0)")
    pupil.ink(wire(tiny(SHAPES["star"])), round=round_id)
    teacher.button("Peek").click()
    expect(teacher.page.locator(".tile path")).to_have_attribute("d", re.compile("^M50"))
    expect(lines).to_have_attribute("d", "M100 100 104 110h0")
    tap_twice(teacher, teacher.button("Hide"))
    expect(teacher.page.locator(".tile .cover")).to_be_visible()
    expect(lines).to_have_count(0)
    pupil.until(lambda _: not pupil.member()["shown"])


def test_humans_against_the_ai_in_a_class_says_what_to_do(shapes_server, visit, crowd):
    teacher, link = open_room(visit, shapes_server.url, "For a class")
    [drawer], pupil = crowd(teacher, 1), visit(link, NARROW)
    expect(teacher.page.locator("#arrivals li")).to_have_count(2)
    teacher.page.get_by_label("Game").select_option("duel")
    teacher.button("Start").click()
    drawer.ink(wire(SPECK), round=drawer.until(phase="drawing")["round"])
    expect(pupil.page.locator("#note")).to_contain_text("appears once Inkling recognises it")
    expect(teacher.page.locator("#note")).to_contain_text("press Show")
    expect(teacher.button("Show")).to_be_visible()
    drawer.draw_in_room()
    expect(pupil.page.locator(".tile path")).to_have_attribute("d", re.compile("^M"))
    expect(pupil.page.locator("#note")).to_be_hidden()


def test_the_hosts_slips_do_no_harm(shapes_server, visit, crowd):
    host, link = open_room(visit, shapes_server.url)
    ada = join(visit, link, "Ada")
    expect(host.page.locator("#arrivals li")).to_have_count(1)
    [other] = crowd(host, 1)
    host.button("Players").click()
    tap_twice(host, host.button("Remove").first)
    expect(host.page.locator("#roll .role")).to_have_text(["host", "removed", ""])
    host.button("Let back in").click()
    expect(host.page.locator("#roll .role")).to_have_text(["host", "left", ""])
    host.button("Close").click()
    ada.page.reload()
    expect(ada.page.locator("#greeting")).to_contain_text("Ada")

    host.page.get_by_label("Seconds a round").select_option("Untimed")
    host.page.get_by_label("Rounds").fill("50")
    host.button("Start").click()
    expect(host.page.locator("[name=rounds]:invalid")).to_be_focused()
    host.page.get_by_label("Rounds").fill("2")
    host.button("Start").click()
    assert other.until(phase="drawing")["length"] == 2
    ada.win("touch")
    tap_twice(host, host.button("End round"))
    expect(host.button("Next word")).to_be_enabled()
    score = ada.page.locator("#watching .own-score").inner_text()
    ada.button("Players").click()
    ada.button("Leave the room").click()
    expect(ada.page.get_by_text("name and score are kept")).to_be_visible()
    ada.page.get_by_role("link", name="Go back in").click()
    expect(ada.page.locator("#watching .own-score")).to_have_text(score)

    other.close(), ada.page.close()
    expect(host.page.locator("#note")).to_contain_text("Waiting for players")
    host.button("End game").click()
    expect(host.page.locator("#winner")).to_have_text("Ada won!")
    host.page.get_by_role("link", name="My drawings").click()
    host.page.get_by_role("link", name="Back to the room").click()
    expect(host.page.locator("#winner")).to_have_text("Ada won!")


def test_a_guess_always_gets_an_answer(shapes_server, visit, crowd):
    host, link = open_room(visit, shapes_server.url)
    drawer, _ = crowd(host, 2)
    ada = visit(device=NARROW)
    sockets = []
    ada.page.route_web_socket(
        re.compile("socket.io"), lambda x: sockets.append(x.connect_to_server())
    )
    ada.page.goto(link)
    ada.page.locator("#name").fill("Ada")
    ada.button("Join").click()
    expect(host.page.locator("#arrivals li")).to_have_count(3)
    screen = visit(f"{link}&screen", storage_state=ada.page.context.storage_state())
    host.page.get_by_label("Game").select_option("duel")
    host.page.get_by_label("Seconds a round").select_option("Untimed")
    host.button("Start").click()
    word, field = drawer.until(phase="drawing")["word"], ada.page.get_by_label("Your guess")

    def guess(text, answer):
        field.fill(text)
        field.press("Enter")
        expect(ada.page.locator("#verdict")).to_contain_text(answer)

    guess("W" * 100, "isn\u2019t right")
    expect(ada.page.locator("#remarks li")).to_have_count(1)
    assert ada.page.evaluate("document.documentElement.scrollWidth") == 320
    guess(f"not a {word}", "is close!")
    host.button("Pause").click()
    expect(ada.page.locator("#caption")).to_contain_text("Paused")
    guess(word, "The game is paused")
    expect(field).to_have_value(word)
    host.button("Resume").click()
    ada.page.route("**/socket.io/**", lambda route: route.abort())
    ada.page.route_web_socket(re.compile("socket.io"), lambda x: x.close())
    sockets[-1].close()
    expect(ada.page.locator("#offline p")).to_be_visible()
    guess(word, "get through")
    expect(field).to_have_value(word)
    ada = visit(link, NARROW, storage_state=ada.page.context.storage_state())
    field = ada.page.get_by_label("Your guess")
    guess(word, "You got it!")
    expect(screen.page.locator("#standings .points").first).to_contain_text("+")
    expect(screen.page.locator("#verdict")).to_be_empty()


def test_colours_and_widths_reach_the_wall_and_outlast_a_reload(shapes_server, visit):
    host, link = open_room(visit, shapes_server.url)
    ada = visit(link, NARROW)
    ada.page.locator("#name").fill("Ada")
    ada.button("Join").click()
    expect(host.page.locator("#arrivals li")).to_have_count(1)
    host.page.get_by_label("Seconds a round").select_option("Untimed")
    host.button("Start").click()
    ada.button("Pens and eraser").click()
    for name in ("Red", "Wide"):
        ada.page.get_by_role("radio", name=name).check()
    ada.page.keyboard.press("Escape")
    ada.draw(SPECK, "touch")
    lines = host.page.locator(".tile path")
    expect(lines).to_have_css("stroke", "rgb(232, 56, 79)")
    expect(lines).to_have_css("stroke-width", "40px")
    ada.page.reload()
    expect(ada.page.locator("#others")).to_be_in_viewport(ratio=1)
    ada.draw(tiny(SHAPES["star"]), "touch")
    expect(lines.last).to_have_attribute("d", re.compile("M[45]"))
    expect(lines.first).to_have_css("stroke", "rgb(232, 56, 79)")


def test_a_class_of_25_fits(shapes_server, visit, crowd):
    projector = {"viewport": {"width": 1280, "height": 720}}
    teacher, link = open_room(visit, shapes_server.url, "For a class", device=projector)
    pupils, screen = crowd(teacher, 25), big_screen(teacher)
    phone = visit(link, NARROW, storage_state=teacher.page.context.storage_state())
    expect(teacher.page.locator("#arrivals li")).to_have_count(25)
    teacher.button("Start").click()
    for number, pupil in enumerate(pupils):
        room = pupil.until(phase="drawing")
        drawn = SHAPES[room["word"]] if number % 3 else tiny(SHAPES["sun"])
        pupil.ink(wire(drawn), round=room["round"], pens=[[0, "#e0482f", 20]] * (number % 2))
    for each in (teacher, screen, phone):
        expect(each.page.locator(".tile.won")).to_have_count(16)
        assert each.page.locator("main .name:visible").evaluate_all(OVERFLOWING) == []
    for each in (teacher, phone):
        expect(each.button("End round")).to_be_in_viewport(ratio=1)
    expect(screen.page.locator(".tile").last).to_be_in_viewport(ratio=1)


def test_a_code_that_cannot_be_one_is_explained(shapes_server, visit):
    guest = visit(f"{shapes_server.url}/r", NARROW)
    guest.page.get_by_label("Join with a code").fill("!!!")
    guest.button("Join").click()
    expect(guest.page.locator("#code-problem")).to_contain_text("six letters and digits")
    expect(guest.page.get_by_label("Join with a code")).to_have_value("!!!")
