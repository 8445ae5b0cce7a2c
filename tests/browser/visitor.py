"""A person at a page, with real pointer events."""

from pathlib import Path

from playwright.sync_api import expect

from shapes import SHAPES

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
INSECURE_HOST = "inkling.test"
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {
    "viewport": {"width": 360, "height": 640},
    "device_scale_factor": 2,
    "has_touch": True,
    "is_mobile": True,
}
INK_SHARE = """canvas => new Promise(done => requestAnimationFrame(() => {
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    done(data.filter((value, i) => i % 4 == 3 && value > 127).length / (data.length / 4));
}))"""


def insecure(url):
    return url.replace("127.0.0.1", INSECURE_HOST)


class Visitor:
    def __init__(self, page):
        self.page = page
        self.canvas = page.locator("#board canvas")
        self.best_guess = page.locator("#meter .word").first
        self.speech = page.locator("#speech")
        self.devices = page.context.new_cdp_session(page)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def on_screen(self, stroke):
        box = self.canvas.bounding_box()
        zoom = box["width"] / 1024
        return [(box["x"] + x * zoom, box["y"] + y * zoom) for x, y in zip(*stroke, strict=True)]

    def draw(self, strokes, pointer="mouse"):
        for stroke in strokes:
            first, *rest = points = self.on_screen(stroke)
            self.press(pointer, "down", first)
            for point in rest[::2] + rest[-1:]:
                self.press(pointer, "move", point)
            self.press(pointer, "up", points[-1])

    def press(self, pointer, action, point):
        if pointer == "touch":
            self.touch(action, {} if action == "up" else {0: point})
            return
        kind = {"down": "mousePressed", "move": "mouseMoved", "up": "mouseReleased"}[action]
        event = {"type": kind, "x": point[0], "y": point[1], "pointerType": pointer}
        held = {"button": "left", "buttons": int(action != "up"), "clickCount": 1}
        self.devices.send("Input.dispatchMouseEvent", event | held)

    def touch(self, action, fingers):
        kind = {"down": "touchStart", "move": "touchMove", "up": "touchEnd"}[action]
        points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in fingers.items()]
        self.devices.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def ink(self, canvas=None):
        """The share of a canvas that is painted."""
        return (canvas or self.canvas).evaluate(INK_SHARE)

    def word(self):
        return self.page.locator("#word[data-word]").get_attribute("data-word")

    def open_on_a_shape(self, url):
        """Begin games until the first word is one that we can draw."""
        for _ in range(60):
            self.page.goto(url)
            if self.word() in SHAPES:
                return self.word()
            self.page.goto(f"{url.rsplit('/', 1)[0]}/static/icon.svg")
            self.page.evaluate("sessionStorage.clear()")
        raise AssertionError("no game began with a known shape")

    def win(self, pointer="mouse"):
        word = self.word()
        self.draw(SHAPES[word], pointer)
        expect(self.speech).to_contain_text("Oh, I know!")
        return word

    def save(self, name):
        if not self.button(name).is_visible():
            self.button("Save").click()
        with self.page.expect_download() as download:
            self.button(name).click()
        return download.value.suggested_filename, download.value.path().read_bytes()

    def accessibility_faults(self):
        self.page.evaluate(AXE.read_text())
        found = self.page.evaluate("axe.run()")["violations"]
        return [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in found]
