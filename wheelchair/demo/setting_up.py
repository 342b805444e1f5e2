"""Fills an empty data folder for the demo, and starts its first ride."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from firmware_bridge.readings import Source
from routing.errors import MapError
from routing.geo import Position
from routing.importer.sources import Sources
from routing.network import Network
from routing.plan import Trip
from wheelchair.demo.chair import simulated_chair
from wheelchair.demo.district import position, write_district
from wheelchair.demo.neighbours import made_up_records
from wheelchair.maps.importing import Report, import_map
from wheelchair.navigator import Navigator
from wheelchair.settings.options import load_settings
from wheelchair.settings.profiles import Profiles

START_M, END_M = (150, 9), (385, 321)
RIDE_WITHIN_M = 500.0  # of the middle of a real map
TRIES = 200


def set_up_demo(data: Path, map_file: Path | None, report: Report) -> tuple[Navigator, Source]:
    limits = Profiles(data).limits(load_settings(data).profile)
    if map_file is None:
        write_district(district := data / "district.osm")
        import_map(Sources([district]), data, limits, report, credited_to=[])
        navigator = Navigator(data, demo="Demo: a made-up district and a simulated chair")
        navigator.world.board.store.add(made_up_records(time.time()))
        navigator.keep_up()
        trips: Iterator[tuple[Position, Position]] = iter([(position(*START_M), position(*END_M))])
    else:
        trips = _trips_across_the_middle(import_map(Sources([map_file]), data, limits, report))
        navigator = Navigator(data, demo="Demo: a simulated chair")
    for start, end in trips:
        if navigator.routes(trip := Trip(start, end, limits))["features"]:
            navigator.rides.start(trip, 0)
            return navigator, partial(simulated_chair, navigator, start)
    navigator.close()
    raise MapError(f"The middle of {map_file} has no route for a wheelchair. Try another map.")


def _trips_across_the_middle(network: Network) -> Iterator[tuple[Position, Position]]:
    """Longest first."""
    graph = network.graph
    points = graph.vertices[:, :2]
    near = points[np.hypot(*((points - network.centre) * graph.metres_per_degree).T) < RIDE_WITHIN_M]
    pairs = np.random.default_rng(0).choice(near, (TRIES, 2))
    apart_m = np.hypot(*((pairs[:, 0] - pairs[:, 1]) * graph.metres_per_degree).T)
    for (from_lon, from_lat), (to_lon, to_lat) in pairs[np.argsort(-apart_m)].tolist():
        yield Position(from_lat, from_lon), Position(to_lat, to_lon)
