"""Network, rider and hazards become ranked routes."""

from functools import lru_cache
from pathlib import Path

import numpy as np

from routing.blockers import blockers_on, way_through
from routing.costing import Costing
from routing.errors import OffMapError
from routing.geo import Position, Records, apart_m
from routing.hazards import HazardLayer
from routing.kernels.narration import narrate
from routing.kernels.nearby import anchors_near, snap
from routing.kernels.search import Rules, new_scratch
from routing.kernels.tracing import trace
from routing.kernels.trips import Costs, best_route, marks_on, other_route, route_cost
from routing.landmarks import LandmarkShelf, build_landmarks
from routing.network import Network, map_array
from routing.plan import Blocker, Gap, Met, Plan, Route
from routing.ranking import Ranked, rank
from routing.rider import Limits

MOST_ROUTES = 3
FARTHEST_SNAP_M = 300.0
LEEWAY_M = 50.0  # how much farther from a point that cannot be reached a route may end
COSTINGS_KEPT = 4
BY_DISTANCE = "landmarks.npy"


def save_network(network: Network, folder: Path) -> None:
    """Write all that `Planner` opens."""
    network.save(folder)
    graph = Network.load(folder).graph
    np.save(folder / BY_DISTANCE, build_landmarks(graph, np.repeat(graph.edges["length_m"], 2)))


