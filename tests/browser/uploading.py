"""Files in, and pixels out, of the pages that take a picture."""

import base64

from inkling_models import images


def choose(page, upload, files):
    listed = [
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        for name, content in files.items()
    ]
    page.locator(f"#{upload} input").first.set_input_files(listed)


def pixels(page, selector):
    page.wait_for_timeout(400)
    url = page.locator(selector).evaluate("canvas => canvas.toDataURL()")
    return images.read(base64.b64decode(url.partition(",")[2]))


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path().read_bytes()
