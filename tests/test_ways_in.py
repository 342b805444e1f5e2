"""A hand that shakes, a joystick, two switches, dwell, rain, kana and spoken labels."""

from collections import Counter
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browsing import Finger, middle, screen, set_up
from tests.running import Receiver, daemon, eventually
from tests.touring import FAR, START
from wheelchair.settings.options import change_settings

CONTROLS = "import('/page/input/controls.js').then(({ controls, boxOf, labelOf }) => %s)"


@contextmanager
def at_home(data, before=None, **preferences):
    with (
        Receiver(START).plugged_in() as device,
        daemon("serve", "--port", 0, "--gps", device, "--data", set_up(data, **preferences)) as client,
        screen(client.base_url, before=before) as rider,
    ):
        eventually(lambda: rider.state("state.position?.here"))
        rider.keep_the_maps_controls()
        yield rider, client


def test_with_a_tremor_95_in_100_touches_do_what_was_meant_and_nothing_else(district):
    with at_home(district, repeat_s=0.5) as (rider, client):
        page, finger, outcomes = rider.page, Finger(rider.page), Counter()
        # While `pressed` is a list, a press is noted and has no effect, so that the screen stays.
        page.evaluate(
            "addEventListener('click', (event) => window.pressed?.push(event.target) && event.stopPropagation(), true)"
        )

        def try_every_control(times):
            page.evaluate(CONTROLS % "void (window.all = controls())")
            for number, box in (
                list(enumerate(page.evaluate(CONTROLS % "controls().map((each) => boxOf(each).toJSON())"))) * times
            ):
                page.evaluate("window.pressed = []")
                finger.shake_at(box)
                outcomes[page.evaluate("pressed.map((each) => all.indexOf(each))") == [number]] += 1
            page.evaluate("window.pressed = null")

        try_every_control(4)
        for *path, label in (("Report", "Steps"), ("Back", "Menu", "Posts nearby", "Road works", "Gone")):
            for each in path:
                finger.touch(middle(rider.box(each)))
            rider.box(label)
            try_every_control(2)
        rider.state("update({ sheet: null, trail: [] })")
        for label in ("Where to", "Name, kind or address"):
            finger.touch(middle(rider.box(label)))
        try_every_control(1)
        rider.state("update({ sheet: null, trail: [], keyboard: null })")
        client.post("/api/ride", json={"to": FAR._asdict()})
        rider.is_on("Guidance")
        try_every_control(4)
        assert outcomes.total() > 100
        assert outcomes[True] >= 0.95 * outcomes.total()

        # A second hit on Report lands on Back, and one on Steps on whatever has come up.
        def count():
            return client.get("/api/status").json()["posts"]["count"]

        before = count()
        for label in ("Report", "Steps"):
            finger.touch(point := middle(rider.box(label)))
            finger.touch(point, after_s=0.3)
        rider.says("Reported.")
        assert count() == before + 1


def test_whatever_a_stray_touch_posts_or_cancels_can_be_taken_back(district):
    with at_home(district) as (rider, client):

        def world():
            status, posts = client.get("/api/status").json(), client.get("/api/posts").json()["features"]
            said = sorted((each["properties"]["genre"], each["properties"]["vote"] or "") for each in posts)
            return (
                said,
                status["ride"] and status["ride"]["to"],
                status["guidance"] and status["guidance"]["later_stops"],
            )

        client.post("/api/ride", json={"to": FAR._asdict(), "via": [{"lat": FAR.lat, "lon": START.lon}]})
        rider.is_on("Guidance")
        client.post("/api/posts", json={"genre": "charging", "lat": START.lat, "lon": START.lon})
        before, changes = world(), set()
        paths = (), ("Report",), ("Menu", "Posts nearby", "Road works"), ("Menu", "Posts nearby", "Charging")
        for path in paths:
            for number in range(20):
                rider.state("update({ sheet: null, trail: [], notice: null, undoable: null, page: 0 })")
                rider.touch(*path)
                if len(path) > 1:
                    rider.box("Back"), expect(rider.page.locator(".standing")).to_be_visible()
                found = rider.page.evaluate(
                    CONTROLS % "controls().map((each) => [labelOf(each), boxOf(each).toJSON()])"
                )
                if number == len(found):
                    break
                rider.tap(found[number][1])
                rider.page.wait_for_timeout(100)
                if world() != before:
                    changes.add(found[number][0].strip())
                    eventually(lambda: rider.state("state.undoable"))
                    rider.touch("Undo")
                    eventually(lambda: world() == before)
                    eventually(lambda: rider.state("state.ride && state.notice?.text !== 'Reported.'"))
        assert {"Stop", "Can't pass", "Lift broken", "Gone"} <= changes
        assert "Remove" not in changes  # it asks first


