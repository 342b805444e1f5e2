"""Times a whole answer beside Valhalla's and OSRM's, in one process, on the same trips.

python -m benchmarks.peers [MAP ...]
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.engines import ENGINES
from benchmarks.real_maps import CITIES, map_file, referee

TRIPS, ROUNDS = 300, 5
TIMES_VALHALLA = 3.0


def time_ms(answer, trips, count):
    times = []
    for start, end in trips:
        began = time.perf_counter()
        answer(start, end, count)
        times.append(1000 * (time.perf_counter() - began))
    return times


def compare(name, scratch):
    """Prints a row for one route and for three, and says whether both meet the target."""
    engines = {}
    for label, set_up in ENGINES.items():
        (folder := scratch / name / label).mkdir(parents=True)
        engines[label] = set_up(map_file(name), folder)
    holds = True
    for count in (1, 3):
        times = {label: [] for label in engines}
        # Every round has new trips, and the engines take turns so that a busy moment slows them alike.
        for number in range(ROUNDS + 1):
            trips = referee(map_file(name)).trips(TRIPS, seed=100 * count + number)
            for label, answer in engines.items():
                found = time_ms(answer, trips, count)
                times[label] += found if number else []  # the first round only warms up
        median, mean = ({label: average(each) for label, each in times.items()} for average in (np.median, np.mean))
        cells = [f"{median[label]:.2f} / {mean[label]:.2f}" for label in engines]
        cells += [
            f"{median[peer] / median['ours']:.1f} / {mean[peer] / mean['ours']:.1f}" for peer in ("Valhalla", "OSRM")
        ]
        print(f"| {name} | {count} | {' | '.join(cells)} |", flush=True)
        holds &= all(each["Valhalla"] >= TIMES_VALHALLA * each["ours"] for each in (median, mean))
    return holds


def main():
    print("Milliseconds and ratios, each as median / mean.\n")
    print("| Map | Routes | Ours | Valhalla | OSRM | Times Valhalla's speed | Times OSRM's |\n" + "|---" * 7 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        missed = [name for name in sys.argv[1:] or CITIES if not compare(name, Path(scratch))]
    sys.exit(f"Under {TIMES_VALHALLA:g} times Valhalla's speed on: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
