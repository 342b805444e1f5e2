"""The page in the system's Chromium, on a 7-inch touchscreen of 800 by 480."""

import cmath
import random
import shutil
import time
from contextlib import ExitStack, contextmanager
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.running import PATIENCE_S, eventually
from wheelchair.settings.files import write_model
from wheelchair.settings.preferences import PREFERENCES_FILE, Rider

FLAGS = ["--disable-background-networking", "--disable-quic"]
FLAGS += ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]  # a camera that shows a test card
FLAGS += ["--autoplay-policy=no-user-gesture-required"]  # as in the kiosk
WITH_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing"]
WITHOUT_WEBGL = ["--disable-gpu", "--disable-3d-apis"]
PIXELS_PER_MM = (800**2 + 480**2) ** 0.5 / (7 * 25.4)
expect.set_options(timeout=1000 * PATIENCE_S)


def set_up(data, **preferences):
    """A rider who has answered the first questions. Unless a test says otherwise, no touch of theirs is a repeat."""
    write_model(data / PREFERENCES_FILE, Rider(**{"is_set_up": True, "theme": "day", "repeat_s": 0} | preferences))
    return data


class Screen:
    def __init__(self, page):
        self.page = page

    def control(self, label):
        """By its label, or by the first line of one that has two."""
        titled = self.page.locator("[role=button]").filter(has=self.page.locator("b").get_by_text(label, exact=True))
        fields = self.page.locator("input, textarea").and_(self.page.get_by_label(label, exact=True))
        return self.page.get_by_role("button", name=label, exact=True).or_(titled).or_(fields).first

    def box(self, label):
        """Where it is on the screen, or None while it is on another page."""
        return self.control(label).evaluate(
            """async (each) => {
                const box = (await import('/page/input/controls.js')).boxOf(each);
                const bottom = each.closest('.pages')?.getBoundingClientRect().bottom ?? innerHeight;
                return box?.bottom <= bottom + 1 && box.toJSON();
            }"""
        )

    def touch(self, *labels):
        for label in labels:
            while not (box := self.box(label)):
                self.turn_to(label)
            self.tap(box)

    def turn_to(self, label):
        if self.page.locator(".pager").count():
            self.tap(self.page.locator(".pager").bounding_box())
        else:  # the community page scrolls
            self.control(label).scroll_into_view_if_needed()

    def tap(self, box):
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def says(self, text):
        expect(self.page.locator("#screen")).to_contain_text(text)

    def is_on(self, title):
        expect(self.page.locator("h1 span")).to_have_text(title)

    def state(self, expression):
        return self.page.evaluate(f"import('/page/state.js').then(({{ state, update }}) => {expression})")

    def keep_the_maps_controls(self):
        """Where there is no WebGL, they go away."""
        eventually(lambda: not self.state("state.canDrawMap"))
        self.state("update({ canDrawMap: true })")

    def on_map(self, expression):
        return self.page.evaluate(f"import('/page/map/map.js').then(({{ map }}) => map && ({expression}))")

    def drawn(self, layer):
        """The properties of what the map has really painted in a layer."""
        found = f"map.queryRenderedFeatures({{ layers: ['{layer}'] }}).map((each) => each.properties)"
        return self.on_map(f"map.getLayer('{layer}') ? {found} : []") or []

    def settle(self):
        """Until the map has drawn all that it was going to."""
        eventually(lambda: self.on_map("map.getLayer('roads') && map.loaded() && !map.isMoving()"))

    def touch_map(self, position):
        self.settle()
        spot = self.on_map(f"map.project([{position.lon}, {position.lat}])")
        self.page.touchscreen.tap(spot["x"], spot["y"])


browsers = ExitStack()  # starting one takes three seconds, so each test has only a profile of its own


@cache
def _playwright():
    return browsers.enter_context(sync_playwright())


@cache
def _browser(webgl):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on the PATH")
    flags = FLAGS + (WITH_WEBGL if webgl else WITHOUT_WEBGL)
    return browsers.enter_context(_playwright().chromium.launch(executable_path=chromium, args=flags))


@contextmanager
def screen(url, *, webgl=False, before=None, **context):
    """Fails if the page throws, breaks its policy, or asks another host for anything.

    With no graphics card the map takes both cores, so only tests of the map have WebGL, and it does not glide.
    """
    problems, origin = [], "/".join(str(url).split("/")[:3])
    usual = {"viewport": {"width": 800, "height": 480}, "has_touch": True, "reduced_motion": "reduce"}
    with _browser(webgl).new_context(**usual | context) as visit:
        page = visit.new_page()
        page.set_default_timeout(1000 * PATIENCE_S)
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("console", lambda message: "Content Security Policy" in message.text and problems.append(message.text))
        page.context.on(
            "request",
            lambda request: request.url.startswith((origin, "data:", "blob:")) or problems.append(request.url),
        )
        if before:
            before(page)
        page.goto(str(url))
        try:
            yield Screen(page)
        finally:
            assert problems == []


class Finger:
    """It keeps its own time, so that a test need not wait."""

    def __init__(self, page):
        self._session, self.now_s, self.random = page.context.new_cdp_session(page), time.time(), random.Random(8)

    def _send(self, kind, after_s, *points):
        self.now_s += after_s
        touches = [{"x": min(max(each.real, 0), 799), "y": min(max(each.imag, 0), 479)} for each in points]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches, "timestamp": self.now_s})

    def touch(self, point, slide=0j, after_s=2.0, held_s=0.12):
        self._send("touchStart", after_s, point)
        if slide:
            self._send("touchMove", 0, point + slide)
        self._send("touchEnd", held_s)

    def _astray(self, millimetres):
        return cmath.rect(millimetres * PIXELS_PER_MM, self.random.uniform(0, 2 * cmath.pi))

    def shake_at(self, box):
        """It lands 5 mm off, give or take 2, slides up to 10 mm, and one time in three hits again."""
        self.touch(middle(box) + self._astray(self.random.gauss(5, 2)), self._astray(self.random.uniform(0, 10)))
        if self.random.random() < 1 / 3:
            self.touch(middle(box) + self._astray(self.random.gauss(5, 2)), after_s=self.random.uniform(0.05, 0.4))


def middle(box):
    return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
