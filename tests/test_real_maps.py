"""Every real map imports, and the referee finds no fault in any route on it."""

import os
from collections import Counter

import osmium
import pytest

from benchmarks.real_maps import MAPS, referee
from routing.geo import Position
from routing.importer.sources import Sources
from routing.plan import Trip
from routing.planner import Planner
from tests.drawing import MANUAL
from wheelchair.maps.importing import import_map
from wheelchair.maps.shelf import current_map

TRIPS = int(os.environ.get("TRIPS", "60"))  # the manual's figures are for 300
LEAST_ROUTED = 0.95 if TRIPS >= 300 else 0.9
FILES = [
    *("milan.osm.pbf", "shibuya.osm.pbf", "shibuya-highways.osm", "seattle-wedgwood.osm.pbf", "helsinki.osm.pbf"),
    *("berlin-miraustrasse.osm.pbf", "monaco.osm.pbf", "portland-central.osm.pbf", "redmond-microsoft.osm.pbf"),
    "aachen.osm.pbf",
]


def renumbered(path, folder):
    """The same map with no negative ids. The referee drops such nodes, and takes two real streets for off the map."""

    def positive(number):
        return number if number > 0 else 10**11 - number

    with osmium.SimpleWriter(folder / "renumbered.osm.pbf") as writer:
        for node in osmium.FileProcessor(path, osmium.osm.NODE):
            writer.add_node(node.replace(id=positive(node.id)))
        for way in osmium.FileProcessor(path, osmium.osm.WAY):
            writer.add_way(way.replace(id=positive(way.id), nodes=[positive(node.ref) for node in way.nodes]))
        for relation in osmium.FileProcessor(path, osmium.osm.RELATION):
            writer.add_relation(relation)
    return folder / "renumbered.osm.pbf"


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("name", FILES)
def test_no_route_crosses_a_mapped_barrier(name, tmp_path, monkeypatch):
    if name.startswith(("milan", "aachen")):  # their tiles and places take longer than all their trips
        monkeypatch.setattr("wheelchair.maps.importing.gather", lambda *_: [])
        monkeypatch.setattr("wheelchair.maps.importing.make_tiles", lambda *_: None)
    import_map(Sources([MAPS / name]), tmp_path, MANUAL)
    planner = Planner(current_map(tmp_path))
    judge = referee(renumbered(MAPS / name, tmp_path) if name.startswith("portland") else MAPS / name)
    trips = [Trip(Position(*start[::-1]), Position(*end[::-1]), MANUAL) for start, end in judge.trips(TRIPS, seed=1)]
    plans = [planner.plan(trip) for trip in trips]
    assert sum((judge.faults(route.line.tolist()) for plan in plans for route in plan.routes), Counter()) == {}
    assert all(plan.routes or plan.blocked_by for plan in plans)
    assert (
        sum(bool(plan.routes) and max(plan.start_gap.metres, plan.end_gap.metres) <= 60 for plan in plans)
        >= LEAST_ROUTED * TRIPS
    )
