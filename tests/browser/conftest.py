import pytest
from playwright.sync_api import expect, sync_playwright

from browser.install import system_chromium
from browser.visitor import DESKTOP, Visitor

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=system_chromium())


@pytest.fixture
def visit(browser):
    """Open a page as a new visitor. A script error or a breach of the policy fails the test."""
    contexts, faults = [], []

    def open_page(url=None, device=DESKTOP, **options):
        contexts.append(browser.new_context(**device, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Content Security" in said.text and faults.append(said))
        if url:
            page.goto(url)
        return Visitor(page)

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
