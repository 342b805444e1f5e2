"""False reroutes, and how soon a wrong turn is noticed, with real walks' errors on real maps.

python -m benchmarks.guidance

A wrong turn takes another way at a junction of the route, and keeps as straight as it can. It counts as real if it is
15 m from the route after 30 m; a rider on the sidewalk opposite is not off the route by any receiver's word.
"""

import tempfile
from pathlib import Path

import numpy as np
import shapely

from benchmarks.real_maps import CITIES, map_file, referee
from benchmarks.walks import errors, sensed_along
from routing.answer import Writer
from routing.geo import Line, Position, metres_per_degree
from routing.guidance.course import Course
from routing.guidance.guide import begin, step
from routing.guidance.tracking import Tracking
from routing.importer.sources import Sources
from routing.plan import Trip
from routing.planner import Planner, save_network
from wheelchair.settings.profiles import Profiles

KM_A_MAP, WITHIN_M, ASTRAY_M, WRONG_FOR_M, RUN_UP_M = 30, 30.0, 15.0, 80.0, 40.0
RECEIVERS = {
    "As recorded": (1, True),
    "Half as large again": (1.5, True),
    "As recorded, with no course or speed": (1, False),
}


def courses(planner, name, limits, km, seed=11):
    writer, total_m = Writer(planner.network), 0.0
    for ends in referee(map_file(name)).trips(4 * km, seed=seed):
        plan = planner.plan(Trip(*(Position(lat, lon) for lon, lat in ends), limits, 1))
        if plan.routes and total_m < 1000 * km:
            total_m += plan.routes[0].distance_m
            yield Course(writer.features(plan)[0], limits.speed_kmh / 3.6), plan.routes[0].legs


def off_route_at(course, ridden, random, receiver, from_m=0.0):
    """The distances along `ridden` at which the guide calls for a new route. It is put back on the course each time."""
    state = None
    for along_m, sensed in sensed_along(ridden, random.uniform(0.9, 1.6), random, *receiver):
        if state is None:
            state = begin(None, course.line.at(from_m + along_m), sensed.at_s - 1)
            state = state._replace(progress=state.progress._replace(along_m=from_m + along_m))
        state, _ = step(course, state, sensed, sensed.at_s)
        if state.progress.tracking == Tracking.OFF_ROUTE:
            state = None
            yield along_m


def wrong_turns(graph, course, legs, random):
    """For some junctions: where the run-up starts on the course, and the line that is ridden from there."""
    at_m = np.cumsum(legs["to_m"] - legs["from_m"])
    for leg in random.permutation(np.flatnonzero((at_m > RUN_UP_M) & (at_m < at_m[-1] - RUN_UP_M)))[:12]:
        arc, points = legs["arc"][leg], course.line.between(at_m[leg] - RUN_UP_M, at_m[leg])
        used = {arc >> 1, legs["arc"][leg + 1] >> 1}
        while Line(points).length_m < RUN_UP_M + WRONG_FOR_M:
            node = graph.edges["tail" if arc & 1 else "head"][arc >> 1]
            exits = graph.exits[graph.first_exit[node] : graph.first_exit[node + 1], 0]
            if not (onward := {each: _points(graph, each) for each in exits.tolist() if each >> 1 not in used}):
                break
            facing_deg = (so_far := Line(points)).heading_deg(so_far.length_m - 3)
            straightest = max(
                onward, key=lambda each: np.cos(np.radians(Line(onward[each]).heading_deg(1) - facing_deg))
            )
            arc = random.choice(list(onward)) if len(used) == 2 else straightest
            used.add(arc >> 1)
            points = np.concatenate((points, onward[arc][1:]))
        else:
            ridden, scale = Line(points), metres_per_degree(points[0, 1])
            after = shapely.Point(ridden.at(RUN_UP_M + WITHIN_M)[1::-1] * scale)
            if shapely.LineString(course.line.points * scale).distance(after) >= ASTRAY_M:
                yield at_m[leg] - RUN_UP_M, Line(ridden.between(0, RUN_UP_M + WRONG_FOR_M))


def _points(graph, arc):
    edge = graph.edges[arc >> 1]
    return graph.vertices[edge["first_vertex"] : edge["last_vertex"] + 1, :2][:: -1 if arc & 1 else 1]


def measure(graph, found, receiver):
    """Kilometres, false reroutes, and for each wrong turn the metres until it was noticed."""
    random, false, noticed_m = np.random.default_rng(0), 0, []
    for course, legs in found:
        false += len([*off_route_at(course, course.line, random, receiver)])
        for from_m, ridden in wrong_turns(graph, course, legs, random):
            later = (
                at_m - RUN_UP_M for at_m in off_route_at(course, ridden, random, receiver, from_m) if at_m > RUN_UP_M
            )
            noticed_m.append(next(later, np.inf))
    return sum(course.line.length_m for course, _ in found) / 1000, false, noticed_m


def rides(name, folder, km):
    sources = Sources([map_file(name)])
    save_network(sources.build(sources.read()), folder)
    planner = Planner(folder)
    return planner.network.graph, [*courses(planner, name, Profiles(folder).limits("manual"), km)]


def main():
    sizes_m = np.percentile(np.hypot(*errors()[:, :2].T), (50, 95, 99.9))
    print("The errors' median, 95th and 99.9th percentile: {:.1f}, {:.1f} and {:.0f} m\n".format(*sizes_m))
    print("| Errors | Ridden | False reroutes | Wrong turns | Noticed within 30 m | Median |\n" + "|---" * 6 + "|")
    with tempfile.TemporaryDirectory() as folder:
        for name in CITIES:
            Path(folder, name).mkdir()
        maps = [rides(name, Path(folder, name), KM_A_MAP) for name in CITIES]
        for title, receiver in RECEIVERS.items():
            km, false, noticed_m = zip(*(measure(*each, receiver) for each in maps), strict=True)
            noticed_m = np.concatenate(noticed_m)
            found = f"{len(noticed_m)} | {np.mean(noticed_m <= WITHIN_M):.1%} | {np.median(noticed_m):.0f} m"
            print(f"| {title} | {sum(km):.0f} km | {sum(false)} | {found} |")


if __name__ == "__main__":
    main()
