import numpy as np
from playwright.sync_api import expect

from browser.drawing import TINY
from inkling.settings import Settings
from large_model import HEART, VOLCANO, written
from running import Server
from shapes import SHAPES


def fitted(strokes, side=700, corner=150):
    points = np.concatenate(strokes, axis=1)
    low, scale = points.min(axis=1, keepdims=True), side / np.ptp(points, axis=1).max()
    return [((stroke - low) * scale + corner).tolist() for stroke in strokes]


def fits(visitor):
    box = visitor.page.locator("#advance").bounding_box()
    return box["x"] + box["width"] <= 320 and box["y"] + box["height"] <= 568


def test_a_list_is_played_from_its_page_to_its_results(large_server, visit, tmp_path):
    player = visit(f"{large_server.url}/lists", TINY)
    page = player.page
    page.locator("#list-text").fill("<b>volcán</b> = volcano\n光合作用")
    expect(page.locator("#list-solo")).to_contain_text("only people can judge (1)")
    assert "/rooms#words=" in page.locator("#list-host").get_attribute("href")
    page.screenshot(path=tmp_path / "list.png", full_page=True)
    page.locator("#list-play").click()
    expect(player.speech).to_contain_text("Draw <b>volcán</b>! I left out")
    expect(page.locator("#hint")).to_be_hidden()
    page.screenshot(path=tmp_path / "game.png")
    player.draw(fitted(VOLCANO))
    expect(player.speech).to_have_text("Oh, I know! It\u2019s <b>volcán</b>!")
    player.draw([[[100, 300], [900, 900]]])  # Only the small model answers this.
    expect(player.best_guess).to_have_text("<b>volcán</b>")
    page.screenshot(path=tmp_path / "won.png")
    page.reload()
    player.button("See results").click()
    expect(page.locator("#cards .word")).to_have_text(["<b>volcán</b>"])
    player.button("Word packs").click()
    page.screenshot(path=tmp_path / "packs.png")
    assert player.accessibility_faults() == []
    page.get_by_role("link", name="Party time").click()
    expect(page.locator("#progress")).to_have_text("Word 1 of 6")


def test_writing_is_called_writing(large_server, visit):
    player = visit(f"{large_server.url}/words#words=volcano")
    expect(player.speech).to_contain_text("Draw a volcano")
    player.draw(fitted(written("volcano")))
    expect(player.speech).to_have_text("That looks like writing. Draw it instead!")
    expect(player.page.locator("#meter .wanted")).to_have_count(0)


def test_a_label_outranks_the_pages_own_name(large_server, visit):
    player = visit(f"{large_server.url}/words?lang=es#words=xyz = heart")
    expect(player.speech).to_contain_text("xyz")
    player.draw(fitted(HEART))
    expect(player.page.locator("#stage")).to_have_attribute("data-outcome", "won")
    expect(player.best_guess).to_have_text("xyz")
    expect(player.speech).to_contain_text("xyz")


def test_a_list_that_cannot_be_played_opens_in_the_editor(server, visit):
    page = visit(f"{server.url}/words#words=correr%0Aelefant").page
    expect(page.locator("#list-text")).to_have_value("correr\nelefant")
    expect(page.locator("#list-solo")).to_contain_text("they need a room")
    expect(page.locator("#list-entries .meant")).to_have_text(["", "Did you mean “elephant”?"])


def test_long_labels_fit_a_narrow_phone(server, visit, tmp_path):
    for label in ("el cuerpo de bomberos de la ciudad", "Donaudampfschiff" * 3):
        player = visit(f"{server.url}/words#words={label} = firetruck", TINY)
        expect(player.speech).to_contain_text(label)
        player.page.screenshot(path=tmp_path / f"long-{len(label)}.png")
        assert player.speech.evaluate("bubble => bubble.scrollHeight <= bubble.clientHeight")
        assert player.page.evaluate("document.documentElement.scrollWidth") <= 320
        assert fits(player)


def test_the_next_word_button_fits_a_narrow_phone(large_server, visit, tmp_path):
    player = visit(f"{large_server.url}/words#words={','.join(list(SHAPES)[:2])}", TINY)
    player.draw(SHAPES[player.word()])
    expect(player.button("Next word")).to_be_visible()
    player.page.screenshot(path=tmp_path / "next.png")
    assert fits(player)


def test_free_draw_names_each_thing_in_the_visitors_language(large_server, visit, tmp_path):
    artist = visit(f"{large_server.url}/draw?lang=es", TINY)
    artist.draw(fitted(VOLCANO, 450, 30))
    expect(artist.best_guess).to_have_text("volcán", timeout=40_000)
    artist.draw(fitted(HEART, 330, 660))
    expect(artist.page.locator("#things button")).to_contain_text(["volcán", "corazón"])
    artist.page.screenshot(path=tmp_path / "draw.png")


def test_the_operator_is_told_why_a_download_stopped(visit, tmp_path):
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "model"  # It cannot be made.
    with Server(tmp_path, SECRET_KEY="k", INKLING_LARGE_MODEL=folder) as server:
        key = Settings("", "k", tmp_path).operator_key
        operator = visit(f"{server.url}/operator/{key}", TINY)
        panel = operator.page.locator("#large-model")
        expect(panel).to_contain_text("813 MB")
        operator.button("Download it").dblclick()
        operator.page.reload()
        expect(panel.get_by_role("alert")).to_contain_text("could not be saved", timeout=40_000)
        operator.page.screenshot(path=tmp_path / "operator.png", full_page=True)

        guest = visit(server.url, TINY)
        guest.button("Word packs").click()
        guest.page.screenshot(path=tmp_path / "packs.png")
        guest.page.get_by_role("link", name="Fairy tales needs the large model").click()
        expect(guest.page.locator("#list-needs-large")).to_contain_text("inkling download")
        expect(guest.page.locator("#large-model")).to_have_count(0)
