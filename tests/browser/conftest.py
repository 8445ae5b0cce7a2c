import pytest
from playwright.sync_api import expect, sync_playwright

from browser.visitor import DESKTOP, INSECURE_HOST, Visitor
from install import system_chromium

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=system_chromium(),
            # To a browser this is an insecure origin, as a laptop's address on a school's Wi-Fi is.
            args=[f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1"],
        )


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
