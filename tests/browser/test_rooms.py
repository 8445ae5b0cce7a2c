"""Every page here is on an insecure origin, as it is for phones on a laptop's Wi-Fi."""

import re

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from browser.visitor import PHONE, insecure
from running import Server
from shapes import SHAPES, SPECK

RUDE = "<img src=x onerror=a()>"


def open_room(visit, url, kind="For a party", **options):
    host = visit(f"{url}/r", **options)
    host.page.get_by_role("button", name=kind).click()
    expect(host.page.locator("#link")).to_have_value(re.compile("key="))
    return host, host.page.locator("#link").input_value()


def join(visit, link, name, **options):
    player = visit(link, PHONE, **options)
    player.page.get_by_label("What\u2019s your name?").fill(name)
    player.button("Join").click()
    return player


def test_a_race_from_the_qr_code_to_the_podium(shapes_server, visit):
    host, link = open_room(visit, insecure(shapes_server.url), reduced_motion="reduce")
    assert host.page.evaluate("isSecureContext") is False
    shot = cv2.imdecode(np.frombuffer(host.page.locator("#qr").screenshot(), np.uint8), 0)
    assert cv2.QRCodeDetector().detectAndDecode(shot)[0] == link
    host.button("Copy").click()
    expect(host.button("Copied")).to_be_visible()

    ada = join(visit, link, "李" * 25)
    expect(ada.page.get_by_role("alert").filter(has_text="too long")).to_be_visible()
    assert ada.accessibility_faults() == []
    ada.page.locator("#name").fill("李 🦊")
    ada.button("Join").click()
    bo = join(visit, link, RUDE, color_scheme="dark", reduced_motion="reduce")
    expect(host.page.locator("#arrivals li")).to_have_text(["李 🦊", RUDE])
    host.page.get_by_label("Rounds").fill("1")
    host.page.get_by_label("Seconds a round").select_option("Untimed")
    expect(bo.page.get_by_label("Seconds a round")).to_have_value("")
    assert host.accessibility_faults() == bo.accessibility_faults() == []
    host.button("Start").click()

    word = ada.win("touch")
    bo.draw(SPECK, "touch")
    ink = bo.ink()
    bo.page.reload()
    expect(bo.page.locator("#others")).to_have_text("1 of 2 have it")
    assert bo.ink() == pytest.approx(ink, rel=0.02)
    host.button("Pause").click()
    expect(bo.page.locator(".curtain")).to_be_visible()
    host.button("Resume").click()
    expect(host.page.locator(".tile.won .name")).to_have_text("李 🦊")
    expect(host.page.locator(".tile path").last).to_have_attribute("d", re.compile("^M"))
    assert host.accessibility_faults() == bo.accessibility_faults() == []
    bo.page.close()
    expect(ada.page.locator("#caption")).to_have_text("It was")
    assert ada.accessibility_faults() == []
    host.button("See results").click()
    expect(ada.page.locator("#winner")).to_have_text("李 🦊 won!")
    assert host.accessibility_faults() == []
    host.button("Play again").click()
    expect(ada.page.locator("#greeting")).to_contain_text("李 🦊")

    ada.page.goto(f"{insecure(shapes_server.url)}/me")
    ada.button("Share").click()
    assert ada.accessibility_faults() == []
    friend = visit(ada.page.get_by_label("Its link").input_value())
    expect(friend.page.get_by_role("heading")).to_have_text(word)
    assert friend.accessibility_faults() == []
    ada.page.once("dialog", lambda question: question.accept())
    ada.button("Delete all my data").click()
    expect(ada.page.get_by_text("Everything is deleted")).to_be_visible()


def test_humans_against_the_ai_with_a_host_who_plays(shapes_server, visit):
    host, _ = open_room(visit, insecure(shapes_server.url), device=PHONE, reduced_motion="reduce")
    host.page.locator("#take-part").click()
    host.page.locator("#name").fill("Host")
    host.button("Join").click()
    guest = visit(f"{insecure(shapes_server.url)}/r", PHONE)
    assert guest.accessibility_faults() == []
    guest.page.get_by_label("Join with a code").fill(
        host.page.locator("h1.code").inner_text().lower()
    )
    guest.button("Join").click()
    guest.page.locator("#name").fill("Guest")
    guest.page.keyboard.press("Enter")
    expect(host.page.locator("#headcount")).to_have_text("Playing: 2")
    host.page.get_by_label("Game").select_option("duel")
    host.page.get_by_label("Seconds a round").select_option("120")
    host.button("Start").click()
    word = host.word()
    host.draw(SHAPES[word], "touch")
    expect(guest.page.locator("#verdict")).to_contain_text("Inkling has got it")
    guest.page.get_by_label("Your guess").fill(RUDE)
    guest.page.keyboard.press("Enter")
    expect(guest.page.locator("#remarks .said")).to_have_text(RUDE)
    assert host.accessibility_faults() == guest.accessibility_faults() == []
    guest.page.get_by_label("Your guess").fill(word)
    guest.page.keyboard.press("Enter")
    host.button("Next word").click()
    expect(guest.canvas).to_be_visible()
    host.button("Players").click()
    assert host.accessibility_faults() == []
    host.button("Remove").click()
    expect(guest.page.locator("#out")).to_contain_text("removed you")


def test_a_classroom_speaks_and_covers_drawings(shapes_server, visit):
    teacher, link = open_room(visit, insecure(shapes_server.url), "For a class")
    pupil = visit(link, PHONE)
    expect(pupil.page.locator("#greeting")).to_have_text(re.compile(r"in, \w+ \w+!"))
    pupil.page.evaluate("said = []; speechSynthesis.speak = line => said.push(line.text); 0")
    with teacher.page.expect_popup() as opened:
        teacher.page.get_by_role("link", name="Big screen").click()
    screen = opened.value
    teacher.button("Start").click()
    assert pupil.word() in pupil.page.evaluate("said")[0]
    expect(pupil.page.get_by_role("timer")).to_have_count(0)
    pupil.draw(SPECK, "touch")
    expect(teacher.page.locator(".tile path")).to_have_attribute("d", re.compile("^M"))
    expect(screen.locator(".tile.covered svg:empty")).to_have_count(1)
    expect(screen.get_by_role("button", name="Show")).to_have_count(0)
    assert teacher.accessibility_faults() == []
    teacher.button("Show").click()
    expect(screen.locator(".tile path")).to_have_attribute("d", re.compile("^M"))


def test_players_come_back_by_themselves_after_kill_9(shapes_model, tmp_path, visit):
    with Server(tmp_path, INKLING_MODEL=shapes_model) as server:
        host, link = open_room(visit, insecure(server.url))
        player = join(visit, link, "Ada")
        expect(host.page.locator("#arrivals li")).to_have_count(1)
        host.button("Start").click()
        word = player.word()
        server.kill()
        player.draw(SHAPES[word], "touch")
        server.start()
        expect(host.page.locator(".tile.won")).to_have_count(1)


def test_the_hosts_own_screen_links_to_the_network_address(server, tmp_path, visit):
    host, _ = open_room(visit, server.url)
    expect(host.page.get_by_text("Only this computer can join")).to_be_visible()
    with Server(tmp_path, "--share") as shared:
        assert open_room(visit, shared.url)[1].startswith(shared.addresses[:2][-1])
