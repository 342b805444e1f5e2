"""What stands between two points: the barriers on the way that has the fewest."""

import numpy as np

from routing.geo import Floats, Line, Position, Records
from routing.hazards import Hazard
from routing.kernels.search import Rules, Scratch
from routing.kernels.tracing import trace
from routing.kernels.trips import Costs, best_route, marks_on
from routing.network import Graph
from routing.obstacles import obstacles
from routing.plan import Blocker
from routing.rider import Limits
from routing.wording import surface_word

BARRIER_M = 20_000.0  # a barrier counts as this much riding
ISLAND_NODES = 500


def through_barriers(graph: Graph, costs: Costs, by_distance: Floats) -> Costs:
    """Costs in metres, in which nothing is closed but every barrier is very dear."""
    length_m, share = (np.repeat(graph.edges[field], 2) for field in ("length_m", "share"))
    of_map = length_m + np.where(costs.of_map == np.inf, BARRIER_M * np.maximum(share, 0.3), 0).astype(np.float32)
    marks = costs.marks[costs.marks["cost"] == np.inf]
    marks["cost"] = BARRIER_M
    live = of_map.copy()
    np.add.at(live, marks["arc"], marks["cost"])
    return Costs(of_map, live, marks, by_distance, 1.0)


def way_through(graph: Graph, relaxed: Costs, scratch: Scratch, starts: Records, ends: Records) -> Records:
    """The legs of the way with the fewest barriers. Empty if no mapped way joins the points."""
    # Searching towards an island visits the whole map before it pays for the barrier, so search outwards from it.
    legs = best_route(graph, relaxed, scratch, starts, ends, Rules(most_nodes=ISLAND_NODES))
    if len(legs):
        return legs
    legs = best_route(graph, relaxed, scratch, ends, starts, Rules(backward=1))[::-1].copy()
    length_m = graph.edges["length_m"][legs["arc"] >> 1]
    legs["arc"], legs["from_m"], legs["to_m"] = legs["arc"] ^ 1, length_m - legs["to_m"], length_m - legs["from_m"]
    return legs


def blockers_on(graph: Graph, costs: Costs, limits: Limits, hazards: dict[int, Hazard], legs: Records) -> list[Blocker]:
    """What closes these legs, in the order in which a rider would meet it."""
    if not len(legs):
        return []
    found: dict[object, tuple[float, Blocker]] = {}
    closed = np.flatnonzero(costs.of_map[legs["arc"]] == np.inf)
    start_m = np.concatenate(([0.0], np.cumsum(legs["to_m"] - legs["from_m"])))
    if len(closed):
        line = Line(trace(graph, legs)[0])
        edges = graph.edges[legs["arc"][closed] >> 1]
        reasons = [reason for reason in obstacles(edges, limits) if reason.closed.any()]
        for row, leg in enumerate(closed.tolist()):
            backward = legs["arc"][leg] & 1
            for reason in reasons:
                if not reason.closed[row, -backward]:
                    continue
                number = None if reason.measure is None else round(float(reason.measure[row, -backward]), 2)
                measure = surface_word(number) if number and reason.kind == "surface" else number
                blocker = Blocker(
                    reason.kind, line.at(start_m[leg]), reason.limit, measure, int(edges["step_count"][row])
                )
                # A way is one barrier however many junctions cut it, and so is a spot that stands on two arms.
                identity = int(edges["way"][row]) if edges["length_m"][row] else blocker.position
                found.setdefault((identity, reason.kind), (start_m[leg], blocker))
                if reason.limit is None:
                    break
    rows, _, places_m = marks_on(costs.marks, legs)
    for mark, at_m in zip(costs.marks[rows], places_m.tolist(), strict=True):
        if mark["cost"] == np.inf:
            hazard = hazards[mark["hazard"]]
            position = Position(hazard.place.position.lat, hazard.place.position.lon)
            found.setdefault(hazard.id, (at_m, Blocker(hazard.kind, position, hazard=hazard)))
    return [blocker for _, blocker in sorted(found.values(), key=lambda pair: pair[0])]
