"""Every real map imports, and the referee finds no fault in any route on it."""

from collections import Counter

import osmium
import pytest

from benchmarks.real_maps import MAPS, referee
from routing.geo import Position
from routing.planner import Planner
from tests.drawing import MANUAL
from wheelchair.maps.importing import import_map
from wheelchair.maps.shelf import current_map

TRIPS = 300
FILES = [
    *("milan.osm.pbf", "shibuya.osm.pbf", "shibuya-highways.osm", "seattle-wedgwood.osm.pbf", "helsinki.osm.pbf"),
    *("berlin-miraustrasse.osm.pbf", "monaco.osm.pbf", "portland-central.osm.pbf", "redmond-microsoft.osm.pbf"),
    "aachen.osm.pbf",
]


def in_order(path, folder):
    """The referee reads a file once, so it misses the nodes that an unsorted one lists after their ways."""
    with osmium.SimpleWriter(folder / "sorted.osm.pbf") as writer:
        merger = osmium.MergeInputReader()
        merger.add_file(str(path))
        merger.apply(writer)
    return folder / "sorted.osm.pbf"


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("name", FILES)
def test_no_route_crosses_a_mapped_barrier(name, tmp_path):
    import_map([MAPS / name], tmp_path, MANUAL)
    planner = Planner(current_map(tmp_path))
    judge = referee(in_order(MAPS / name, tmp_path) if name.startswith("portland") else MAPS / name)
    plans = [
        planner.plan(Position(*start[::-1]), Position(*end[::-1]), MANUAL) for start, end in judge.trips(TRIPS, seed=1)
    ]
    assert sum((judge.faults(route.line.tolist()) for plan in plans for route in plan.routes), Counter()) == {}
    assert all(plan.routes or plan.blocked_by for plan in plans)
    assert sum(bool(plan.routes) for plan in plans) >= 0.9 * TRIPS