def test_short_touches_slides_away_and_rain_do_nothing(district):
    with at_home(district, hold_s=0.3, repeat_s=0.5) as (rider, _):
        finger, menu = Finger(rider.page), middle(rider.box("Menu"))
        finger.touch(menu, held_s=0.2)
        finger.touch(menu, slide=-200 + 100j, held_s=0.4)
        assert rider.state("state.sheet") is None
        finger.touch(menu, slide=-90, held_s=0.4)
        finger.touch(middle(rider.box("Rain lock")), held_s=0.4)
        keys = {label: middle(rider.box(label)) for label in "123"}
        for point in (menu, keys["1"], keys["2"], 200 + 100j, keys["3"], keys["2"]):
            finger.touch(point, held_s=0.4)
        assert rider.state("[state.lock, state.sheet]") == [0, None]
        for label in "123":
            finger.touch(keys[label], held_s=0.4)
        assert rider.state("state.lock") is None
        rider.state("update({ lock: 0 })")
        rider.page.keyboard.press("Space", delay=400)
        assert rider.state("[state.lock, state.sheet]") == [None, None]


def test_a_joystick_reaches_every_control_and_types_kana(district):
    change_settings(district, language="ja")
    with at_home(district, input="keys") as (rider, _):
        page = rider.page

        def unreached():
            """From the first control, by the four directions."""
            page.evaluate(CONTROLS % "void (window.all = controls())")
            seen, to_try = {0}, [0]
            while to_try:
                start = to_try.pop()
                for key in ("Left", "Right", "Up", "Down"):
                    page.evaluate(f"all[{start}].focus()")
                    page.keyboard.press(f"Arrow{key}")
                    to_try += {page.evaluate("all.indexOf(document.activeElement)")} - seen
                    seen.update(to_try)
            return page.evaluate(
                f"all.filter((_, number) => !{list(seen)}.includes(number)).map((each) => each.outerHTML)"
            )

        assert unreached() == []
        rider.touch("行き先", "名前、種類、住所", "さ", "し", "は", "ふ", "゛゜小", "や")
        eventually(lambda: rider.state("state.sheet.words") == "しぶ")
        page.wait_for_timeout(200)
        assert unreached() == []
        page.keyboard.press("Escape")
        page.keyboard.press("Escape")
        assert rider.state("state.sheet") is None

        page.evaluate("""() => {
            navigator.getGamepads = () => [window.pad ??= { axes: [0, 0], buttons: [{ pressed: false }] }];
            dispatchEvent(new Event('gamepadconnected'));
        }""")
        for move in ("axes = [1, 0]", "axes = [0, 0]", "buttons[0].pressed = true", "buttons[0].pressed = false"):
            page.evaluate(f"new Promise((resolve) => setTimeout(resolve, 100, pad.{move}))")
        expect(page.locator(".card.about")).to_contain_text("トイレ")


def test_scanning_speaks_has_back_in_every_cycle_and_rests_after_three(district):
    with at_home(district, lambda page: page.clock.install(), input="two-switches", speak_labels=True) as (
        rider,
        client,
    ):
        page = rider.page

        def ringed():
            return [text.strip() for text in page.locator("[data-scanned]").all_inner_texts()]

        with page.expect_response("**/reading?text=Toilet") as sound:
            page.keyboard.press("Space")
        assert client.get(sound.value.url).content.startswith(b"RIFF")
        for key in (*["Space"] * 5, "Enter"):
            page.keyboard.press(key)
        rider.is_on("What is in your way?")
        cycle = [ringed(), *(page.keyboard.press("Space") or ringed() for _ in range(4))]
        assert [len(each) for each in cycle] == [4, 4, 2, 1, 4]
        assert cycle[3] == ["Back"]

        client.patch("/api/rider", json={"input": "one-switch", "scan_s": 2})
        eventually(lambda: rider.state("state.rider.scan_s") == 2)
        page.clock.pause_at(datetime.now(UTC) + timedelta(minutes=1))
        page.clock.run_for(60_000)
        assert ringed() == []
        page.keyboard.press("Enter")  # it only wakes
        seen = [ringed(), *(page.clock.run_for(1000) or ringed() for _ in range(28))]
        assert [len(each) for each in seen] == [4, 4, 4, 4, 4, 2, 2, 1, 1] * 3 + [0, 0]


def test_dwell_shows_progress_bears_a_wobble_does_not_repeat_and_pauses(district):
    with at_home(district, lambda page: page.clock.install(), input="dwell") as (rider, _):
        page = rider.page
        page.clock.pause_at(datetime.now(UTC) + timedelta(minutes=1))

        def rest(point, seconds):
            page.mouse.move(point.real, point.imag, steps=40)
            page.clock.run_for(round(1000 * seconds))
            return rider.state("state.sheet?.name")

        report = middle(rider.box("Report"))
        assert rest(report, 0.6) is None
        expect(page.locator("[data-dwelt]")).to_have_text("Report")
        assert rest(report - 60, 0.5) == "report"
        assert rest(report, 3) == "report"  # Back is now under the pointer
        rest(middle(rider.box("Pause dwell")), 1.1)
        assert rest(report, 3) == "report"
        rest(middle(rider.box("Resume dwell")), 1.1)
        assert rest(report, 1.1) is None
