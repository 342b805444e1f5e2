"""A million junctions and a million posts. The import runs beside a ride on the small map, which must not notice.

python -m benchmarks.scale [FOLDER]    # which keeps what it made
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from threading import Thread

import numpy as np

from benchmarks.figures import anonymous_mb, heading, seconds, show, within
from benchmarks.interfaces import as_asked, median_ms, starting, starting_among
from benchmarks.real_maps import map_file, referee
from benchmarks.tiling import write_tiled
from routing.answer import to_json
from routing.geo import Position, apart_m
from routing.plan import Trip
from tests.running import COMMAND, Receiver, daemon, eventually, run
from wheelchair.navigator import Navigator

ACROSS, POSTS = 4, 1_000_000


def import_during_a_ride(tiled, data, trip):
    (lon, lat), heard_s = trip[0], []
    with (
        Receiver(Position(lat, lon)).plugged_in() as device,
        daemon("serve", "--port", 0, "--gps", device, "--data", data) as client,
    ):
        eventually(lambda: client.get("/api/status").json()["position"]["state"] == "fix")
        client.post("/api/ride", json=as_asked(trip)).raise_for_status()

        def listen():
            while (status := json.loads(client.get("/api/status").content))["ride"]["reason"] != "new-map":
                assert status["guidance"]["state"] == "on-route"
                heard_s.append(time.monotonic())
                time.sleep(0.1)
            heard_s.append(time.monotonic())

        (listener := Thread(target=listen)).start()
        began, process = time.monotonic(), subprocess.Popen([*COMMAND, "map", "import", tiled, "--data", data])
        _, process.returncode, usage = os.wait4(process.pid, 0)
        assert process.returncode == 0
        show("`map import`", f"{time.monotonic() - began:.0f} s")
        within("Its memory at most", usage.ru_maxrss / 1024, 2048, "MB")
        listener.join()
        assert client.get("/api/status").json()["ride"]["reason"] == "new-map"
        client.delete("/api/ride").raise_for_status()
    within("The ride's longest silence, through the change of map", np.diff(heard_s).max(), 1, "s")


def median_answer_ms(data, *sets):
    with closing(Navigator(data)) as navigator:
        limits = navigator.limits("manual")

        def answer(start, end):
            to_json(navigator.routes(Trip(Position(*start[::-1]), Position(*end[::-1]), limits)))

        return [1000 * np.median([seconds(answer, *trip) for trip in trips][len(trips) // 3 :]) for trips in sets]


def measure(folder):
    small, large, tiled = folder / "small", folder / "large", folder / "tiled.osm.pbf"
    pitch, chance = write_tiled(map_file("milan"), ACROSS, tiled), np.random.default_rng(0)
    trips = np.array(referee(map_file("milan")).trips(4000, seed=6))
    ends = (trips + pitch * chance.integers(ACROSS, size=(len(trips), 1, 2))).tolist()

    def km(start, end):
        return apart_m(Position(*start[::-1]), Position(*end[::-1])) / 1000

    of_3_km = [number for number, trip in enumerate(trips) if km(*trip) > 2.5]
    short = [ends[number] for number in of_3_km]
    long = [
        (one[0], other[1])
        for one, other in zip(ends, ends[1:] + ends[:1], strict=True)
        if 18 < km(one[0], other[1]) < 22
    ][:90]
    run("map", "import", map_file("milan"), data=small).check_returncode()
    import_during_a_ride(tiled, shutil.copytree(small, large), trips[0].tolist())

    starting(large, short[0], starts=3)
    (on_small,), (on_large, far) = (
        median_answer_ms(small, trips[of_3_km].tolist()),
        median_answer_ms(large, short, long),
    )
    target = f"twice as long: is {on_large / on_small:.2f}"
    show("Three routes of 3 km", f"{on_large:.2f} ms", f"milan {on_small:.2f} ms", target, on_large <= 2 * on_small)
    show("Three routes of 20 km", f"{far:.1f} ms")

    starting_among(POSTS, large, short[0])
    with daemon("serve", "--port", 0, "--data", large) as client:
        for name, asked in (("3 km", short), ("20 km", long)):
            show(f"`POST /api/routes` among them, {name}", median_ms(client, "/api/routes", map(as_asked, asked)))
        show("The daemon's anonymous memory", f"{anonymous_mb(client.process.pid):,.0f} MB")


def main():
    heading(f"{ACROSS**2} copies of milan")
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path((*sys.argv, scratch)[1]))


if __name__ == "__main__":
    main()
