"""Guidance, and a ride among changing reports."""

import time

import numpy as np
import pytest

from firmware_bridge.readings import Fix
from routing.geo import Line
from routing.guide import Progress, Tracking, advance
from routing.hazards import Place
from routing.importer.sources import Sources
from routing.plan import Trip
from tests.drawing import MANUAL, TOP_LEFT, moved
from wheelchair.errors import NotReadyError
from wheelchair.maps.importing import import_map


def line_through(*points_m):
    return Line(np.array([moved(TOP_LEFT, *point)[1::-1] for point in points_m]))


def follow(line, fixes):
    progress, seen = Progress(0.0), []
    for now_s, (east_m, north_m, accuracy_m) in enumerate(fixes):
        progress = advance(line, progress, moved(TOP_LEFT, east_m, north_m)._replace(accuracy_m=accuracy_m), now_s)
        seen.append(progress)
    return seen


def test_a_fix_beside_the_route_still_follows_it_to_the_end():
    seen = follow(line_through((0, 0), (60, 0)), [(east_m, 10, 5) for east_m in range(0, 61, 3)])
    assert seen[10].along_m == pytest.approx(30, abs=0.1)
    assert [progress.tracking for progress in seen] == [Tracking.ON_ROUTE] * 19 + [Tracking.ARRIVED] * 2


def test_one_jump_is_unsure_and_only_staying_away_is_off_route():
    fixes = [(0, 0, 5), (0, 50, 5), (1, 0, 5)] + [(0, 50, 5)] * 5
    tracking = [progress.tracking.value for progress in follow(line_through((0, 0), (200, 0)), fixes)]
    assert tracking == ["on-route", "unsure", "on-route", *["unsure"] * 4, "off-route"]


def test_a_poor_fix_is_never_off_route():
    assert {each.tracking for each in follow(line_through((0, 0), (200, 0)), [(0, 150, 60)] * 10)} == {Tracking.UNSURE}


def test_a_route_that_doubles_back_is_not_skipped():
    hairpin = line_through((0, 0), (100, 0), (100, 12), (0, 12))
    assert follow(hairpin, [(east_m, 9, 5) for east_m in range(0, 60, 2)])[-1].along_m == pytest.approx(58, abs=0.1)


@pytest.fixture
def ride(navigator, block):
    def be_at(where):
        navigator.take_reading(Fix(*block[where][:2], time.monotonic(), accuracy_m=5))

    be_at("a")
    navigator.start_ride(Trip(navigator.starting_point(), block["B"], MANUAL), 0)
    navigator.be_at = be_at
    navigator.spelt = lambda: block.spell(navigator.ride.description["route"])
    return navigator


def test_a_report_closes_the_sidewalk_that_the_rider_is_on_and_undoing_it_opens_it(ride, block):
    ride.be_at(moved(block["a"], 30, -10))  # nearer to the road, and to the sidewalk opposite
    post = ride.post("obstacle", None)
    assert ride.spelt() == "aAPQB"
    assert ride.ride.description["route"]["properties"]["steps"][0]["instruction"].startswith("Turn back")
    ride.withdraw(post.id)
    assert ride.spelt() == "wbB"


def test_a_chair_that_stands_still_does_not_skip_ahead_on_its_new_route(ride, block):
    ride.start_ride(Trip(block["A"], block["w"], MANUAL), 0)
    ride.be_at(beside := moved(block["A"], 10, -10))
    ride.post("obstacle", None)
    for _ in range(30):
        ride.be_at(beside)
    assert ride.snapshot()["guidance"]["along_m"] < 1


def test_a_position_that_drifts_on_between_the_two_touches_still_turns_back(ride, block):
    place = ride.here()
    ride.be_at(moved(block["a"], 12))
    ride.post("works", place)
    assert "w" not in ride.spelt()


def test_a_report_elsewhere_leaves_the_chosen_route_alone(ride, block):
    ride.start_ride(Trip(block["A"], block["B"], MANUAL), 1)
    ride.post("works", Place(block["x"]))
    assert ride.spelt() == "APQB"


def test_with_no_way_round_the_ride_says_so_until_there_is_one(ride, block):
    behind = ride.post("works", Place(moved(block["a"], -20)))
    ride.post("works", None)
    assert ride.snapshot()["guidance"]["state"] == "blocked"
    assert ride.snapshot()["ride"]["blocked_by"][0]["text"] == "Reported road works"
    ride.withdraw(behind.id)
    assert ride.snapshot()["guidance"]["state"] == "on-route"


def test_a_rider_who_gets_past_after_all_is_guided_again(ride, block):
    ride.post("works", Place(moved(block["a"], -20)))
    ride.post("works", None)
    ride.ride.move(block["w"]._replace(accuracy_m=5), time.monotonic() + 30)
    assert (ride.snapshot()["guidance"]["state"], ride.spelt()) == ("on-route", "wbB")


def test_leaving_the_route_brings_a_new_one(ride, block):
    for later_s in range(6):
        ride.ride.move(block["P"]._replace(accuracy_m=5), time.monotonic() + later_s)
    assert (ride.spelt(), ride.ride.reason) == ("PQB", "off-route")


def test_a_new_map_takes_over_the_ride_and_the_reports(ride, block, data):
    ride.post("works", Place(block["w"]))
    import_map(Sources([block.path]), data, MANUAL)
    ride.keep_up()
    assert (ride.spelt(), ride.ride.reason) == ("aAPQB", "new-map")


def test_a_stale_fix_starts_no_route_and_places_no_report(navigator, block):
    navigator.take_reading(Fix(*block["a"][:2], time.monotonic() - 60))
    with pytest.raises(NotReadyError, match="no GPS fix"):
        navigator.starting_point()
    with pytest.raises(NotReadyError, match="no GPS fix"):
        navigator.post("works", None)
