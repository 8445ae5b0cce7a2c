from playwright.sync_api import expect

from browser.visitor import PHONE

NARROW = PHONE | {"viewport": {"width": 320, "height": 568}}


def parts(visitor):
    page = visitor.page
    return page.locator("#list-text"), page.locator("#list-entries li"), page.locator("#list-shelf")


def test_a_list_is_judged_saved_and_sent_as_text(server, visit):
    host = visit(f"{server.url}/lists", NARROW)
    box, entries, shelf = parts(host)
    typed = f"tv, perro = dog\n<b>Katze</b> = cat\n光合作用\n{'w' * 60}\nA & #1."
    box.fill(typed)
    expect(entries).to_have_count(6)
    expect(entries.nth(0)).to_have_text("tv (television)Inkling")
    expect(entries.nth(2)).to_have_text("<b>Katze</b> (cat)Inkling")
    expect(entries.nth(3)).to_contain_text("People only")
    host.page.get_by_label("Name of this list").fill("<b>Week 1</b>")
    host.button("Save").click()
    expect(shelf.locator(".open")).to_have_text(["<b>Week 1</b>"], use_inner_text=True)
    assert host.page.evaluate("document.documentElement.scrollWidth") <= 320
    assert host.accessibility_faults() == []

    friend = visit(host.page.locator("#list-link").input_value())
    expect(parts(friend)[0]).to_have_value(typed)
    expect(parts(friend)[1]).to_have_count(6)

    box.fill("x" * 99)
    expect(host.page.locator("#list-error")).to_contain_text("on line 1 is longer than 60")
    expect(entries).to_have_count(0)


def test_typed_words_outlast_a_reload_a_pack_a_link_and_another_tab(server, visit):
    host = visit(f"{server.url}/lists")
    page, (box, entries, shelf) = host.page, parts(host)
    box.fill("cat, moon")
    page.reload()
    expect(box).to_have_value("cat, moon")
    page.get_by_label("Start from a pack…").select_option("tales")
    expect(entries).to_have_count(12)
    page.goto(f"{server.url}/lists#words=sun")
    expect(box).to_have_value("sun")
    box.fill("sun, star")
    page.reload()
    expect(box).to_have_value("sun, star")

    other = page.context.new_page()
    other.goto(f"{server.url}/lists")
    expect(other.locator("#list-text")).to_have_value("sun, star")
    other.locator("#list-text").fill("sun, star, tree")
    expect(shelf).to_contain_text("tree")
    box.fill("sun, star, fish")
    expect(shelf.locator("bdi")).to_have_text(["sun, star, fish", "sun, star, tree", "cat, moon"])
    shelf.locator(".open").last.click()
    expect(box).to_have_value("cat, moon")


def test_a_list_typed_offline_is_judged_on_reconnecting(server, visit):
    host = visit(f"{server.url}/lists")
    box, entries, _ = parts(host)
    host.page.context.set_offline(True)
    box.fill("cat")
    expect(host.page.locator("#list-error")).to_contain_text("couldn\u2019t reach")
    host.page.context.set_offline(False)
    expect(entries).to_have_count(1)
    expect(host.page.locator("#list-error")).to_be_empty()
