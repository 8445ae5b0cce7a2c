"""Every feature through each way that users reach it, on a usual input and a far larger one.

A peer's time stands beside the library's, where there is a peer that runs here.
"""

import json
import queue
import statistics
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import click
import cv2
import numpy as np
import pylette
import requests
import socketio
from colorthief import ColorThief
from playwright.sync_api import sync_playwright

from benchmarks import common
from inkling.live.payloads import MAX_MESSAGE_POINTS
from inkling_models import balance, images, makeup, palette, palm, sketch
from inkling_models.sketch import files, habits
from tests import faces, photographs, shapes
from tests.install import system_chromium
from tests.running import INKLING, Server, environment

COLUMNS = ("Library", "Peer", "Command", "HTTP", "Socket", "Page")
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


def row(name, **times):
    common.row(name, *(times.get(column.lower(), "") for column in COLUMNS))


def grey_world(photo):
    return cv2.xphoto.createGrayworldWB().balanceWhite(cv2.imread(str(photo)))


class Ways:
    def __init__(self, server, page, folder, doodlenet):
        self.page, self.folder, self.doodlenet = page, folder, doodlenet
        self.url, self.browser = server.url, requests.Session()
        self.socket, self.endings = socketio.Client(), queue.Queue()
        self.socket.on("ending", self.endings.put)
        self.socket.connect(self.url, transports=["websocket"])

    def post(self, path, body):
        body = body if isinstance(body, bytes) else json.dumps(body)
        return milliseconds(lambda: self.browser.post(self.url + path, body).raise_for_status())

    def ink(self, strokes):
        points = shapes.wire(strokes)
        for start in range(0, len(points), MAX_MESSAGE_POINTS):
            message = {"from": start, "points": points[start : start + MAX_MESSAGE_POINTS]}
            assert self.socket.call("ink", message)["guesses"]

    def ending(self):
        assert "id" in self.socket.call("finish", {})
        assert "strokes" in self.endings.get()

    def stroke(self, path, ready):
        """From the pen's first touch to the answer, for one quick stroke."""
        times = []
        for _ in range(4):
            with self.page.context.browser.new_context() as context:
                (page := context.new_page()).goto(self.url + path)
                page.wait_for_timeout(500)
                box, began = page.locator("#board canvas").bounding_box(), time.perf_counter()
                page.mouse.move(box["x"] + 50, box["y"] + 50)
                page.mouse.down()
                page.mouse.move(box["x"] + 200, box["y"] + 200)
                page.mouse.up()
                page.evaluate(APPEARS, ready)
                times.append(time.perf_counter() - began)
        return f"{1000 * statistics.median(times[1:]):.0f} ms"

    def upload(self, path, photo, ready):
        def show():
            self.page.goto(self.url + path)
            self.page.locator("#upload input").first.set_input_files(photo)
            self.page.evaluate(APPEARS, ready)

        return milliseconds(show, 2)

    def drawings(self, denser):
        def dense(strokes):
            return [shapes.line(*zip(*each, strict=True), spacing=5 / denser) for each in strokes]

        house, path = dense(shapes.SHAPES["house"]), self.folder / "house.json"
        size, gallery = f"{sum(len(xs) for xs, _ in house):,} points", sketch.Gallery()
        path.write_text(json.dumps(house))
        row(
            f"guess, {size}",
            library=milliseconds(partial(sketch.guess, house), 50),
            peer=f"DoodleNet: {milliseconds(partial(self.doodlenet.scores, [house]), 50)}",
            command=command(self.folder, "guess", path),
            http=self.post("/api/guess", {"strokes": house}),
            socket=milliseconds(partial(self.ink, house)),
        )
        path.write_text(json.dumps(walls := house[:1]))
        self.ink(walls)
        row(
            f"finish, {len(walls[0][0]):,} points",
            library=milliseconds(partial(sketch.finish, walls), 20),
            command=command(self.folder, "finish", path),
            http=self.post("/api/finish", {"strokes": walls}),
            socket=milliseconds(self.ending),
        )
        for name, call in {"redraw": sketch.redraw, "lookalikes": gallery.nearest}.items():
            http = self.post(f"/api/{name}", {"strokes": house})
            row(f"{name}, {size}", library=milliseconds(partial(call, house)), http=http)
        lesson = {"kite": [dense(each) for each in shapes.kites(10)]}
        row(
            f"teach, ten of {sum(len(xs) for xs, _ in lesson['kite'][0]):,} points",
            library=milliseconds(partial(sketch.teach, lesson)),
            http=self.post("/api/taught", {"format": 1, "words": lesson}),
        )
        many = self.folder / "many.bin"
        many.write_bytes(shapes.binary(shapes.SHAPES["sun"]) * 4000 * denser)
        row(
            f"habits, {4000 * denser:,} drawings",
            library=milliseconds(lambda: habits.measure(files.records(files.Source(many, ""))), 1),
            command=command(self.folder, "habits", many),
        )

    def photos(self, side):
        photo, size = self.folder / "photo.jpg", f"{side**2 / 1e6:.1f} megapixels"
        common.save_enlarged(faces.face(), (side, side), photo)

        def feature(name, call, ready, peers, options=(), query=""):
            row(
                f"{name}, {size}",
                library=milliseconds(lambda: call(images.read(photo))),
                peer=", ".join(f"{x}: {milliseconds(partial(run, photo))}" for x, run in peers),
                command=command(self.folder, name, photo, *options),
                http=self.post(f"/api/{name}{query}", photo.read_bytes()),
                page=self.upload(f"/{name}", photo, ready),
            )

        thieves = [
            ("Color Thief", lambda path: ColorThief(path).get_palette(9)),
            ("Pylette", lambda path: pylette.extract_colors(path, 8)),
        ]
        feature("palette", palette.extract, "#paint", thieves)
        feature("balance", balance.correct, "#verdict:not(:empty)", [("OpenCV", grey_world)])
        plum, downloadable = lambda x: makeup.transfer(x, "plum"), "#download[aria-disabled=false]"
        feature("makeup", plum, downloadable, [], ["--look=plum"], "/layers?look=plum")
        slides = (self.page.locator("[name=lips]").evaluate(SLIDE) for _ in range(9))
        row(f"a makeup slider, {size}", page=f"{statistics.median(slides):.0f} ms")

    def paper(self, width):
        path, size = self.folder / "paper.jpg", (width, width * 3 // 4)
        ink, rng = photographs.ink_of(shapes.SHAPES["house"]), np.random.default_rng(0)
        path.write_bytes(images.encode(photographs.photo(ink, rng, size=size), "jpeg"))

        def show():
            self.page.goto(f"{self.url}/draw")
            self.page.locator("#clear").click(force=True)
            self.page.locator("#photo input").first.set_input_files(path)
            self.page.evaluate(APPEARS, "#board.inked")

        row(
            f"guess, from {size[0] * size[1] / 1e6:.1f} megapixels",
            library=milliseconds(partial(sketch.guess, path)),
            command=command(self.folder, "guess", path),
            http=self.post("/api/guess", path.read_bytes()),
            page=milliseconds(show, 2),
        )

    def palms(self, identities):
        def generate():
            return [palm.generate(x, sample) for x in range(identities) for sample in range(10)]

        made = command(self.folder, "palms", "--identities", identities)
        row(f"palms, {10 * identities:,}", library=milliseconds(generate, 1), command=made)

    def pages(self):
        row("a palm's stages", http=self.post("/api/palms", {"identity": 1, "look": [1] * 8}))
        row("a stroke, to its guess", page=self.stroke("/draw", "#meter li:not(.empty)"))
        row("a stroke, to its lookalikes", page=self.stroke("/explore", "#lookalikes li"))

        def first_visit():
            with self.page.context.browser.new_context() as context:
                (page := context.new_page()).goto(self.url)
                page.evaluate(APPEARS, "#word[data-word]")
                return page.evaluate("performance.getEntries().map(x => x.encodedBodySize ?? 0)")

        size = f"{sum(first_visit()) / 1000:.0f} KB"
        row("a first visit, to the game's word", page=f"{milliseconds(first_visit)}, {size}")


@click.command()
@common.peers_option
def main(peers):
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as driver,
    ):
        page = driver.chromium.launch(executable_path=system_chromium()).new_context().new_page()
        ways = Ways(server, page, Path(folder), common.load_doodlenet(peers))
        common.header("", *COLUMNS)
        for feature, sizes in [
            (ways.drawings, (1, 10)),
            (ways.paper, (1280, 4032)),
            (ways.photos, (1100, 3480)),
            (ways.palms, (10, 100)),
        ]:
            for size in sizes:
                feature(size)
        ways.pages()
        ways.socket.disconnect()


if __name__ == "__main__":
    main()
