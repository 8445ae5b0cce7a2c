"""What the solo game's pages promise: deletions hold, wins are kept, and a daily is played once."""

import json
import re

import requests
from playwright.sync_api import expect

from browser.visitor import PHONE, Visitor
from client import Client, eventually
from shapes import SHAPES, SPECK, line, wire

SLIP = [line((60, 60), (60, 200))]
NARROW = PHONE | {"viewport": {"width": 320, "height": 568}}
CALM = {"reduced_motion": "reduce"}
STORED_INK = "() => JSON.stringify([sessionStorage, localStorage]).includes('points')"
TOO_WIDE = "document.documentElement.scrollWidth > 320"
# After deafen(), what the page sends still arrives, but its present socket hears nothing more.
DEAFEN = """window.WebSocket = class extends WebSocket {
    constructor(...given) {
        super(...given);
        let deaf = false;
        window.deafen = () => { deaf = true; };
        this.addEventListener("message", (event) => deaf && event.stopImmediatePropagation());
    }
};"""


def new_tab(visitor, url):
    page = visitor.page.context.new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(url)
    return Visitor(page)


def kept(visitor, server):
    answer = visitor.page.request.get(f"{server.url}/me/drawings.ndjson")
    return [json.loads(each) for each in answer.text().splitlines()]


def skip_to_results(visitor):
    for number in range(2, 7):
        visitor.page.locator("#advance").click()
        expect(visitor.page.locator("#progress")).to_have_text(f"Word {number} of 6")
    visitor.button("Skip").click()
    expect(visitor.page.locator(".card")).to_have_count(6)


def first_card(visitor):
    expect(visitor.page.locator(".card")).to_have_count(6)
    visitor.page.locator(".card").first.click()
    svg = visitor.save("Save as SVG")[1].decode()
    visitor.page.keyboard.press("Escape")
    return svg


def test_deleting_everything_reaches_every_tab_and_the_browsers_storage(shapes_server, visit):
    player = visit(f"{shapes_server.url}/daily", **CALM)
    player.win()
    player.page.on("dialog", lambda dialog: dialog.accept())
    other = new_tab(player, shapes_server.url)
    other.win()
    lister = new_tab(player, f"{shapes_server.url}/lists#words=secret")
    expect(lister.page.locator("#list-text")).to_have_value("secret")
    player.page.goto(f"{shapes_server.url}/me")
    assert player.page.evaluate(STORED_INK)
    player.button("Delete all my data").click()
    for tab in (player, other, lister):
        expect(tab.page.get_by_text("Everything is deleted.")).to_be_visible()
        tab.page.wait_for_load_state()  # The words are there before the script that erases.
        assert not tab.page.evaluate(STORED_INK)
    player.page.goto(f"{shapes_server.url}/daily")
    expect(player.speech).to_contain_text("The clock waits")
    assert (player.ink(), kept(player, shapes_server)) == (0, [])


def test_one_deleted_drawing_leaves_this_tab_and_the_others(shapes_server, visit):
    player = visit(f"{shapes_server.url}/daily", **CALM)
    player.win()
    player.page.on("dialog", lambda dialog: dialog.accept())
    other = new_tab(player, f"{shapes_server.url}/daily")
    other.page.wait_for_selector("#board.inked")  # It has the first tab's drawing.
    player.page.goto(f"{shapes_server.url}/me")
    player.button("Delete").click()
    expect(player.page.get_by_text("Nothing here yet")).to_be_visible()
    other.page.wait_for_selector("#board:not(.inked)")
    player.page.wait_for_function(f"() => !({STORED_INK})()")
    player.page.goto(f"{shapes_server.url}/daily")
    expect(player.speech).to_contain_text("Oh, I know!")
    assert (player.ink(), kept(player, shapes_server)) == (0, [])


def test_a_daily_is_kept_whole_and_played_once_beside_a_friend(shapes_server, visit):
    url = shapes_server.url
    player = visit(f"{url}/daily", NARROW, **CALM)
    expect(player.page.locator("#day")).to_have_text(re.compile(r"Daily, \w+ \d+"))
    word = player.win()
    whole = len(SHAPES[word])
    eventually(lambda: len(kept(player, shapes_server)[0]["drawing"]) == whole)
    player.button("Clear").click()
    player.draw(SLIP)
    skip_to_results(player)
    assert [len(each["drawing"]) for each in kept(player, shapes_server)] == [whole]
    assert first_card(player).count("<path") == whole
    expect(player.page.locator("#daily")).to_contain_text("The next one is in")
    expect(player.page.get_by_text("Links work only on this computer")).to_be_visible()
    link = player.page.locator("#challenge-link").input_value()

    friend = visit(link, **CALM)
    expect(friend.speech).to_contain_text("Your friend scored")
    skip_to_results(friend)
    expect(friend.page.locator("#rivals tfoot td").first).to_have_text("0")
    friend.page.goto(f"{url}/daily")
    expect(friend.page.locator("#summary")).to_have_text("You stumped me!")

    again = new_tab(player, link)
    assert first_card(again).count("<path") == whole
    expect(again.page.locator("#best")).not_to_contain_text("friend")
    expect(again.page.locator("#rivals thead th")).to_have_text(["Word", "You", "Your friend"])
    assert not again.page.evaluate(TOO_WIDE)
    assert again.accessibility_faults() == []


