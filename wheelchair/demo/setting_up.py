"""Fills an empty data folder for the demo, and starts its first ride."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from firmware_bridge.readings import Source
from routing.errors import MapError
from routing.geo import Position
from routing.importer.sources import Sources
from routing.network import Network
from routing.phrases import Phrase
from routing.plan import Trip
from wheelchair.demo.chair import simulated_chair
from wheelchair.demo.district import position, write_district
from wheelchair.demo.neighbours import made_up_records
from wheelchair.maps.importing import Report, import_map
from wheelchair.navigator import Navigator
from wheelchair.settings.files import write_model
from wheelchair.settings.preferences import PREFERENCES_FILE, Rider
from wheelchair.settings.profiles import riders_limits

START_M, END_M = (150, 9), (385, 321)
RIDE_WITHIN_M = 500.0  # of the middle of a real map
TRIES = 200


def set_up_demo(data: Path, map_file: Path | None, report: Report) -> Callable[[], tuple[Navigator, list[Source]]]:
    """What opens a rider's navigator. The first is riding already."""
    limits = riders_limits(data)
    write_model(data / PREFERENCES_FILE, Rider(is_set_up=True))
    if map_file is None:
        write_district(district := data / "district.osm")
        import_map(Sources([district]), data, limits, report, credited_to=[])
        navigator = Navigator(data, demo=Phrase("Demo: a made-up district and a simulated chair"))
        navigator.world.board.store.add(made_up_records(time.time()))
        navigator.keep_up()
        trips: Iterator[tuple[Position, Position]] = iter([(position(*START_M), position(*END_M))])
    else:
        trips = _trips_across_the_middle(import_map(Sources([map_file]), data, limits, report))
        navigator = Navigator(data, demo=Phrase("Demo: a simulated chair"))
    if not (trip := next((each for ends in trips if navigator.routes(each := Trip(*ends, limits))["features"]), None)):
        navigator.close()
        raise MapError(f"The middle of {map_file} has no route for a wheelchair. Try another map.")
    navigator.rides.start(trip, 0)

    def open_navigator() -> tuple[Navigator, list[Source]]:
        opened = Navigator(data, demo=navigator.demo) if navigator.turns.is_over else navigator
        return opened, [partial(simulated_chair, opened, trip.start)]

    return open_navigator


def _trips_across_the_middle(network: Network) -> Iterator[tuple[Position, Position]]:
    """Longest first."""
    graph = network.graph
    points = graph.vertices[:, :2]
    near = points[np.hypot(*((points - network.centre) * graph.metres_per_degree).T) < RIDE_WITHIN_M]
    pairs = np.random.default_rng(0).choice(near, (TRIES, 2))
    apart_m = np.hypot(*((pairs[:, 0] - pairs[:, 1]) * graph.metres_per_degree).T)
    for (from_lon, from_lat), (to_lon, to_lat) in pairs[np.argsort(-apart_m)].tolist():
        yield Position(from_lat, from_lon), Position(to_lat, to_lon)
