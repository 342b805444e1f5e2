"""A rider's five tasks, from a chair with nothing on it: by touch, by keyboard alone, and by one switch."""

import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from routing.geo import Position, apart_m
from tests.browsing import Finger, Screen, middle, screen
from tests.running import PATIENCE_S, Receiver, daemon, eventually
from tests.stand_ins import install_nmcli, map_services
from tests.touring import START
from wheelchair.demo.district import position, write_district
from wheelchair.demo.neighbours import made_up_records
from wheelchair.store.database import Store


class Touch(Screen):
    option, presses = "Touch", 0

    def begin(self):
        self.finger = Finger(self.page)

    def choose(self, *labels):
        self.touch(*labels)

    def tap(self, box):
        self.presses += 1
        self.finger.touch(middle(box))

    def until(self, look):
        return eventually(look, 2 * PATIENCE_S)


class Keyboard(Touch):
    option = "Keys or joystick"

    def choose(self, *labels):
        for label in labels:
            control = self.control(label).element_handle()
            for _ in range(60):
                self.page.keyboard.press("Tab")
                if control.evaluate("each => each === document.activeElement"):
                    break
            else:
                pytest.fail(f"Tab never reaches {label}")
            self.page.keyboard.press("Enter")


class OneSwitch(Touch):
    """The page's clock stands still, and moves only while the rider waits for the ring."""

    option = "One switch"

    def begin(self):
        self.until(lambda: self.control("English").count())
        self.press()

    def press(self):
        self.page.keyboard.press("Space")
        self.page.clock.run_for(600)

    def choose(self, *labels):
        for label in labels:
            self.until(self.control(label).count)
            while not self.box(label):
                self.wait_and_press(self.page.locator(".pager"))
            self.wait_and_press(self.control(label))

    def wait_and_press(self, control):
        for _ in range(100):
            is_ringed, others = control.evaluate(
                "each => ['scanned' in each.dataset, document.querySelectorAll('[data-scanned]').length - 1]"
            )
            if not is_ringed:
                self.page.clock.run_for(1000)
                continue
            self.press()
            if not others:
                return
        pytest.fail("the ring never came")

    def until(self, look):
        return super().until(lambda: self.page.clock.run_for(1) or look())


def stop_the_clock(page):
    page.clock.install(time=(now := datetime.now(UTC)))
    page.clock.pause_at(now + timedelta(minutes=1))


@pytest.mark.parametrize("way_in", [Touch, Keyboard, OneSwitch])
def test_five_tasks(way_in, tmp_path, monkeypatch):
    install_nmcli(tmp_path, monkeypatch)
    write_district(town := tmp_path / "district.osm")
    with closing(Store(data := tmp_path / "data")) as store:
        store.add(made_up_records(time.time()))
    with (
        map_services(town, monkeypatch) as services,
        Receiver(START).plugged_in() as device,
        daemon("serve", "--port", 0, "--gps", device, "--data", data) as client,
        screen(client.base_url, before=stop_the_clock if way_in is OneSwitch else None) as opened,
    ):
        services.tiles, rider = r"/skadi/N3[45]/N3[45]W04[01]\.hgt\.gz", way_in(opened.page)

        def status():
            return client.get("/api/status").json()

        def sees(text):
            rider.until(lambda: text in rider.page.locator("#screen").text_content())

        def is_riding_to(place, within_m=1):
            rider.until(lambda: rider.page.locator(".move").count())
            return apart_m(Position(**status()["ride"]["to"]), place) < within_m

        # The first run.
        rider.begin()
        rider.choose(
            "English", way_in.option, "Left", "Feet and miles", "A powered chair", "A low lip", "A gentle slope"
        )
        sees("go down?")
        for question in ("narrowest", "roughest", "Wi-Fi"):
            rider.choose("Next")
            sees(question)
        rider.choose("Day centre", "a", "ABC", "B", "1+", "3", "Connect")
        sees("Joined Day centre")
        rider.choose("Next", "Around here", "Fetch")
        sees("The map is ready")
        rider.choose("Finish")
        chosen = rider.until(lambda: (found := status()["rider"])["is_set_up"] and found)
        assert (chosen["profile"], chosen["side"], chosen["units"]) == ("powered", "left", "us")
        assert [chosen["limits"][f"max_{name}"] for name in ("kerb_up_cm", "kerb_down_cm", "uphill_pct")] == [3, 3, 5]
        assert f"{START.lat:.4f}" not in services.queries[0][1]

        # Search, choose and ride.
        rider.choose("Where to", "Name, kind or address", "p", "h")
        rider.until(lambda: rider.state("state.sheet.found.length === 1"))
        rider.choose("Pharmacy", "Go here", "Go")
        assert is_riding_to(position(415, 85))
        sees("0.2 mi")
        rider.choose("Stop")

        # The nearest toilet, and home.
        sees("Guidance stopped")
        client.patch("/api/places/mine", json={"home": {"lat": (home := position(9, 40)).lat, "lon": home.lon}})
        toilet = client.get("/api/places/nearest").json()["places"][0]
        for label, place in (("Toilet", Position(toilet["lat"], toilet["lon"])), ("Home", home)):
            rider.until(lambda: rider.state("state.mine.home && !state.ride"))
            rider.presses = 0
            rider.choose(label, "Go")
            assert is_riding_to(place)
            assert way_in is not Touch or rider.presses == 2
            client.delete("/api/ride")

        # Report, and undo.
        rider.until(lambda: rider.state("!state.ride"))
        posts, rider.presses = status()["posts"]["count"], 0
        rider.choose("Report", "Steps")
        sees("Reported.")
        assert (status()["posts"]["count"], rider.presses) == (posts + 1, 2 * (way_in is Touch))
        rider.choose("Undo")
        sees("Report removed.")
        assert status()["posts"]["count"] == posts

        # Vote.
        rider.choose("Menu", "Posts nearby", "Bad surface", "Not true")
        sees("Your vote is saved.")
        assert [
            each["properties"]["genre"]
            for each in client.get("/api/posts").json()["features"]
            if each["properties"]["vote"] == "no"
        ] == ["surface"]
