"""Times what users call, the commands and HTTP, on a small map and a large one, without and with many posts.

python -m benchmarks.interfaces [MAP ...]
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.figures import anonymous_mb, heading, seconds, show, within
from benchmarks.real_maps import map_file, referee
from benchmarks.reports import add_posts
from tests.running import daemon, run

TRIPS, POSTS, STARTS = 300, 100_000, 5


def as_asked(trip):
    return {end: {"lon": lon, "lat": lat} for end, (lon, lat) in zip(("from", "to"), trip, strict=True)}


def median_ms(client, path, bodies):
    return f"{1000 * np.median([seconds(client.post, path, json=body) for body in bodies]):.1f} ms"


def daemons_first_route_s(data, trip):
    began = time.perf_counter()
    with daemon("serve", "--port", 0, "--data", data) as client:
        assert client.post("/api/routes", json=as_asked(trip)).json()["features"]
        return time.perf_counter() - began


def starting(data, trip, state="", starts=STARTS):
    words = "route", "--from", "{1},{0}".format(*trip[0]), "--to", "{1},{0}".format(*trip[1])
    within(
        f"`route`, start to exit{state}", np.median([seconds(run, *words, data=data) for _ in range(starts)]), 2, "s"
    )
    within(
        f"`serve`, start to first route{state}",
        np.median([daemons_first_route_s(data, trip) for _ in range(starts)]),
        2,
        "s",
    )


def starting_among(posts, data, trip):
    """The first start takes the posts in, and leaves a head start for the others."""
    add_posts(data, posts)
    show(f"`serve`, first start after {posts:,} posts arrive", f"{daemons_first_route_s(data, trip):.1f} s")
    starting(data, trip, f", {posts:,} posts", 3)


def measure(name, data):
    trips = referee(map_file(name)).trips(TRIPS, seed=7)
    asks = [*map(as_asked, trips)]
    show("`map import`, with tiles and places", f"{seconds(run, 'map', 'import', map_file(name), data=data):.1f} s")
    within("`wheelchair --help`", np.median([seconds(run, "--help") for _ in range(STARTS)]), 0.2, "s")
    starting(data, trips[0])
    with daemon("serve", "--port", 0, "--data", data) as client:
        show("`POST /api/routes`", median_ms(client, "/api/routes", asks))
        changed = [ask | {"limits": {"min_width_m": 0.8 + number / 100}} for number, ask in enumerate(asks[:5])]
        show("The same, first use of new limits", median_ms(client, "/api/routes", changed))
    if name != "milan":
        return
    starting_among(POSTS, data, trips[0])
    with daemon("serve", "--port", 0, "--data", data) as client:
        show(f"`POST /api/routes`, {POSTS:,} posts", median_ms(client, "/api/routes", asks))
        show(
            "`POST /api/posts` among them",
            median_ms(client, "/api/posts", [{"genre": "works", **ask["to"]} for ask in asks[:20]]),
        )
        show("The first search among them", f"{seconds(client.get, '/api/places?q=quiet'):.1f} s")
        time.sleep(5)  # for the scores to be rebuilt
        within("The daemon's anonymous memory after all that", anonymous_mb(client.process.pid), 250, "MB")


def main():
    for name in sys.argv[1:] or ["shibuya", "milan"]:
        heading(f"{name}, by command and HTTP")
        with tempfile.TemporaryDirectory() as data:
            measure(name, Path(data))


if __name__ == "__main__":
    main()
