"""The time that a rider loses to reported barriers on aachen, under three ways of treating reports.

python -m benchmarks.turning_back

Each report lies at a random point of the ways, and takes its truth and its score from a random Seattle report of a
barrier. The rider follows the first route, and at a true barrier turns back and plans again, now knowing of it. The
loss is their time less that of a rider who knew the truth. Where closing every report leaves no route, that rider
ignores the reports until the next barrier.
"""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.real_maps import map_file, referee, vote_files
from credibility.scoring import SURE, score
from routing.geo import Line, Position
from routing.hazard_layer import TURNING_BACK_S
from routing.hazards import Hazard, Place
from routing.importer.sources import Sources
from routing.kernels.narration import AT_M, DURATION_S
from routing.plan import Trip
from routing.planner import Planner
from routing.tables import Columns
from wheelchair.evaluation.files import Dataset
from wheelchair.maps.importing import import_map
from wheelchair.maps.shelf import current_map
from wheelchair.posts.ageing import CLEARED_BELOW
from wheelchair.settings.profiles import Profiles

# Reports a kilometre, and how many times to scatter them. A few long detours make most of the loss, so it takes many.
DENSITIES = {"Sparse": (0.2, 250), "Dense": (2.0, 100)}
TRIPS = 100  # for each scattering
MOST_TURNS = 60


def seattle_reports():
    dataset = Dataset(*vote_files("seattle"))
    truth, scores = dataset.verdicts(), score(dataset.posts, dataset.votes).scores["probability"]
    kept = ~np.isnan(truth) & (np.array(Columns(vote_files("seattle")[0], ["genre"]).texts["genre"]) != "CurbRamp")
    return truth[kept], scores[kept]


def scattered(graph, per_km, random):
    edges = graph.edges
    count = round(per_km * edges["length_m"].sum() / 1000)
    for edge in random.choice(len(edges), count, p=edges["length_m"] / edges["length_m"].sum(dtype=float)):
        line = Line(graph.vertices[edges["first_vertex"][edge] : edges["last_vertex"][edge] + 1, :2])
        yield Place(line.at(random.random() * line.length_m))


def tell(planner, hazards):
    if hazards:
        planner.layer.follow(planner.layer.hazards.changed(hazards.items()))


def first_route(planners, start, end, limits):
    routes = (planner.plan(Trip(start, end, limits, 1)).routes for planner in planners)
    return next((found[0] for found in routes if found), None)


def ride_s(planners, knowing, start, end, limits):
    """None if the rider is stranded. `planners` are tried in turn, and are left as they were."""
    spent_s, before = 0.0, [each.layer.hazards for each in planners]
    met = []
    try:
        while len(met) < MOST_TURNS and (route := first_route(planners, start, end, limits)):
            if not (ahead := knowing.searches(limits).hazards_on(route.legs)):
                return spent_s + route.duration_s
            stop_m, barrier = max(0.0, ahead[0].at_m - 1), ahead[0].hazard
            spent_s += np.interp(
                stop_m, route.steps[:, AT_M], route.steps[:, DURATION_S].cumsum() - route.steps[:, DURATION_S]
            )
            spent_s += TURNING_BACK_S
            start = Line(route.line).at(stop_m)
            met.append(int(barrier.id))
            for planner in planners:
                tell(planner, {met[-1]: barrier})
        return None
    finally:
        for planner, hazards in zip(planners, before, strict=True):
            tell(planner, {number: hazards.get(number) for number in met})


def losses_s(folder, limits, per_km, seed, truth, scores):
    """A row for each trip: the loss by ignoring the reports, by closing them all, and ours; and 1 if closing left no
    route."""
    random = np.random.default_rng(seed)
    knowing, ignoring, closing, ours = (Planner(folder) for _ in range(4))
    places = list(scattered(knowing.network.graph, per_km, random))
    drawn = random.integers(len(truth), size=len(places))
    closed = [Hazard(str(number), "obstacle", place, 1.0, True) for number, place in enumerate(places)]
    tell(knowing, {int(each.id): each for each, row in zip(closed, drawn, strict=True) if truth[row]})
    tell(closing, dict(enumerate(closed)))
    tell(
        ours,
        {
            int(each.id): replace(each, probability=chance, blocks=chance >= SURE)
            for each, chance in zip(closed, scores[drawn].tolist(), strict=True)
            if chance >= CLEARED_BELOW
        },
    )
    for ends in referee(map_file("aachen")).trips(TRIPS, seed=seed):
        start, end = (Position(lat, lon) for lon, lat in ends)
        if best := first_route([knowing], start, end, limits):
            riders = [ignoring], [closing, ignoring], [ours, ignoring]
            times_s = [ride_s(each, knowing, start, end, limits) for each in riders]
            if None not in times_s:
                yield *(np.array(times_s) - best.duration_s), first_route([closing], start, end, limits) is None


def row_of(folder, limits, name):
    (per_km, count), reports = DENSITIES[name], seattle_reports()
    worlds = [np.array([*losses_s(folder, limits, per_km, seed, *reports)]) for seed in range(count)]
    totals, means = np.array([world.sum(axis=0) for world in worlds]), np.concatenate(worlds).mean(axis=0)
    resampled = totals[np.random.default_rng(0).integers(count, size=(1000, count))].sum(axis=1)
    low, high = np.percentile(1 - resampled[:, 2:3] / resampled[:, :2], (2.5, 97.5), axis=0)
    gains = [f"{1 - means[2] / means[rider]:.0%} ({low[rider]:.0%} to {high[rider]:.0%})" for rider in (0, 1)]
    cells = [f"{sum(map(len, worlds)):,}", *(f"{each:.1f} s" for each in means[:3]), *gains, f"{means[3]:.1%}"]
    return f"| {name}, {per_km:g} a km | {' | '.join(cells)} |"


def main():
    print("| Reports | Trips | Ignoring | Closing all | Ours | Less than ignoring | Less than closing | Closed off |")
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as data:
        import_map(Sources([map_file("aachen")]), Path(data), limits := Profiles(Path(data)).limits("manual"))
        for name in DENSITIES:
            print(row_of(current_map(Path(data)), limits, name))


if __name__ == "__main__":
    main()
