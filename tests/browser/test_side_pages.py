import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from browser.drawing import choose_pen
from browser.uploading import choose, download, pixels
from browser.visitor import DESKTOP, PHONE, insecure
from faces import DARK, LOWER_LIP, face
from inkling_models import images, palm
from shapes import SHAPES, arc, kites, line, tiny

BOTH_WAYS = pytest.mark.parametrize(("device", "theme"), [(PHONE, "dark"), (DESKTOP, "light")])


@pytest.fixture
def opened(server, visit, device, theme):
    return lambda path: visit(
        insecure(server.url) + path, device, color_scheme=theme, reduced_motion="reduce"
    )


@BOTH_WAYS
def test_lookalikes_follow_the_pen(opened):
    visitor = opened("/explore")
    visitor.draw(SHAPES["umbrella"])
    expect(visitor.page.locator("#lookalikes .word").first).to_have_text("umbrella", timeout=40_000)
    expect(visitor.page.locator(".credits")).to_contain_text("own model")
    assert visitor.accessibility_faults() == []
    visitor.button("Clear").click()
    expect(visitor.page.locator("#lookalikes li")).to_have_count(0)


def test_results_show_lookalikes_and_challenge_a_friend(shapes_server, visit):
    visitor = visit(f"{insecure(shapes_server.url)}/streak", reduced_motion="reduce")
    page, word = visitor.page, visitor.win()
    visitor.button("Next word").click()
    expect(page.locator("#word")).not_to_have_attribute("data-word", word)
    visitor.draw(tiny(SHAPES[word]))
    visitor.button("End streak").click()
    page.locator(".card").first.click()
    expect(page.locator("#lookalikes h3")).to_have_text("How others drew it", timeout=40_000)
    expect(page.locator("#lookalikes .word")).to_have_text([word] * 6)
    assert visitor.accessibility_faults() == []
    page.keyboard.press("Escape")
    page.locator(".card").last.click()
    expect(page.locator("#lookalikes h3")).to_contain_text("looked more like")
    expect(page.locator("#lookalikes .word").first).to_have_text(word)
    expect(page.locator("#lookalikes .yours").first).to_have_attribute("d", re.compile("^M"))
    assert visitor.accessibility_faults() == []
    friend = visit(page.locator("#challenge-link").input_value())
    assert friend.word() == word
    expect(friend.speech).to_contain_text("Your friend scored 1.")


def test_teach_a_word_and_play_with_it(server, visit):
    visitor = visit(f"{insecure(server.url)}/teach")
    visitor.page.get_by_label("The new word").fill("Cat")
    expect(visitor.page.locator("#problem")).to_contain_text("know that word")
    visitor.page.get_by_label("The new word").fill("<b>kite")
    for strokes in kites(4):
        visitor.draw(strokes)
        visitor.button("Add this one").click()
    visitor.page.reload()
    expect(visitor.page.locator("#examples li")).to_have_count(4)
    assert visitor.accessibility_faults() == []
    visitor.button("Learn it").click()
    visitor.page.get_by_role("link", name="Play with them").click(timeout=60_000)
    assert visitor.word() == "<b>kite"
    visitor.draw(kites(1, seed=3)[0])
    expect(visitor.speech).to_contain_text("It\u2019s a <b>kite!")


def teach_kites(visitor, count, seed=0):
    for strokes in kites(count, seed):
        visitor.draw(strokes)
        visitor.button("Add this one").click()


def test_teaching_loses_no_drawing(server, visit):
    visitor = visit(f"{server.url}/teach", PHONE, reduced_motion="reduce")
    page, thumbnails = visitor.page, visitor.page.locator("#examples li")
    page.get_by_label("The new word").fill("kite")
    teach_kites(visitor, 2)
    thumbnails.first.click()
    expect(thumbnails).to_have_count(1)
    visitor.button("Put it back").click()
    expect(thumbnails).to_have_count(2)
    visitor.canvas.scroll_into_view_if_needed()
    visitor.draw(kites(1, seed=1)[0])
    page.reload()
    held = []
    page.route("**/api/taught", lambda route: held.append(route), times=1)
    visitor.button("Learn it").click()
    expect(thumbnails).to_have_count(3)
    visitor.canvas.scroll_into_view_if_needed()
    teach_kites(visitor, 1, seed=2)
    held[0].continue_()
    expect(page.locator(".lessons li")).to_contain_text("Drawings: 3", timeout=60_000)
    expect(thumbnails).to_have_count(1)
    expect(page.locator("#already")).to_contain_text("join the 3")
    assert visitor.accessibility_faults() == []
    visitor.button("Learn it").click()
    expect(page.locator(".lessons li")).to_contain_text("Drawings: 4", timeout=60_000)
    expect(page.get_by_label("The new word")).to_have_value("")
    page.on("dialog", lambda dialog: dialog.accept())
    visitor.button("Forget").click()
    expect(page.locator(".lessons li")).to_have_text("Nothing here yet.")


