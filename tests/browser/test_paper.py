import base64
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from browser.uploading import choose
from browser.visitor import PHONE
from inkling_models import images
from photographs import as_file, ink_of, photo
from shapes import SHAPES, svg

SMALL_PHONE = {**PHONE, "viewport": {"width": 320, "height": 568}}
HAND_OVER = """([kind, content]) => {
    const data = new DataTransfer();
    data.items.add(new File([Uint8Array.from(atob(content), c => c.charCodeAt(0))], "picture"));
    const fields = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
    const event = new (kind == "paste" ? ClipboardEvent : DragEvent)(kind, fields);
    document.querySelector("#board").dispatchEvent(event);
}"""


def photographed(strokes):
    taken = photo(ink_of(strokes), np.random.default_rng(0), paper="ruled", size=(1000, 750))
    return images.encode(taken, "jpeg")


def hand_over(visitor, kind, content):
    visitor.page.evaluate(HAND_OVER, [kind, base64.b64encode(content).decode()])


def test_a_photographed_drawing_is_named_and_outlasts_a_reload(server, visit):
    visitor = visit(f"{server.url}/draw", SMALL_PHONE)
    visitor.button("Use a drawing on paper").click()
    assert not visitor.accessibility_faults()
    choose(visitor.page, "photo", {"paper.jpg": photographed(SHAPES["umbrella"])})
    expect(visitor.best_guess).to_have_text("umbrella")
    expect(visitor.page.locator("#paper")).to_be_hidden()
    visitor.page.reload()
    expect(visitor.best_guess).to_have_text("umbrella")


def test_inkling_carries_on_from_a_pasted_start(server, visit):
    visitor = visit(f"{server.url}/finish")
    visitor.page.get_by_label("Finish it as any word").fill("house")
    hand_over(visitor, "paste", photographed(SHAPES["house"][:1]))
    expect(visitor.speech).to_contain_text("There, a house!")
    paths = ElementTree.fromstring(visitor.save("Save as SVG")[1]).findall("{*}path")
    assert len({path.get("fill") for path in paths}) == 2
    hand_over(visitor, "paste", photographed(SHAPES["star"]))
    visitor.button("Replace").click()
    expect(visitor.speech).to_contain_text("a star")


def test_the_studio_works_on_a_dropped_svg(server, visit):
    visitor = visit(f"{server.url}/studio")
    hand_over(visitor, "drop", svg(SHAPES["snowman"]).encode())
    expect(visitor.page.locator("#mine")).to_have_attribute("placeholder", "snowman")


@pytest.mark.parametrize("kind", ["Save as SVG", "Save as animated SVG", "Save as PNG"])
def test_a_saved_drawing_comes_back_in(server, visit, kind):
    first, second = (visit(f"{server.url}/draw") for _ in range(2))
    first.draw(SHAPES["sun"])
    hand_over(second, "drop", first.save(kind)[1])
    expect(second.best_guess).to_have_text("sun")


def test_ink_on_the_canvas_is_replaced_only_when_asked_and_can_be_brought_back(server, visit):
    visitor = visit(f"{server.url}/draw")
    visitor.draw(SHAPES["star"])
    expect(visitor.best_guess).to_have_text("star")
    before, ladder = visitor.ink(), svg(SHAPES["ladder"]).encode()
    hand_over(visitor, "drop", ladder)
    expect(visitor.button("Replace")).to_be_focused()
    visitor.page.keyboard.press("Control+z")
    visitor.button("Keep mine").click()
    assert visitor.ink() == before
    hand_over(visitor, "drop", ladder)
    visitor.button("Replace").click()
    expect(visitor.best_guess).to_have_text("ladder")
    visitor.button("Undo").click()
    expect(visitor.best_guess).to_have_text("star")


def test_a_picture_that_is_of_no_use_is_explained_beside_the_buttons(server, visit):
    visitor = visit(f"{server.url}/draw")
    noise = np.random.default_rng(0).integers(256, size=(300, 300, 3), dtype=np.uint8)
    for content, said in [
        (images.encode(as_file(ink_of([]))), "find any lines"),
        (images.encode(noise), "look like a line drawing"),
        (b"%PDF-1.4", "not a JPEG"),
    ]:
        hand_over(visitor, "drop", content)
        expect(visitor.page.locator("#photo [role=alert]")).to_contain_text(said)
    assert visitor.ink() == 0
    visitor.page.keyboard.press("Escape")
    visitor.button("Use a drawing on paper").click()
    expect(visitor.page.locator("#photo [role=alert]")).to_be_empty()


@pytest.mark.parametrize("path", ["draw", "finish", "studio"])
def test_the_button_fits_a_small_phone(server, visit, path):
    visitor = visit(f"{server.url}/{path}", SMALL_PHONE)
    expect(visitor.button("Use a drawing on paper")).to_be_in_viewport(ratio=1)
    assert visitor.page.evaluate("document.documentElement.scrollWidth") == 320
    spilling = "all => all.filter(x => x.scrollWidth > x.clientWidth).map(x => x.textContent)"
    assert visitor.page.locator(".button").evaluate_all(spilling) == []
