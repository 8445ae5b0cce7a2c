"""Every feature through each way that users reach it, on a usual input and a far larger one."""

import json
import statistics
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import click
import numpy as np
import PIL.Image
import requests
from playwright.sync_api import sync_playwright

from benchmarks import common
from inkling_models import balance, images, makeup, palette, palm, sketch
from inkling_models.sketch import files, habits
from tests import faces, shapes
from tests.install import system_chromium
from tests.running import INKLING, Server, environment

SLIDE = """slider => new Promise(done => {
    const began = performance.now();
    slider.value = Math.random();
    slider.dispatchEvent(new Event("input", {bubbles: true}));
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - began)));
})"""
# Playwright's own waits look again less and less often, which would be counted.
APPEARS = """selector => new Promise(function look(done) {
    document.querySelector(selector)?.checkVisibility() ? done() : setTimeout(look, 5, done);
})"""


def milliseconds(call, repeats=5):
    """The median, after one call to warm up."""
    times = []
    for _ in range(repeats + 1):
        began = time.perf_counter()
        call()
        times.append(time.perf_counter() - began)
    median = 1000 * statistics.median(times[1:])
    return f"{median:,.{int(median < 10)}f} ms"


def command(folder, *arguments):
    """With start-up, and the most memory that it held."""
    peaks = []

    def run():
        options = {"cwd": tempfile.mkdtemp(dir=folder), "env": environment()}
        timed = ["/usr/bin/time", "--format=%M", *INKLING, *map(str, arguments)]
        done = subprocess.run(timed, check=True, capture_output=True, **options)
        peaks.append(int(done.stderr.split()[-1]))

    return f"{milliseconds(run, 1)}, {peaks[-1] >> 10} MB"


class Ways:
    def __init__(self, server, page, folder):
        self.url, self.page, self.folder = server.url, page, folder
        self.browser = requests.Session()

    def post(self, path, body):
        body = body if isinstance(body, bytes) else json.dumps(body)
        return milliseconds(lambda: self.browser.post(self.url + path, body).raise_for_status())

    def upload(self, path, photo, ready):
        def show():
            self.page.goto(self.url + path)
            self.page.locator("#upload input").first.set_input_files(photo)
            self.page.evaluate(APPEARS, ready)

        return milliseconds(show, 2)

    def drawings(self, denser):
        def dense(strokes):
            return [shapes.line(*zip(*each, strict=True), spacing=14 / denser) for each in strokes]

        house, path = dense(shapes.SHAPES["house"]), self.folder / "house.json"
        path.write_text(json.dumps(house))
        size, gallery = f"{sum(len(xs) for xs, _ in house):,} points", sketch.Gallery()
        for name, strokes in [("guess", house), ("finish", house[:1])]:
            library = milliseconds(partial(getattr(sketch, name), strokes))
            http = self.post(f"/api/{name}", {"strokes": strokes})
            common.row(f"{name}, {size}", library, command(self.folder, name, path), http, "")
        http = self.post("/api/lookalikes", {"strokes": house})
        common.row(
            f"lookalikes, {size}", milliseconds(lambda: gallery.nearest(house)), "", http, ""
        )
        lesson = {"kite": [dense(each) for each in shapes.kites(10)]}
        http = self.post("/api/taught", {"format": 1, "words": lesson})
        common.row(
            f"teach, ten of about {size}", milliseconds(lambda: sketch.teach(lesson)), "", http, ""
        )
        many = self.folder / "many.bin"
        many.write_bytes(shapes.binary(shapes.SHAPES["sun"]) * 4000 * denser)
        library = milliseconds(lambda: habits.measure(files.records(many)), 1)
        common.row(
            f"habits, {4000 * denser:,} drawings",
            library,
            command(self.folder, "habits", many),
            "",
            "",
        )

    def photos(self, side):
        photo, size = self.folder / "photo.jpg", f"{side**2 / 1e6:.1f} megapixels"
        large = np.asarray(PIL.Image.fromarray(faces.face()[..., :3]).resize((side, side)))
        grainy = large + np.random.default_rng(0).normal(0, 3, large.shape)
        PIL.Image.fromarray(grainy.clip(0, 255).astype(np.uint8)).save(photo, quality=92)
        features = [
            ("palette", palette.extract, [], "", "#paint"),
            ("balance", balance.correct, [], "", "#verdict:not(:empty)"),
            (
                "makeup",
                lambda x: makeup.transfer(x, "plum"),
                ["--look=plum"],
                "/layers?look=plum",
                "#download[aria-disabled=false]",
            ),
        ]
        for name, call, options, query, ready in features:
            common.row(
                f"{name}, {size}",
                milliseconds(lambda: call(images.read(photo))),  # noqa: B023
                command(self.folder, name, photo, *options),
                self.post(f"/api/{name}{query}", photo.read_bytes()),
                self.upload(f"/{name}", photo, ready),
            )
        slider = statistics.median(
            self.page.locator("[name=lips]").evaluate(SLIDE) for _ in range(9)
        )
        common.row(f"a makeup slider, {size}", "", "", "", f"{slider:.0f} ms")

    def palms(self, identities):
        def generate():
            return [palm.generate(x, sample) for x in range(identities) for sample in range(10)]

        made = command(self.folder, "palms", "--identities", identities)
        common.row(f"palms, {10 * identities:,}", milliseconds(generate, 1), made, "", "")

    def pages(self):
        common.row(
            "one palm's three stages",
            "",
            "",
            self.post("/api/palms", {"identity": 1, "look": [1] * 8}),
            "",
        )

        def first_visit():
            with self.page.context.browser.new_context() as context:
                (page := context.new_page()).goto(self.url)
                page.evaluate(APPEARS, "#word[data-word]")
                return page.evaluate("performance.getEntries().map(x => x.encodedBodySize ?? 0)")

        size = f"{sum(first_visit()) / 1000:.0f} KB"
        common.row(
            "the game, from a first visit to its word",
            "",
            "",
            "",
            f"{milliseconds(first_visit)}, {size}",
        )


@click.command()
def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as driver,
    ):
        page = driver.chromium.launch(executable_path=system_chromium()).new_context().new_page()
        ways = Ways(server, page, Path(folder))
        common.header("", "Library", "Command", "HTTP", "Page")
        for feature, sizes in [
            (ways.drawings, (1, 10)),
            (ways.photos, (1100, 3480)),
            (ways.palms, (10, 100)),
        ]:
            for size in sizes:
                feature(size)
        ways.pages()


if __name__ == "__main__":
    main()
