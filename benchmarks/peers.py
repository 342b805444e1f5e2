"""Times answers beside Valhalla's and OSRM's, in one run, on the same trips.

python -m benchmarks.peers [MAP ...]
"""

import gc
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import orjson

from benchmarks.engines import Osrm, Valhalla, ours
from benchmarks.figures import against, heading, seconds, show, within
from benchmarks.real_maps import CITIES, map_file, referee
from benchmarks.reports import LIVE, add_posts, street_places
from routing.hazards import Hazard
from routing.importer.sources import Sources
from routing.planner import save_network
from tests.running import COMMAND, run
from wheelchair.navigator import Navigator

TRIPS, ROUNDS = 300, 5
IN_A_FILE = 20_000
REPORTS, BLOCKING = 10_000, 0.05
OWN_LIMITS = {"max_kerb_up_cm": 4.5, "max_uphill_pct": 7.3, "min_width_m": 0.83, "speed_kmh": 4.2, "caution": 1.4}


def times_ms(answer, trips, count):
    return [1000 * seconds(answer, start, end, count) for start, end in trips]


def in_turns(engines, name, count):
    """Each engine's median and mean. Every round has new trips, and a busy moment slows all engines alike."""
    times = [[] for _ in engines]
    for number in range(ROUNDS + 1):
        trips = referee(map_file(name)).trips(TRIPS, seed=100 * count + number)
        gc.freeze()  # the referee's objects are no engine's business
        for answer, own in zip(engines, times, strict=True):
            own.extend(times_ms(answer, trips, count)[: TRIPS * bool(number)])  # the first round only warms up
    return [(np.median(each), np.mean(each)) for each in times]


def from_a_file_ms(data, trips, count):
    """For each trip, reading and printing included. Starting has a target of its own, and is taken off."""

    def command_s(rows):
        lines = (f"{start[1]},{start[0]},{end[1]},{end[0]}\n" for start, end in rows)
        (path := data / "trips.csv").write_text("from_lat,from_lon,to_lat,to_lon\n" + "".join(lines))
        with (data / "answers.json").open("w") as answers:
            words = "route", "--trips", path, "--count", str(count), "--json", "--data", data
            return seconds(subprocess.run, [*COMMAND, *words], stdout=answers)

    return 1000 * (command_s(trips) - command_s(trips[:TRIPS])) / (len(trips) - TRIPS)


def answers(name, data, osrm, valhalla):
    known = referee(map_file(name)).trips(IN_A_FILE // 10, seed=9)
    with closing(Navigator(data)) as navigator:
        stock, own = (ours(navigator, navigator.limits("manual", changes)) for changes in ({}, OWN_LIMITS))
        for count, work in ((1, "One route"), (3, "Three routes")):
            usual, by_osrm, by_valhalla, with_own = in_turns((stock, osrm, valhalla, own), name, count)
            against(work, usual, "OSRM", by_osrm, 2)
            show("The same", "", "Valhalla {:.3g} / {:.3g} ms".format(*by_valhalla))
            longer = max(np.divide(with_own, usual))
            target = f"1.5 times as long: is {longer:.2f}"
            show("The same, own limits", "{:.3g} / {:.3g} ms".format(*with_own), "", target, longer <= 1.5)
            before, ours_ms = times_ms(osrm, known, count), from_a_file_ms(data, known * 10, count)
            against("The same, `route --trips`", [ours_ms], "OSRM", [np.mean(before + times_ms(osrm, known, count))], 2)


def with_reports(name, data, osrm, valhalla):
    add_posts(data, REPORTS, LIVE, BLOCKING)
    with closing(Navigator(data)) as navigator:
        answer, layer = ours(navigator, navigator.limits("manual")), navigator.world.map.planner.layer
        assert len(layer.hazards) == REPORTS
        assert sum(hazard.blocks for hazard in layer.hazards.values()) == BLOCKING * REPORTS
        work = f"Three routes among {REPORTS:,} reports"
        against(work, (found := in_turns((answer, valhalla), name, 3))[0], "Valhalla", found[1], 2)

        # The referee's trips avoid the map's barriers, so these go anywhere.
        ends = [place.position[1::-1] for place in street_places(data, 6000, 3)]
        trips = [
            each for each in zip(ends[::2], ends[1::2], strict=True) if orjson.loads(answer(*each, 1))["blocked_by"]
        ]
        times = times_ms(answer, trips, 3)
        within(f"No route, median of {len(trips)}", np.median(times), 10, "ms")
        within("The same, slowest", max(times), 10, "ms")

        def route_after(report, place, trip):
            report(place)
            answer(*trip, 1)

        def as_hazard(place):
            layer.follow(layer.hazards.changed([(len(layer.hazards) + 1, Hazard("", "works", place, 0.7, False))]))

        trips = referee(map_file(name)).trips(60, seed=4)
        for seed, (work, report) in enumerate(
            (
                ("A new post, stored and scored,", lambda at: navigator.posts.add("works", at)),
                ("A new hazard", as_hazard),  # last, because it takes the planner away from the store
            )
        ):
            places = street_places(data, len(trips), 5 + seed)
            median_ms = 1000 * np.median(
                [seconds(route_after, report, *each) for each in zip(places, trips, strict=True)]
            )
            against(f"{work} and a route", [median_ms], "OSRM", [1000 * osrm.customise_s], 100)


def network_s(name, folder):
    folder.mkdir()
    began, sources = time.perf_counter(), Sources([map_file(name)])
    save_network(sources.build(sources.read()), folder)
    return time.perf_counter() - began


def main():
    print("Two figures are a median and a mean.")
    for name in sys.argv[1:] or CITIES:
        with tempfile.TemporaryDirectory() as scratch:
            heading(name)
            run("map", "import", map_file(name), data=(data := Path(scratch, "ours"))).check_returncode()
            peers = Osrm(map_file(name), Path(scratch, "osrm")), Valhalla(map_file(name), Path(scratch, "valhalla"))
            answers(name, data, *peers)
            if name == "milan":
                with_reports(name, data, *peers)
                import_s = network_s(name, Path(scratch, "network"))
                against("Importing the network", [import_s], "Valhalla", [peers[1].build_s], 2, "s")


if __name__ == "__main__":
    main()
