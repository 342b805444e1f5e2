"""The page in the system's Chromium, on a touchscreen of 800 by 480."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-quic"]
FLAGS += ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]  # a camera that shows a test card
FLAGS += ["--autoplay-policy=no-user-gesture-required"]  # as in the kiosk
expect.set_options(timeout=30_000)


class Screen:
    def __init__(self, page):
        self.page = page

    def touch(self, label):
        self.page.get_by_role("button", name=label, exact=True).tap()

    def says(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()

    def on_map(self, expression):
        return self.page.evaluate(f"import('/page/map/map.js').then(({{ map }}) => {expression})")

    def drawn(self, layer):
        """The properties of what the map has really painted in a layer."""
        found = f"map.queryRenderedFeatures({{ layers: ['{layer}'] }}).map((each) => each.properties)"
        return self.on_map(f"map.getLayer('{layer}') ? {found} : []")

    def touch_map(self, position):
        spot = self.on_map(f"map.project([{position.lon}, {position.lat}])")
        self.page.touchscreen.tap(spot["x"], spot["y"])


@contextmanager
def screen(url):
    """Fails if the page throws, breaks its policy, or asks another host for anything."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("Chromium is not on the PATH")
    problems, origin = [], "/".join(str(url).split("/")[:3])
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium, args=FLAGS) as browser:
        # With no graphics card, a map that glides takes both cores.
        page = browser.new_page(viewport={"width": 800, "height": 480}, has_touch=True, reduced_motion="reduce")
        page.on("pageerror", lambda error: problems.append(error.message))
        page.on("console", lambda message: "Content Security Policy" in message.text and problems.append(message.text))
        page.context.on(
            "request",
            lambda request: request.url.startswith((origin, "data:", "blob:")) or problems.append(request.url),
        )
        page.goto(str(url))
        yield Screen(page)
    assert problems == []
