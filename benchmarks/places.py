"""Search, the nearest toilet and recommendations, over HTTP.

python -m benchmarks.places

Milan is the largest network, and aachen has the most places. Shibuya has both of its toilet lists imported. Every
beginning of 40 names is typed, and one name in two has two letters swapped.
"""

import tempfile
from pathlib import Path

import numpy as np

from benchmarks.figures import seconds
from benchmarks.real_maps import SHARED, map_file, referee
from tests.running import daemon, run
from wheelchair.maps.shelf import current_map
from wheelchair.places.shelf import Shelf

POSITIONS, NAMES = 100, 40


def keystrokes(data):
    shelf, random = Shelf.of_map(current_map(data)), np.random.default_rng(0)
    names = (shelf.get(number).name for number in random.permutation(len(shelf.positions()[0])).tolist())
    for number, name in zip(range(NAMES), (name for name in names if len(name) > 4), strict=False):
        typed = name[:2] + name[3] + name[2] + name[4:] if number % 2 else name
        yield from (typed[:length] for length in range(1, len(typed) + 1))


def measure(name, data):
    seconds(run, "map", "import", map_file(name), data=data)
    if name == "shibuya":
        seconds(run, "posts", "import", *(SHARED / "data" / "facilities").glob("*shibuya*"), data=data)
    nears = [f"{lat},{lon}" for (lon, lat), _ in referee(map_file(name)).trips(POSITIONS, seed=9)]
    asks = {
        "A keystroke": [
            ("/api/places", {"q": words, "near": nears[n % POSITIONS]}) for n, words in enumerate(keystrokes(data))
        ],
        "The nearest toilet": [("/api/places/nearest", {"near": near, "limit": 1}) for near in nears],
        "The nearest three": [("/api/places/nearest", {"near": near}) for near in nears],
        "Eight recommendations": [("/api/places", {"near": near}) for near in nears],
    }
    with daemon("serve", "--port", 0, "--data", data) as client:
        for work, requests in asks.items():
            taken_ms = [1000 * seconds(client.get, path, params=params) for path, params in requests]
            yield work, "{:.1f} / {:.1f} ms".format(*np.percentile(taken_ms, (50, 95)))


def main():
    columns = {}
    for name in ("milan", "aachen", "shibuya"):
        with tempfile.TemporaryDirectory() as data:
            columns[name] = dict(measure(name, Path(data)))
    print(f"| Median / 95th percentile | {' | '.join(columns)} |\n" + "|---" * 4 + "|")
    for work in columns["milan"]:
        print(f"| {work} | {' | '.join(column[work] for column in columns.values())} |")


if __name__ == "__main__":
    main()