class Planner:
    """Plans trips on one map. One thread at a time, except for `prepare`."""

    def __init__(self, folder: Path) -> None:
        self.network = Network.load(folder)
        self._graph = self.network.graph
        self.layer = HazardLayer(self._graph)
        self._by_distance = map_array(folder / BY_DISTANCE)
        self._shelf = LandmarkShelf(self._graph, folder / "landmarks")
        self._scratch = new_scratch(self._graph)
        self.costing = lru_cache(COSTINGS_KEPT)(self._new_costing)

    def _new_costing(self, limits: Limits) -> Costing:
        costing = Costing(self._graph, limits, self._by_distance)
        costing.landmarks = self._shelf.find(costing.prices.cost)
        return costing

    def prepare(self, limits: Limits) -> None:
        """Build the landmarks that make searches with these limits several times as fast. Routes stay the same."""
        costing = self.costing(limits)
        if costing.landmarks is None:
            costing.landmarks = self._shelf.find_or_build(costing.prices.cost)

    def plan(self, start: Position, end: Position, limits: Limits, count: int = MOST_ROUTES) -> Plan:
        costing = self.costing(limits)
        costs = costing.costs(self.layer.placings, self._scratch)
        starts, ends = self._snap(costs, start, "start"), self._snap(costs, end, "destination")
        if start.accuracy_m and (reporter := self._reporter_near(start, starts)):
            starts = self._snap(costs, reporter, "start")
        best = self._best(costs, starts, ends)
        if not len(best):
            return self._plan_nearby(costing, costs, Plan(start, end, [], []), starts, ends, count)
        routes = self._routes(costing, costs, starts, ends, best, count)
        return Plan(start, end, routes, [], Gap(starts["gap_m"].item(0)), Gap(ends["gap_m"].item(0)))

    def hazards_on(self, route: Route, limits: Limits) -> list[Met]:
        """The hazards that lie on a route now, nearest first."""
        return self._hazards_on(self.costing(limits).costs(self.layer.placings, self._scratch), route.legs)

    def covers(self, position: Position) -> bool:
        return len(anchors_near(self._graph, float(position.lon), float(position.lat), FARTHEST_SNAP_M)) > 0

    def refuse_if_swapped(self, position: Position, role: str) -> None:
        lat, lon, _ = position
        if abs(lon) <= 90 and not self.covers(position) and self.covers(Position(lon, lat)):
            raise OffMapError(f"The {role} has latitude and longitude swapped. Give it as {lon},{lat}.")

    def _snap(self, costs: Costs, position: Position, role: str) -> Records:
        anchors = snap(self._graph, costs.of_map, float(position.lon), float(position.lat), FARTHEST_SNAP_M)
        if len(anchors):
            return anchors
        self.refuse_if_swapped(position, role)
        lat, lon, _ = position
        west, south, east, north = self.network.bounds
        raise OffMapError(
            f"The {role} {lat},{lon} is off the map: no way is within {FARTHEST_SNAP_M:.0f} m. Choose a point between "
            f"{south:.4f},{west:.4f} and {north:.4f},{east:.4f}, or import a map that covers it."
        )

    def _reporter_near(self, start: Position, starts: Records) -> Position | None:
        """A fix may wander past a barrier that was reported from here, but the chair has not."""
        placings = self.layer.placings
        for number in placings["hazard"][placings["blocks"] & np.isin(placings["edge"], starts["edge"])].tolist():
            place = self.layer.hazards[number].place
            if place.heading_deg is not None and apart_m(place.position, start) < 2 * start.accuracy_m:
                return place.position
        return None

    def _best(self, costs: Costs, starts: Records, ends: Records) -> Records:
        return best_route(self._graph, costs, self._scratch, starts, ends, Rules(0, costs.bound_scale))

    def _routes(
        self, costing: Costing, costs: Costs, starts: Records, ends: Records, best: Records, count: int
    ) -> list[Route]:
        graph, found = self._graph, [best]
        reported = len(costs.marks) > 0 and len(marks_on(costs.marks, best)[0]) > 0
        # Ranking needs the alternatives even when only one route is wanted.
        if reported or count > 1:
            self._scratch.counters[1] += 1
            best_cost = route_cost(graph, costs, best)
            while len(found) < (MOST_ROUTES if reported else min(count, MOST_ROUTES)):
                if not len(legs := other_route(graph, costs, self._scratch, starts, ends, found[-1], best_cost)):
                    break
                found.append(legs)
            found[1:] = sorted(found[1:], key=lambda legs: route_cost(graph, costs, legs))
        if reported and len(legs := self._round_far_hazards(costing, costs, starts, ends, best)):
            found += [] if any(np.array_equal(legs, other) for other in found) else [legs]
        met = [self._hazards_on(costs, legs) for legs in found]
        if any(met):
            ranked = rank(graph, costs, costing.detour_s, found)[: min(count, MOST_ROUTES)]
            met = [self._hazards_on(costs, legs) for legs, _ in ranked]
        else:
            ranked = [Ranked(legs, 0.0) for legs in found]
        seconds, _, notes = costing.prices
        return [
            Route(legs, *narrate(graph, legs, seconds, notes), hazards, delay_s)
            for (legs, delay_s), hazards in zip(ranked, met, strict=True)
        ]

    def _round_far_hazards(
        self, costing: Costing, costs: Costs, starts: Records, ends: Records, best: Records
    ) -> Records:
        """The way round those hazards of the best route that have no local detour, and may be dearer than it knew."""
        rows = marks_on(costs.marks, best)[0]
        rows = rows[costing.detour_s[costs.marks["arc"][rows]] == np.inf]
        if not len(rows):
            return best[:0]
        live, marks = costs.live.copy(), costs.marks.copy()
        live[marks["arc"][rows]] = marks["cost"][rows] = np.inf
        return self._best(costs._replace(live=live, marks=marks), starts, ends)

    def _hazards_on(self, costs: Costs, legs: Records) -> list[Met]:
        if not len(costs.marks):
            return []
        rows, _, places_m = marks_on(costs.marks, legs)
        met: dict[int, Met] = {}
        for at_m, (_, _, cost, number, probability) in sorted(
            zip(places_m.tolist(), costs.marks[rows].tolist(), strict=True)
        ):
            if number not in met or (cost == np.inf and not met[number].blocks):
                met[number] = Met(self.layer.hazards[number], at_m, probability, cost == np.inf)
        return list(met.values())

    def _plan_nearby(
        self, costing: Costing, costs: Costs, plan: Plan, starts: Records, ends: Records, count: int
    ) -> Plan:
        """When the nearest ways are not joined: a route that stops short and says so, or what is in the way."""
        # A rider who is on a cut-off terrace is there, and may be moved only as far as their position is in doubt.
        start_doubt_m = min(LEEWAY_M, 2 * starts["gap_m"].item(0) + 2 * plan.start.accuracy_m)
        near_starts, near_ends = self._around(plan.start, starts, start_doubt_m), self._around(plan.end, ends, LEEWAY_M)
        best = self._best(costs, near_starts, near_ends)
        if len(best):
            line = trace(self._graph, best)[0]
            first, last = (
                self._anchor_at(anchors, *point) for anchors, point in ((near_starts, line[0]), (near_ends, line[-1]))
            )
            start_gap = Gap(first["gap_m"].item(0), tuple(self._between(costing, costs, starts, first)))
            end_gap = Gap(last["gap_m"].item(0), tuple(self._between(costing, costs, last, ends)))
            if not _only_leads_to_barrier(end_gap, last) and len(best := self._best(costs, first, last)):
                routes = self._routes(costing, costs, first, last, best, count)
                return plan._replace(routes=routes, start_gap=start_gap, end_gap=end_gap)
        blocked_by = self._between(costing, costs, starts, ends) or [Blocker("not_joined", Position(*plan.end[:2]))]
        return plan._replace(blocked_by=blocked_by)

    def _around(self, position: Position, nearest: Records, farther_m: float) -> Records:
        return anchors_near(
            self._graph, float(position.lon), float(position.lat), nearest["gap_m"].max() + farther_m + 1e-6
        )

    @staticmethod
    def _anchor_at(anchors: Records, lon: float, lat: float) -> Records:
        apart = np.abs(anchors["lon"] - lon) + np.abs(anchors["lat"] - lat)
        there: Records = anchors[apart <= apart.min() + 1e-8]
        return there

    def _between(self, costing: Costing, costs: Costs, starts: Records, ends: Records) -> list[Blocker]:
        legs = way_through(self._graph, costing.relaxed(costs), self._scratch, starts, ends)
        return blockers_on(self._graph, costs, costing.limits, self.layer.hazards, legs)


def _only_leads_to_barrier(gap: Gap, last: Records) -> bool:
    """A route to the foot of the steps is no route to what lies above them."""
    if not gap.blockers:
        return False
    return apart_m(gap.blockers[0].position, Position(last["lat"][0], last["lon"][0])) < 2.0
