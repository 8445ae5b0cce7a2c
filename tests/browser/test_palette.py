import base64
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

from browser.drawing import choose_pen, fills
from browser.uploading import choose, download, pixels
from browser.visitor import DESKTOP, PHONE
from inkling_models import images, palette
from pictures import landscape, logo, saved
from shapes import SHAPES

HAND_OVER = """([kind, data]) => {
    const files = new DataTransfer();
    files.items.add(new File([Uint8Array.from(atob(data), c => c.charCodeAt(0))], "a.png"));
    const options = {bubbles: true, cancelable: true, dataTransfer: files, clipboardData: files};
    document.body.dispatchEvent(new (kind == "drop" ? DragEvent : ClipboardEvent)(kind, options));
}"""


@pytest.fixture
def page(server, visit):
    page = visit(f"{server.url}/palette").page
    choose(page, "upload", {"photo.png": saved(landscape())})
    expect(page.locator("#swatches > li")).to_have_count(8, timeout=90_000)
    return page


@pytest.mark.parametrize("kind", ["drop", "paste"])
def test_a_picture_can_be_dropped_or_pasted(page, kind):
    page.evaluate(HAND_OVER, [kind, base64.b64encode(saved(logo())).decode()])
    expect(page.locator("#swatches > li > button").first).to_have_text("#ffffff 41%")


def test_a_refused_file_says_why_and_the_last_picture_stays(page):
    choose(page, "upload", {"photo.png": b"no picture"})
    expect(page.locator("#upload [role=alert]")).to_contain_text("not a JPEG")
    assert (pixels(page, "#picture") == landscape()).all()


def test_the_page_shows_what_the_library_makes_of_an_edit(page):
    assert (images.read(download(page, "Picture")) == landscape()).all()
    with page.expect_response("**/edit"):
        page.get_by_label("Colour of blob 1").fill("#ff00aa")
    with page.expect_response("**/edit"):
        page.locator(".handle").nth(1).drag_to(page.locator("#dish"), force=True)
    blobs = json.loads(download(page, "JSON"))["blobs"]
    assert blobs[1][3:] == pytest.approx([0.5, 0.5], abs=0.01)
    full_size = images.read(download(page, "Picture"))
    assert (full_size != landscape()).any()
    assert np.abs(pixels(page, "#picture") - full_size.astype(int)).max() <= 2
    shown, expected = pixels(page, "#dish canvas"), palette.render(blobs, 440)
    assert np.abs(shown - expected.astype(int))[expected[..., 3] == 255].max() <= 1

    page.get_by_text("Dish only").click()
    assert len(np.unique(pixels(page, "#picture").reshape(-1, 4), axis=0)) <= 48 * 48
    page.get_by_text("With my edits").click()
    with page.expect_response("**/edit"):
        page.get_by_role("button", name="Undo my edits").click()
    assert (pixels(page, "#picture") == landscape()).all()


def test_swatches_ramps_borrowing_and_css(page):
    page.get_by_label("Number of swatches").fill("30")
    page.get_by_text("Light to dark").click()
    expect(page.locator(".ramp button:visible")).to_have_count(180)
    first = page.locator("#swatches .code").first
    before = first.text_content()
    choose(page, "lender", {"photo.png": saved(logo())})
    expect(first).not_to_have_text(before)
    parse = """css => { const sheet = new CSSStyleSheet(); sheet.replaceSync(css);
        return sheet.cssRules[0].style.getPropertyValue("--colour-1"); }"""
    assert page.evaluate(parse, download(page, "CSS").decode()) == first.text_content()


@pytest.mark.parametrize(("device", "theme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_from_a_sample_to_painting_with_the_ai(server, visit, device, theme):
    visitor = visit(f"{server.url}/palette", device, color_scheme=theme, reduced_motion="reduce")
    page = visitor.page
    visitor.button("Fruit").first.click()
    expect(page.locator("#swatches > li")).to_have_count(8, timeout=90_000)
    assert visitor.accessibility_faults() == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    colour = page.get_by_label("Colour of blob 3").input_value()
    page.get_by_text("Paint with it").click()
    expect(visitor.button("Pens and eraser")).to_be_visible()  # The script has closed the tray.
    choose_pen(visitor, "Paint 3")
    visitor.draw(SHAPES["sun"][:3])
    expect(visitor.speech).to_contain_text("Keep it?")
    paths = ElementTree.fromstring(visitor.save("Save as SVG")[1]).findall("{*}path")
    assert paths[0].get("fill") == colour != paths[-1].get("fill")
    page.goto(f"{server.url}/draw")
    choose_pen(visitor, "Paint 3")
    visitor.draw(SHAPES["sun"][:1])
    assert fills(visitor) == [colour]
