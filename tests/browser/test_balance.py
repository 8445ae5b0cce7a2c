import io
import zipfile

import numpy as np
import pytest
from playwright.sync_api import expect

from browser.uploading import choose, download, pixels
from browser.visitor import DESKTOP, PHONE
from inkling_models import balance, images
from pictures import photographed, room, saved

GOOD, WARM = photographed(room()), photographed(room(), (-0.4, 0.55))


def distance(first, second):
    return np.abs(first - second.astype(int)).mean()


def test_the_preview_the_download_and_the_library_agree(server, visit):
    page = visit(f"{server.url}/balance").page
    choose(page, "upload", {"warm.png": saved(WARM)})
    expect(page.locator("#verdict")).to_have_text("It had a warm cast.", timeout=90_000)
    with page.expect_response("**/adjust"):
        page.get_by_label("Warmth").fill("0.2")
    expected = balance.correct(WARM, balance.Adjustment(warmth=0.2))
    assert distance(images.read(download(page, "Download")), expected) < 0.01
    assert distance(pixels(page, "#after"), expected) < 1
    assert (pixels(page, "#before") == WARM).all()

    page.get_by_role("button", name="Undo my changes").click()
    page.locator("#compare").click(position={"x": 300, "y": 20})
    expect(page.locator("#picking")).to_contain_text("spot that you tapped")
    assert np.ptp(pixels(page, "#after")[:20, :, :3].mean(axis=(0, 1))) < 3
    page.get_by_role("button", name="Steal its palette").click()
    expect(page.locator("#swatches > li")).to_have_count(8, timeout=90_000)
    assert distance(pixels(page, "#picture"), GOOD) < 6


def test_many_photos_the_same_fix_and_one_zip(server, visit):
    page = visit(f"{server.url}/balance").page
    files = {"a.heic": saved(WARM, "HEIF"), "<b>.txt": b"text", "a.jpg": saved(WARM, "JPEG")}
    choose(page, "upload", files | {"b.png": saved(GOOD), "c.png": saved(GOOD, mode="L")})
    expect(page.locator("#upload [role=alert]")).to_contain_text("<b>.txt: I can", timeout=90_000)
    expect(page.locator("#grid li")).to_have_count(4)
    page.get_by_label("Tick c.png").uncheck()
    page.get_by_role("button", name="The same fix").click()
    archive = zipfile.ZipFile(io.BytesIO(download(page, "as a ZIP")))
    assert archive.namelist() == ["a.jpg", "a (2).jpg", "b.png", "c.png"]
    cast = tuple(balance.load(files["a.heic"])[1].cast)
    expected = balance.correct(GOOD, balance.Adjustment(cast=cast))
    assert (
        distance(images.read(archive.read("b.png")), expected) < 0.01 < 5 < distance(expected, GOOD)
    )
    assert (images.read(archive.read("c.png")) == images.read(saved(GOOD, mode="L"))).all()
    page.get_by_role("button", name="c.png").click()
    expect(page.locator("#verdict")).to_contain_text("nothing to go on")


@pytest.mark.parametrize(
    ("device", "theme", "sample", "verdict"),
    [
        (PHONE, "light", "Lamplight", "warm"),
        (DESKTOP, "dark", "Shade", "cool"),
        (DESKTOP, "light", "Sunset", "fine"),
    ],
)
def test_the_samples(server, visit, device, theme, sample, verdict):
    visitor = visit(f"{server.url}/balance", device, color_scheme=theme, reduced_motion="reduce")
    visitor.button(sample).click()
    expect(visitor.page.locator("#sureness")).to_contain_text("% sure", timeout=90_000)
    expect(visitor.page.locator("#verdict")).to_contain_text(verdict)
    assert visitor.accessibility_faults() == []
    assert visitor.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