def test_colouring_in_is_neither_judged_nor_learned(server, visit):
    def draw_a_red_ball(path):
        visitor = visit(server.url + path, reduced_motion="reduce")
        visitor.draw([arc(512, 512, 200)])
        choose_pen(visitor, "Red")
        visitor.page.keyboard.press("Escape")
        visitor.draw([line(*[(390 + 240 * (i % 2), 400 + 14 * i) for i in range(16)], spacing=60)])
        return visitor

    page = draw_a_red_ball("/habits").page
    expect(page.locator("#circled")).to_have_attribute("aria-busy", "false", timeout=40_000)
    expect(page.locator("#way")).to_have_text("You went anticlockwise.")
    teacher = draw_a_red_ball("/teach")
    for _ in range(2):
        teacher.button("Add this one").click()
        teacher.draw([arc(512, 512, 200)])
    teacher.page.get_by_label("The new word").fill("marble")
    with teacher.page.expect_request("**/api/taught") as sent:
        teacher.button("Learn it").click()
    assert [len(each) for each in sent.value.post_data_json["words"]["marble"]] == [1, 1, 1]


def test_a_wrong_file_and_a_known_word_are_explained_plainly(server, visit):
    page = visit(f"{server.url}/teach").page
    page.get_by_label("The new word").fill("猫")
    expect(page.locator("#problem")).to_have_text("I know that word already.")
    file = {"name": "words.json", "mimeType": "application/json", "buffer": b"%PDF-1.4"}
    page.locator("#import").set_input_files(file)
    expect(page.locator("#list-problem")).to_have_text(re.compile(r"^That .* with Export\.$"))
    both = json.dumps({"format": 1, "words": {"猫": kites(3), "kite": kites(3)}}).encode()
    page.locator("#import").set_input_files(file | {"buffer": both})
    expect(page.locator("#news")).to_contain_text("learned kite. I left out 猫", timeout=60_000)


@pytest.mark.parametrize(
    ("path", "endpoint", "answer", "before", "after"),
    [
        ("/explore", "lookalikes", "#lookalikes ol", "circle", "star"),
        ("/habits", "loop", "#way", "You went", "corners"),
    ],
)
def test_a_page_shows_that_it_is_busy_and_catches_up_after_an_outage(
    server, visit, path, endpoint, answer, before, after
):
    visitor = visit(server.url + path, reduced_motion="reduce")
    page, held = visitor.page, []
    visitor.draw([arc(512, 512, 300)])
    expect(page.locator(answer)).to_contain_text(before, timeout=120_000)
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    page.route(f"**/api/{endpoint}", lambda route: held.append(route), times=1)
    visitor.button("Clear").click()
    expect(page.locator(answer)).not_to_contain_text(before)
    with page.expect_request(f"**/api/{endpoint}"):
        visitor.draw(SHAPES["star"])
    expect(page.locator("[aria-busy=true]")).to_have_count(1)
    page.context.set_offline(True)
    held[0].abort()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator(answer)).to_contain_text(after)
    expect(page.get_by_text("Reconnecting")).to_be_hidden()


