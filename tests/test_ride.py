"""A ride among changing reports."""

import time

import numpy as np
import pytest

from firmware_bridge.readings import Fix
from routing.guidance.tracking import Sensed
from routing.hazards import Place
from routing.importer.sources import Sources
from routing.plan import Trip
from tests.drawing import MANUAL, moved
from wheelchair.errors import NotReadyError
from wheelchair.maps.importing import import_map


@pytest.fixture
def ride(navigator, block):
    def be_at(where):
        navigator.rides.take_reading(Fix(*block[where][:2], time.monotonic(), accuracy_m=5))

    be_at("a")
    navigator.rides.start(Trip(navigator.rides.starting_point(), block["B"], MANUAL), 0)
    navigator.be_at = be_at
    navigator.spelt = lambda: block.spell(navigator.world.ride.description["route"])
    return navigator


def test_a_report_closes_the_sidewalk_that_the_rider_is_on_and_undoing_it_opens_it(ride, block):
    ride.be_at(moved(block["a"], 30, -10))  # nearer to the road, and to the sidewalk opposite
    post = ride.posts.add("obstacle", None)
    assert ride.spelt() == "aAPQB"
    assert ride.world.ride.description["route"]["properties"]["steps"][0]["instruction"].startswith("Turn back")
    ride.posts.withdraw(post.id)
    assert ride.spelt() == "wbB"


def test_a_chair_that_stands_still_does_not_skip_ahead_on_its_new_route(ride, block):
    ride.rides.start(Trip(block["A"], block["w"], MANUAL), 0)
    ride.be_at(beside := moved(block["A"], 10, -10))
    ride.posts.add("obstacle", None)
    for _ in range(30):
        ride.be_at(beside)
    assert ride.snapshot()["guidance"]["along_m"] < 1


def test_a_position_that_drifts_on_between_the_two_touches_still_turns_back(ride, block):
    place = ride.rides.here()
    ride.be_at(moved(block["a"], 12))
    ride.posts.add("works", place)
    assert "w" not in ride.spelt()


def test_a_report_elsewhere_leaves_the_chosen_route_alone(ride, block):
    ride.rides.start(Trip(block["A"], block["B"], MANUAL), 1)
    ride.posts.add("works", Place(block["x"]))
    assert ride.spelt() == "APQB"


def test_with_no_way_round_the_ride_says_so_until_there_is_one(ride, block):
    behind = ride.posts.add("works", Place(moved(block["a"], -20)))
    ride.posts.add("works", None)
    assert ride.snapshot()["guidance"]["state"] == "blocked"
    assert ride.snapshot()["ride"]["blocked_by"][0]["text"] == "Reported road works"
    ride.posts.withdraw(behind.id)
    assert ride.snapshot()["guidance"]["state"] == "on-route"


def test_a_rider_who_gets_past_after_all_is_guided_again(ride, block):
    ride.posts.add("works", Place(moved(block["a"], -20)))
    ride.posts.add("works", None)
    ride.world.ride.move(Sensed(block["w"]._replace(accuracy_m=5), later_s := time.monotonic() + 30), later_s)
    assert (ride.snapshot()["guidance"]["state"], ride.spelt()) == ("on-route", "wbB")


def test_leaving_the_route_brings_a_new_one(ride, block):
    for later_s in time.monotonic() + np.arange(20):
        ride.world.ride.move(Sensed(block["P"]._replace(accuracy_m=5), later_s), later_s)
    assert (ride.spelt(), ride.world.ride.reason) == ("PQB", "off-route")


def test_a_new_map_takes_over_the_ride_and_the_reports(ride, block, data):
    ride.posts.add("works", Place(block["w"]))
    import_map(Sources([block.path]), data, MANUAL)
    ride.keep_up()
    assert (ride.spelt(), ride.world.ride.reason) == ("aAPQB", "new-map")


def test_a_stale_fix_starts_no_route_and_places_no_report(navigator, block):
    navigator.rides.take_reading(Fix(*block["a"][:2], time.monotonic() - 60))
    with pytest.raises(NotReadyError, match="no GPS fix"):
        navigator.rides.starting_point()
    with pytest.raises(NotReadyError, match="no GPS fix"):
        navigator.posts.add("works", None)