def test_other_words_after_a_challenge_are_never_old_results(shapes_server, visit):
    player = visit(shapes_server.url, **CALM)
    player.word()
    skip_to_results(player)
    player.page.goto(player.page.locator("#challenge-link").input_value())
    player.button("Play other words").click()
    expect(player.page.locator("#progress")).to_have_text("Word 1 of 6")
    expect(player.canvas).to_be_visible()


def test_a_slow_double_tap_on_next_does_not_end_a_streak(shapes_server, visit):
    player = visit(f"{shapes_server.url}/streak", PHONE, **CALM)
    player.win("touch")
    # The second tap is a click of its own, half a second after the new word has come.
    player.page.evaluate("""async () => {
        const [button, word] = ["#advance", "#word"].map((each) => document.querySelector(each));
        const turned = new Promise((done) => {
            new MutationObserver(done).observe(word, {childList: true});
        });
        button.click();
        await turned;
        await new Promise((done) => setTimeout(done, 500));
        button.click();
    }""")
    player.win("touch")
    expect(player.page.locator("#score")).to_have_text("2 in a row")


def test_back_does_not_undo_a_switch_of_language(shapes_server, visit):
    page = visit(f"{shapes_server.url}/me").page
    for language in ("zh", "en", "zh"):
        page.locator("#menu-toggle").click()
        page.locator(f".language[hreflang={language}]").click()
        expect(page.locator("html")).to_have_attribute("data-language", language)
    for _ in range(2):
        page.go_back()
        expect(page.locator("html")).to_have_attribute("data-language", "zh")


def test_a_long_guess_does_not_widen_the_page(shapes_server, visit):
    player = visit(f"{shapes_server.url}/reverse", NARROW, **CALM)
    player.button("Start").click()
    expect(player.speech).to_have_text("What am I drawing?", timeout=60_000)
    player.page.get_by_label("Your guess").fill("W" * 100)
    player.page.keyboard.press("Enter")
    expect(player.speech).to_contain_text("WWW…")
    assert not player.page.evaluate(TOO_WIDE)


def test_a_dead_connection_is_named_and_costs_neither_a_hint_nor_a_word(shapes_server, visit):
    hinted, waiting, cut_off = players = [visit(**CALM) for _ in range(3)]
    for player in players:
        player.page.add_init_script(DEAFEN)
        player.page.goto(shapes_server.url)
        player.word()
    first = waiting.win()

    cut_off.draw(SPECK)
    expect(cut_off.best_guess).not_to_be_empty()
    cut_off.page.evaluate("deafen()")
    cut_off.draw(SPECK)
    expect(cut_off.speech).to_contain_text("the clock is still running")

    hinted.page.evaluate("deafen()")
    hinted.page.locator("#hint").click()
    waiting.page.evaluate("deafen()")
    waiting.button("Next word").click()
    hinted.page.wait_for_selector("#board.overlaid")
    expect(waiting.speech).to_contain_text("The clock waits for your first line")
    assert waiting.word() != first
    expect(cut_off.speech).to_contain_text("The connection dropped", timeout=30_000)


def test_pens_outlast_a_new_tab_and_reach_the_results_and_a_link(shapes_server, visit):
    url, player = shapes_server.url, visit(f"{shapes_server.url}/me", **CALM)
    browser = requests.Session()
    browser.cookies.set("inkling", player.page.context.cookies()[0]["value"])
    client = Client(url, browser)
    game = client.play(words="daily")
    points = wire(SHAPES[game["rounds"][0]["word"]])
    assert client.ink(points, round=game["round"], pens=[[0, "#ff8800", 6]])["won"]
    client.close()

    player.page.goto(f"{url}/daily")
    player.page.wait_for_selector("#board.inked")
    player.draw(SLIP)
    skip_to_results(player)
    assert "#ff8800" in first_card(player)
    [drawing] = kept(player, shapes_server)
    assert drawing["pens"] == [[0, "#ff8800", 6], [len(drawing["drawing"]) - 1, None, 13]]
    player.page.goto(f"{url}/me")
    player.button("Share").click()
    stranger = visit(player.page.get_by_label("Its link").input_value())
    for each in (player, stranger):
        line_drawn = each.page.locator(".doodle path").first
        expect(line_drawn).to_have_css("stroke", "rgb(255, 136, 0)")
