"""The rider's story, in a real browser."""

import numpy as np
import pytest
from playwright.sync_api import expect

from routing.facts import Kind
from routing.geo import Line, Position, apart_m
from routing.importer.sources import Sources
from routing.kernels.nearby import anchors_near
from routing.planner import Planner
from tests.browsing import screen, set_up
from tests.drawing import MANUAL, moved
from tests.running import Receiver, daemon, eventually
from wheelchair.maps.importing import import_map
from wheelchair.maps.shelf import current_map

START, DESTINATION = Position(35.65995, 139.70305), Position(35.6590, 139.7085)
FIX_ERROR_M = 10


def line_of(feature):
    return Line(np.array(feature["geometry"]["coordinates"]))


def passes(line, position):
    return min(apart_m(line.at(at_m), position) for at_m in np.arange(0, line.length_m, 0.5)) < 1


def misleading_fix(graph, line):
    """A distance along the route, a fix 10 m off that is nearest to the sidewalk opposite, and that sidewalk."""
    for along_m in np.arange(30, line.length_m - 40, 5):
        here, heading = line.at(along_m), np.radians(line.heading_deg(along_m))
        own = anchors_near(graph, here.lon, here.lat, 0.1)
        for sign in (1, -1):
            fix = moved(here, sign * FIX_ERROR_M * np.cos(heading), -sign * FIX_ERROR_M * np.sin(heading))
            near = anchors_near(graph, fix.lon, fix.lat, FIX_ERROR_M - 2.0)
            ours, others = graph.edges[own["edge"][0]], graph.edges[near["edge"]]
            opposite = near[
                (others["kind"] == Kind.SIDEWALK)
                & (others["street"] == ours["street"])
                & (others["way"] != ours["way"])
            ]
            if (
                ours["kind"] == Kind.SIDEWALK
                and len(opposite) == 1
                and 15 < opposite["offset_m"][0] < graph.edges["length_m"][opposite["edge"][0]] - 15
            ):
                return along_m, fix, Position(opposite["lat"].item(), opposite["lon"].item())
    pytest.fail("the route has no narrow street with two sidewalks")


def test_ride_report_reroute_and_power_cut(shibuya):
    receiver = Receiver(START)
    with (
        receiver.plugged_in() as device,
        daemon("serve", "--port", 0, "--gps", device, "--data", set_up(shibuya)) as client,
        screen(client.base_url, webgl=True) as rider,
    ):

        def status():
            return client.get("/api/status").json()

        # They switch on and see themselves on a map.
        rider.says("© OpenStreetMap contributors")
        eventually(
            lambda: (
                rider.page.locator(".chair").is_visible() and rider.drawn("sidewalks") and rider.drawn("street-names")
            )
        )

        # They touch a destination, and get different routes with their times and warnings.
        rider.touch("Zoom out", "Zoom out")
        eventually(lambda: rider.on_map("map.getZoom() < 14.5 && !map.isMoving()"))
        rider.touch_map(DESTINATION)
        choices = rider.page.locator(".route")
        expect(choices.nth(1)).to_be_visible()
        for choice in choices.all():
            choice.tap()
            expect(choice).to_have_attribute("aria-pressed", "true")
            expect(choice).to_contain_text("min")
            expect(choice).to_contain_text("unsurveyed")
        eventually(lambda: len({route["number"] for route in rider.drawn("other-routes")}) == choices.count() - 1)

        # They choose one and follow it.
        choices.first.tap()
        rider.touch("Go")
        line = line_of(eventually(lambda: status()["ride"])["route"])
        along_m, fix, opposite = misleading_fix(Planner(current_map(shibuya)).network.graph, line)
        for at_m in [*np.arange(0, along_m, 25), along_m]:
            receiver.position = line.at(at_m)
            eventually(lambda at_m=at_m: abs(status()["guidance"]["along_m"] - at_m) < 1)
        rider.says(status()["guidance"]["next"]["instruction"])
        eventually(lambda: abs((rider.on_map("map.getBearing()") - line.heading_deg(along_m) + 180) % 360 - 180) < 10)

        # They meet road works, with the fix nearer to the other sidewalk, and report them in two touches.
        receiver.position = fix
        eventually(
            lambda: abs(status()["position"]["lat"] - fix.lat) + abs(status()["position"]["lon"] - fix.lon) < 1e-6
        )
        rider.page.wait_for_timeout(500)
        rider.touch("Report")
        rider.touch("Can't pass")
        rider.says("Reported. Here is a new route.")
        rider.says("Turn back")
        works = line.at(along_m + 5)
        assert not passes(line_of(status()["ride"]["route"]), works)
        eventually(lambda: [post["blocks"] for post in rider.drawn("posts")] == [True])

        # The power is cut.
        destination = status()["ride"]["to"]
        client.process.kill()
        rider.says("The navigator is restarting")
        with daemon("serve", "--port", client.base_url.port, "--gps", device, "--data", shibuya) as restarted:
            rider.says("Going on with your ride")
            assert restarted.get("/api/status").json()["ride"]["to"] == destination
            rider.touch("Stop")
            rider.page.reload()
            eventually(lambda: [post["genre"] for post in rider.drawn("posts")] == ["obstacle"])

            def best_between(start, end):
                ends = {"from": start._asdict(), "to": end._asdict(), "count": 1}
                return line_of(restarted.post("/api/routes", json=ends).json()["features"][0])

            assert not passes(best_between(line.at(along_m - 10), line.at(along_m + 25)), line.at(along_m + 3))
            heading = np.radians(line.heading_deg(along_m))
            across = [moved(opposite, metres * np.sin(heading), metres * np.cos(heading)) for metres in (-12, 12)]
            assert best_between(*across).length_m < 30  # the sidewalk opposite is still open


def test_the_api_documentation_works_offline(tmp_path):
    with daemon("serve", "--port", 0, "--data", tmp_path) as client, screen(client.base_url.join("/docs")) as reader:
        expect(reader.page.get_by_text("/api/routes").first).to_be_visible()


def test_with_no_route_the_rider_may_allow_what_is_in_the_way_for_one_trip(draw, tmp_path):
    drawing = draw("A----x---y-g-----B", {"Ax": "", "xy": "incline=9.5%", "ygB": ""}, {"g": "barrier=gate"})
    import_map(Sources([drawing.path]), tmp_path, MANUAL)
    with (
        Receiver(drawing["A"]).plugged_in() as device,
        daemon("serve", "--port", 0, "--gps", device, "--data", set_up(tmp_path)) as client,
        screen(client.base_url) as rider,
    ):
        client.patch("/api/places/mine", json={"home": {"lat": drawing["B"].lat, "lon": drawing["B"].lon}})
        client.put("/api/rider/pin", json={"new": "1234"})
        eventually(lambda: rider.state("state.position?.here && state.mine.home && state.rider.has_pin"))
        rider.touch("Home")
        rider.says("No route for your chair")
        rider.says("A climb of 9.5%")
        rider.touch("Allow once", "1", "2", "3", "3", "OK")
        rider.says("That is not the PIN")
        rider.touch("1", "2", "3", "4", "OK")
        rider.says("Beyond your usual limits: a climb of 9.5%")
        rider.touch("Details")
        for text in (
            "Beyond your usual limits: a climb of 9.5%",
            "Worst spot, after 70 m",
            "4 m up",
            "100% unsurveyed",
        ):
            rider.says(text)
        rider.touch("Go")
        rider.says("In 50 m: A steep slope")
        assert not client.post("/api/routes", json={"to": drawing["B"]._asdict()}).json()["features"]
