"""Times what users call: the commands and HTTP, on a small map and a large one, without and with many reports.

python -m benchmarks.interfaces [MAP ...]
"""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from benchmarks.real_maps import map_file, referee
from routing.geo import Position
from routing.hazards import Place
from tests.running import daemon, run
from wheelchair.posts.writing import post_body
from wheelchair.store.database import Store
from wheelchair.store.records import Author

TRIPS, REPORTS, AUTHORS = 1000, 2000, 200


def seconds(action, *given, **named):
    began = time.perf_counter()
    result = action(*given, **named)
    assert getattr(result, "returncode", 0) == 0, result.stderr
    assert getattr(result, "is_success", True), result.text
    return time.perf_counter() - began


def median_ms(client, path, bodies):
    return f"{1000 * np.median([seconds(client.post, path, json=body) for body in bodies]):.1f} ms"


def add_reports(data, points):
    authors = [Author(Ed25519PrivateKey.generate()) for _ in range(AUTHORS)]
    bodies = (post_body("works", Place(Position(lat, lon, 5.0)), time.time()) for lon, lat in points)
    with closing(Store(data)) as store:
        store.add(authors[number % AUTHORS].post(body) for number, body in enumerate(bodies))


def measure(name, data):
    trips = referee(map_file(name)).trips(TRIPS, seed=7)
    rows = [f"{start[1]},{start[0]},{end[1]},{end[0]}" for start, end in trips]
    (data / "trips.csv").write_text("\n".join(["from_lat,from_lon,to_lat,to_lon", *rows]))
    asks = [
        {end: {"lon": lon, "lat": lat} for end, (lon, lat) in zip(("from", "to"), trip, strict=True)}
        for trip in trips[:300]
    ]
    one_trip = ("route", "--from", "{1},{0}".format(*trips[0][0]), "--to", "{1},{0}".format(*trips[0][1]))

    yield "`map import`, tiles included", f"{seconds(run, 'map', 'import', map_file(name), data=data):.1f} s"
    yield "`route`, from start to exit", f"{seconds(run, *one_trip, data=data):.1f} s"
    yield (
        f"`route --trips`, {TRIPS:,} trips",
        f"{seconds(run, 'route', '--trips', data / 'trips.csv', '--json', data=data):.1f} s",
    )
    with daemon("serve", "--port", 0, "--data", data) as client:
        yield "`POST /api/routes`", median_ms(client, "/api/routes", asks)
        changed = [ask | {"limits": {"min_width_m": 0.8 + number / 100}} for number, ask in enumerate(asks[:5])]
        yield "The same, first use of new limits", median_ms(client, "/api/routes", changed)
    add_reports(data, [start for start, _ in referee(map_file(name)).trips(REPORTS, seed=8)])
    with daemon("serve", "--port", 0, "--data", data) as client:
        yield f"`POST /api/routes` with {REPORTS:,} reports", median_ms(client, "/api/routes", asks)
        posts = [{"genre": "works", **ask["to"]} for ask in asks[:50]]
        yield "`POST /api/posts` among them", median_ms(client, "/api/posts", posts)


def main():
    names, columns = sys.argv[1:] or ["shibuya", "milan"], []
    for name in names:
        with tempfile.TemporaryDirectory() as data:
            columns.append(dict(measure(name, Path(data))))
    print(f"| Three routes a trip | {' | '.join(names)} |\n" + "|---" * (len(names) + 1) + "|")
    for work in columns[0]:
        print(f"| {work} | {' | '.join(column[work] for column in columns)} |")


if __name__ == "__main__":
    main()
