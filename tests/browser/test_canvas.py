import functools
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from browser.drawing import TINY, choose_pen, fills, kept
from browser.visitor import PHONE
from running import Server
from shapes import SHAPES, line

SCREENS = [
    (320, 568),
    (1280, 780),
    (360, 640),
    (390, 844),
    (740, 360),
    (820, 1180),
    (1024, 640),
    (1920, 1080),
]
OVERFLOW = """() => {
    const {scrollWidth, scrollHeight} = document.documentElement;
    return [scrollWidth - innerWidth, scrollHeight - innerHeight];
}"""


@pytest.fixture
def visitor(server, visit):
    return visit(f"{server.url}/draw", PHONE)


def test_guesses_come_while_the_pen_is_still_down(visitor):
    first, *rest = visitor.on_screen(SHAPES["star"][0])
    visitor.press("pen", "down", first)
    for point in rest[::3]:
        visitor.press("pen", "move", point)
    expect(visitor.speech).to_contain_text("a star")


def test_undo_and_clear_and_the_guesses_follow(visitor):
    visitor.draw(SHAPES["envelope"])
    expect(visitor.best_guess).to_have_text("envelope")
    whole = visitor.ink()
    visitor.button("Clear").click()
    expect(visitor.best_guess).to_be_empty()
    assert visitor.ink() == 0
    visitor.button("Undo").click()
    expect(visitor.best_guess).to_have_text("envelope")
    assert visitor.ink() == pytest.approx(whole, rel=0.01)
    visitor.page.keyboard.press("Control+z")
    expect(visitor.best_guess).not_to_have_text("envelope")
    assert 0 < visitor.ink() < whole


def test_colouring_survives_a_reload_and_a_save_and_does_not_spoil_the_guess(server, visit):
    visitor = visit(f"{server.url}/draw", TINY, color_scheme="dark", reduced_motion="reduce")
    visitor.draw([line(*zip(*x, strict=True), spacing=999) for x in SHAPES["envelope"]])
    choose_pen(visitor, "Red", "Wide")
    assert visitor.accessibility_faults() == []
    turns = [(200 + 620 * (count % 2), 320 + 28 * count) for count in range(14)]
    visitor.draw([np.repeat(turns, 2, axis=0).T], "touch")
    expect(visitor.page.locator("#tray")).to_be_hidden()
    visitor.page.reload()
    expect(visitor.speech).to_have_text("That looks just like an envelope!")
    assert fills(visitor) == ["#221d3d", "#221d3d", "#e8384f"]
    assert b'stroke="#e8384f" stroke-width="40"' in visitor.save("Save as animated SVG")[1]
    expect(visitor.page.get_by_label("Red", exact=True)).to_be_checked()


def test_the_eraser_cuts_a_line_as_one_step_and_redo_repeats_it(server, visit):
    visitor = visit(f"{server.url}/draw", reduced_motion="reduce")
    visitor.draw([line((100, 500), (900, 500), spacing=100)])
    visitor.page.get_by_label("Pen", exact=True).press("ArrowRight")
    visitor.draw([line((500, 100), (500, 900), spacing=100), line((50, 50), (90, 50))])
    left, right = kept(visitor)
    assert left[:, 0].max() < 480 < 520 < right[:, 0].min()
    visitor.page.keyboard.press("Control+z")
    assert len(kept(visitor)) == 1
    visitor.button("Redo").click()
    assert len(kept(visitor)) == 2
    expect(visitor.button("Redo")).to_be_disabled()


@pytest.mark.parametrize(("path", "field"), [("/teach", "#new-word"), ("/studio", "#mine")])
def test_drawing_takes_the_focus_so_undo_works_on_any_layout(server, visit, path, field):
    visitor = visit(server.url + path, reduced_motion="reduce")
    visitor.page.locator(field).press_sequentially("cat")
    visitor.draw([line((100, 100), (400, 400), spacing=100)])
    russian = {"type": "rawKeyDown", "key": "я", "code": "KeyZ", "modifiers": 2}
    visitor.devices.send("Input.dispatchKeyEvent", russian)
    assert visitor.ink() == 0
    visitor.page.keyboard.press("Control+Shift+Z")
    assert visitor.ink() > 0
    expect(visitor.page.locator(field)).to_have_value("cat")


def test_ink_ends_at_the_edge_so_nothing_unseen_is_saved(server, visit):
    visitor = visit(f"{server.url}/draw", reduced_motion="reduce")
    visitor.draw([line((800, 200), (1400, 300), (800, 400), spacing=60)])
    out, back = kept(visitor)
    assert [out[:, 0].max(), back[:, 0].max()] == pytest.approx([1024, 1024], abs=0.5)
    svg = ElementTree.fromstring(visitor.save("Save as SVG")[1])
    assert float(svg.get("viewBox").split()[2]) < 400
    visitor.button("Undo").click()
    assert kept(visitor) == []


def test_a_second_finger_draws_nothing(visitor):
    path = visitor.on_screen(line((100, 100), (900, 100), spacing=80))
    visitor.draw([line((100, 100), (900, 100), spacing=40)], "touch")
    alone = visitor.ink()
    visitor.button("Clear").click()
    visitor.touch("down", {0: path[0]})
    visitor.touch("move", {0: path[1]})
    for count, (x, y) in enumerate(path[2:]):
        visitor.touch("move" if count else "down", {0: (x, y), 1: (x, y + 150)})
    visitor.touch("up", {})
    assert visitor.ink() == pytest.approx(alone, rel=0.15)


def test_the_pen_wins_over_the_palm(visitor):
    palm = visitor.on_screen(line((700, 900), (1000, 1000), (700, 1000), spacing=100))
    visitor.touch("down", {0: palm[0]})
    for point in palm[1:]:
        visitor.touch("move", {0: point})
    visitor.draw(SHAPES["star"], "pen")
    visitor.touch("up", {})
    expect(visitor.best_guess).to_have_text("star")
    visitor.button("Undo").click()
    assert visitor.ink() == 0


def test_every_quick_stroke_is_kept(visitor):
    visitor.draw([[[100 + 40 * i], [500]] for i in range(20)], "pen")
    assert visitor.save("Save as SVG")[1].count(b"<path") == 20


@pytest.mark.parametrize("path", ["/", "/draw", "/finish"])
def test_the_drawing_outlasts_any_screen_and_nothing_scrolls(server, visit, path):
    visitor = visit(server.url + path)
    visitor.draw(SHAPES["ladder"])
    if path == "/finish":
        visitor.page.reload()  # Else the AI would carry on.
    ink = visitor.ink()
    for width, height in SCREENS:
        visitor.page.set_viewport_size({"width": width, "height": height})
        visitor.page.wait_for_timeout(100)
        assert visitor.ink() == pytest.approx(ink, rel=0.15)
        assert visitor.page.evaluate(OVERFLOW) == [0, 0], (width, height)


def test_the_example_calls_from_another_site(tmp_path, visit):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        origin = f"http://localhost:{site.server_port}"
        with Server(tmp_path / "data", INKLING_ORIGINS=origin) as server:
            example = (Path(__file__).parents[2] / "examples/guess.html").read_text()
            (tmp_path / "index.html").write_text(
                example.replace("http://127.0.0.1:8000", server.url)
            )
            visitor = visit(origin)
            visitor.canvas = visitor.page.locator("canvas")
            visitor.draw(SHAPES["star"])
            expect(visitor.page.locator("output")).to_contain_text("star, ")
        site.shutdown()