@BOTH_WAYS
def test_habits_say_which_way_you_went(opened):
    visitor = opened("/habits")
    visitor.draw([arc(512, 512, 300, stop=-405)])
    expect(visitor.page.locator("#way")).to_have_text("You went clockwise.")
    expect(visitor.page.locator("#company")).to_have_text(re.compile(r"\d+% of people .*circles"))
    figures = visitor.page.locator("#figures")
    expect(figures.locator("h2")).to_have_text("How people draw a circle")
    expect(figures.get_by_role("columnheader", name="Seconds")).to_have_count(0)
    visitor.draw([line((300, 300), (700, 305), (705, 700), (298, 695), (300, 300))])
    expect(visitor.page.locator("#way")).to_contain_text("corners")
    assert visitor.accessibility_faults() == []
    figures.get_by_role("link", name="All words").click()
    expect(figures.get_by_role("columnheader", name="Seconds")).to_have_count(1)
    expect(figures).not_to_contain_text("n=0")


@BOTH_WAYS
def test_a_palm_follows_its_creases_and_its_light(opened):
    visitor = opened("/palms")
    page = visitor.page

    def changes(act, *names):
        before = [page.locator(f"#{name}").get_attribute("src") for name in names]
        act()
        for name, old in zip(names, before, strict=True):
            expect(page.locator(f"#{name}")).not_to_have_attribute("src", old)
        page.wait_for_timeout(500)

    expect(page.locator("#palm")).to_have_attribute("src", re.compile("^data:"))
    creases = page.locator("#energy").get_attribute("src")
    changes(visitor.button("Other light").click, "palm")
    expect(page.locator("#energy")).to_have_attribute("src", creases)
    changes(page.get_by_text("Bridge").click, "curves", "energy")
    expect(page.locator("#handles circle")).to_have_count(12)
    changes(
        lambda: page.locator("#handles circle").nth(1).drag_to(visitor.canvas, force=True), "palm"
    )
    changes(lambda: visitor.draw([line((200, 900), (800, 960))]), "curves", "palm")
    choose(page, "upload", {"palm.png": images.encode(np.dstack([palm.generate(1, 1)] * 3))})
    expect(page.locator("#examined img").last).to_be_visible()
    assert visitor.accessibility_faults() == []


@BOTH_WAYS
def test_makeup_previews_what_it_downloads(opened):
    visitor = opened("/makeup")
    page, both = visitor.page, np.hstack([face(), face(DARK)])
    choose(page, "upload", {"wall.png": images.encode(face()[:90])})
    expect(page.locator("#upload [role=alert]")).to_contain_text("no face")
    choose(page, "upload", {"us.png": images.encode(both)})
    visitor.button("Face 2").click()
    references = {"light.png": face(lips=(190, 20, 40)), "dark.png": face(DARK, (170, 30, 110))}
    choose(page, "references", {name: images.encode(each) for name, each in references.items()})
    expect(page.locator("#suggested button").first).to_have_attribute(
        "aria-label", "dark.png, Face 1"
    )
    expect(page.locator("#suggested button").first).to_have_attribute("aria-pressed", "true")
    expect(visitor.button("Download")).to_be_enabled()
    page.locator("[name=lips]").fill("0.6")
    made, (row, column) = images.read(download(page, "Download")), np.add(LOWER_LIP, (0, 512))
    assert made[row, column, 2] > made[row, column, 1] + 20
    np.testing.assert_array_equal(made[:, :512], both[:, :512])
    shown = pixels(page, "#after")[row * 900 // 1024, column * 900 // 1024]
    np.testing.assert_allclose(shown, made[row, column].astype(int), atol=8)
    assert visitor.accessibility_faults() == []


def test_refining_warns_of_its_download_and_can_be_cancelled(server, visit):
    visitor = visit(f"{server.url}/makeup")
    page = visitor.page
    choose(page, "upload", {"me.png": images.encode(face())})
    expect(visitor.button("Download")).to_be_enabled()
    choose(page, "references", {"them.png": images.encode(face(lips=(190, 20, 40)))})
    page.get_by_text("Refine with").click()
    expect(page.get_by_text("553 MB")).to_be_visible()
    visitor.button("Refine").click()
    expect(page.locator("#deep progress")).to_have_attribute(
        "value", re.compile(r"0\."), timeout=300_000
    )
    visitor.button("Cancel").click()
    visitor.button("Refine").click()  # Only one runs at a time, so the first must have ended.
    expect(page.locator("#deep [role=status]")).to_have_text("Refined.", timeout=90_000)
