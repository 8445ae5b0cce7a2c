"""Pages on networks that die without a word, block WebSockets, or lead to several servers."""

import re

import pytest
from playwright.sync_api import expect

from browser.test_rooms import join, open_room
from browser.uploading import choose
from proxy import Proxy
from running import Server
from shapes import SHAPES, SPECK

WATCH_SOCKET = """
    [window.inks, window.connected] = [0, false];
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        window.connected = true;
        window.inks += text.includes('["ink"');
        send.call(this, text);
    };
"""


def test_every_page_notices_a_dead_connection_and_loses_no_ink(shapes_server, visit):
    with Proxy(shapes_server) as proxy:
        host, link = open_room(visit, proxy.url, reduced_motion="reduce")
        racer = join(visit, link, "Ada", reduced_motion="reduce")
        expect(host.page.locator("#arrivals li")).to_have_text(["Ada"])
        host.page.get_by_label("Seconds a round").select_option("Untimed")
        expect(racer.page.get_by_label("Seconds a round")).to_have_value("")
        host.button("Start").click()
        others = []
        for path in ("/draw", "/finish", "/reverse", "/r", "/"):
            others.append(visitor := visit(reduced_motion="reduce"))
            visitor.page.add_init_script(WATCH_SOCKET)
            visitor.page.goto(proxy.url + path)
        for visitor in others:
            visitor.page.wait_for_function("() => connected")
        drawer, player = others[0], others[-1]
        drawings = {drawer: SPECK, racer: SPECK, player: SHAPES[player.word()]}
        notices = [each.page.get_by_text("Reconnecting") for each in (host, racer, *others)]

        proxy.go_silent()
        for visitor, strokes in drawings.items():
            visitor.draw(strokes)
        for notice in notices:
            expect(notice).to_be_visible()
        proxy.recover()
        for notice in notices:
            expect(notice).to_be_hidden()
        expect(player.speech).to_contain_text("Oh, I know!")
        expect(drawer.best_guess).not_to_be_empty()
        expect(host.page.locator(".tile path")).to_have_attribute("d", re.compile("^M"))


@pytest.mark.parametrize("websockets", ["refused", "ignored"])
def test_it_plays_by_polling_where_websockets_are_blocked(shapes_server, visit, websockets):
    with Proxy(shapes_server, websockets=websockets) as proxy:
        visitor = visit(proxy.url)
        word = visitor.win()
        expect(visitor.best_guess).to_have_text(word)
        assert proxy.sent.index(b"transport=websocket") < proxy.sent.index(b"transport=polling")


def test_polling_also_comes_back_from_a_dead_connection(server, visit):
    with Proxy(server, websockets="refused") as proxy:
        visitor = visit(f"{proxy.url}/draw")
        visitor.draw(SPECK)
        expect(visitor.best_guess).not_to_be_empty()
        proxy.go_silent()
        visitor.button("Clear").click()
        visitor.draw(SHAPES["house"])
        expect(visitor.page.get_by_text("Reconnecting")).to_be_visible()
        proxy.recover()
        expect(visitor.best_guess).to_have_text("house")


def test_two_servers_need_no_sticky_balancer(server, tmp_path, visit):
    with Server(tmp_path) as second, Proxy(server, second) as proxy:
        visitor = visit(f"{proxy.url}/draw")
        visitor.draw(SPECK)
        for _ in range(3):
            expect(visitor.best_guess).not_to_be_empty()
            visitor.page.reload()
        assert b"transport=polling" not in proxy.sent


def test_a_pen_that_is_held_still_sends_nothing(server, visit):
    visitor = visit()
    visitor.page.add_init_script(WATCH_SOCKET)
    visitor.page.goto(f"{server.url}/draw")
    [place] = visitor.on_screen([[500], [500]])
    visitor.press("pen", "down", place)
    expect(visitor.best_guess).not_to_be_empty()
    sent = visitor.page.evaluate("inks")
    for _ in range(5):
        visitor.press("pen", "move", place)
        visitor.page.wait_for_timeout(60)
    assert visitor.page.evaluate("inks") == sent
    visitor.press("pen", "up", place)
    visitor.page.wait_for_function(f"() => inks > {sent}")


def test_nothing_that_was_asked_for_on_a_dead_connection_is_lost_in_silence(shapes_server, visit):
    with Proxy(shapes_server) as proxy:
        host, link = open_room(visit, proxy.url, reduced_motion="reduce")
        join(visit, link, "Ada", reduced_motion="reduce")
        expect(host.page.locator("#arrivals li")).to_have_text(["Ada"])
        player, painter, teacher = (
            visit(proxy.url + path, reduced_motion="reduce") for path in ("/", "/palette", "/teach")
        )
        word = player.word()

        proxy.go_silent()
        host.button("Start").click()
        player.button("Skip").click()
        choose(painter.page, "upload", {"photo.png": b"It never arrives."})
        teacher.page.locator("#import").set_input_files(
            {"name": "words.json", "mimeType": "application/json", "buffer": b"{}"}
        )
        expect(host.page.locator("#problem")).to_contain_text("reach the server")
        expect(painter.page.locator("#upload [role=alert]")).to_contain_text("reach the server")
        expect(teacher.page.locator("#taught [role=alert]")).to_contain_text("reach the server")
        proxy.recover()
        expect(player.page.locator("#word")).not_to_have_attribute("data-word", word)
