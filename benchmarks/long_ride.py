"""An hour's ride on aachen, replayed in real time: the daemon's memory, and its share of a core.

python -m benchmarks.long_ride [MINUTES]

The log has real walks' errors. A client follows the events and fetches each sound, as the page does. The speech
engine's time is counted with the daemon's.
"""

import json
import os
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import Path

import numpy as np

from benchmarks.figures import anonymous_mb
from benchmarks.real_maps import map_file, referee
from benchmarks.walks import sensed_along
from routing.geo import Line, Position
from routing.plan import Trip
from routing.planner import Planner
from tests.running import daemon, eventually, run
from wheelchair.demo.chair import nmea_sentences
from wheelchair.maps.shelf import current_map
from wheelchair.settings.profiles import Profiles

SETTLED_AFTER_S = 60


def longest_route(data):
    planner, limits = Planner(current_map(data)), Profiles(data).limits("manual")
    ends = [Position(lat, lon) for (lon, lat), _ in referee(map_file("aachen")).trips(40, seed=1)]
    plans = (planner.plan(Trip(start, end, limits, 1)) for start, end in pairwise(ends))
    return Line(max((route for plan in plans for route in plan.routes), key=lambda route: route.distance_m).line)


def usage(pid):
    """Seconds of processor, its children's included, and megabytes of memory that no file backs."""
    ticks = Path(f"/proc/{pid}/stat").read_text().split()[13:17]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), anonymous_mb(pid)


def main():
    long_s, noon = 60 * float((*sys.argv, 60)[1]), datetime(2027, 1, 1, 12, tzinfo=UTC)
    with tempfile.TemporaryDirectory() as folder:
        run("map", "import", map_file("aachen"), data=(data := Path(folder))).check_returncode()
        line = longest_route(data)
        fixes = sensed_along(line, min(1.5, line.length_m / (long_s + 2 * SETTLED_AFTER_S)), np.random.default_rng(0))
        sentences = (nmea_sentences(at, mps, deg, noon + timedelta(seconds=s)) for _, (at, s, mps, deg, _) in fixes)
        (data / "ride.log").write_bytes(b"".join(sentences))
        with daemon("serve", "--port", 0, "--gps", data / "ride.log", "--data", data) as client:
            eventually(lambda: client.get("/api/status").json()["position"]["state"] == "fix")
            client.post("/api/ride", json={"to": line.at(line.length_m)._asdict()}).raise_for_status()
            samples, said, next_s = [], set(), time.monotonic() + SETTLED_AFTER_S
            with client.stream("GET", "/api/events") as events:
                for text in events.iter_lines():
                    if '"audio"' in text and (audio := json.loads(text[5:])["said"]["audio"]) not in said:
                        said.add(audio)
                        client.get(audio)
                    if time.monotonic() >= next_s:
                        samples.append((time.monotonic(), *usage(client.process.pid)))
                        next_s += long_s / 6
                    if len(samples) > 6:
                        break
            assert client.get("/api/status").json()["guidance"]["state"] in ("on-route", "unsure")
    at_s, processor_s, megabytes = np.array(samples).T
    share = np.ptp(processor_s) / np.ptp(at_s)
    print(f"{np.ptp(at_s) / 60:.0f} minutes, {len(said)} things said, {share:.1%} of one core")
    print("Anonymous memory, at each sixth of the time:", ", ".join(f"{each:.1f}" for each in megabytes), "MB")


if __name__ == "__main__":
    main()
