"""Network, rider and hazards become ranked routes."""

import shutil
from datetime import timedelta
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from routing.costing import Costing, OnFoot
from routing.errors import OffMapError
from routing.geo import Floats, Position, Records, apart_m
from routing.hazard_layer import HazardLayer
from routing.hazards import Hazards
from routing.kernels.nearby import anchors_near, snap
from routing.kernels.search import LANDMARKS, new_scratch
from routing.kernels.tracing import trace
from routing.kernels.trips import Costs
from routing.landmarks import build_landmarks
from routing.memory import give_back_memory
from routing.network import Network, map_array
from routing.plan import Blocker, Gap, Plan, Route, Trip
from routing.rider import Limits
from routing.searching import Searches
from routing.shelf import Shelf
from routing.timetable import Timetable

FARTHEST_SNAP_M = 300.0
LEEWAY_M = 55.0  # how much farther from a point that cannot be reached a route may end
FOOT_OF_BARRIER_M = 2.0
LATE_BY = timedelta(minutes=5)  # a gate must still be open if the rider takes this much longer
COSTINGS_KEPT = 4
BY_DISTANCE, DERIVED = "landmarks.npy", "derived"


def save_network(network: Network, folder: Path) -> None:
    """Write all that `Planner` opens."""
    shutil.rmtree(folder / DERIVED, ignore_errors=True)
    network.save(folder)
    del network  # from here on the files serve, and a large map has no room for both
    give_back_memory()
    graph = Network.load(folder).graph
    np.save(folder / BY_DISTANCE, build_landmarks(graph, np.repeat(graph.edges["length_m"], 2), LANDMARKS))


class Worked(NamedTuple):
    """Where some hazards lie on one map, and what they cost within some limits."""

    hazards: Hazards
    limits: Limits
    placings: Records
    marks: Records
    detour_s: Floats


class Planner:
    """Plans trips on one map. One thread at a time, except for `prepare`."""

    def __init__(self, folder: Path) -> None:
        self.network = Network.load(folder)
        self._graph = self.network.graph
        self.layer = HazardLayer(self._graph)
        self.timetable = Timetable(self.network)
        self._by_distance = map_array(folder / BY_DISTANCE)
        self._shelf = Shelf(folder / DERIVED)
        self._scratch = new_scratch(self._graph)
        self._costing = lru_cache(COSTINGS_KEPT)(self._new_costing)
        self._last: Searches | None = None

    def prepare(self, limits: Limits) -> None:
        """Build the landmarks that make searches with these limits several times as fast. The best route stays so."""
        self._costing(limits).prepare()
        self._on_foot.prepare()

    def plan(self, trip: Trip, *, explain: bool = True) -> Plan:
        """Without `explain` it finds the same routes, but not what they avoid or what is in the way of one."""
        closed = self.timetable.closed_at(trip.when)
        while True:
            plan = self._plan(trip, self.searches(trip.limits, closed), explain)
            too_late = {each for route in plan.routes if route.has_hours for each in self._shut_on_arrival(trip, route)}
            if too_late <= closed:
                return plan
            closed |= too_late

    def searches(self, limits: Limits, closed: frozenset[int] = frozenset()) -> Searches:
        last = self._last  # hashing the limits takes as long as finding a short route
        costing = last.costing if last and last.costing.limits is limits else self._costing(limits)
        conditions = costing.conditions(self.layer, closed, self._scratch)
        if not last or last.conditions is not conditions:
            last = self._last = Searches(self.network, self.layer, conditions, self._scratch)
        return last

    def prices(self, limits: Limits) -> Records:
        return self._costing(limits).prices

    def worked_out(self, limits: Limits) -> Worked:
        costing = self.searches(limits).costing
        edited = costing.marks, costing.detour_s  # in place, by later searches
        return Worked(self.layer.hazards, limits, self.layer.placings, *map(np.copy, edited))

    def resume(self, worked: Worked) -> None:
        """A new planner takes up where another on the same map left off."""
        self.layer.resume(worked.hazards, worked.placings)
        self._costing(worked.limits).resume(worked.hazards.version, worked.marks, worked.detour_s)

    def covers(self, position: Position) -> bool:
        return any(len(self._around(position, radius_m)) for radius_m in (FARTHEST_SNAP_M / 10, FARTHEST_SNAP_M))

    def refuse_if_swapped(self, position: Position, role: str) -> None:
        lat, lon, _ = position
        if abs(lon) <= 90 and not self.covers(position) and self.covers(Position(lon, lat)):
            raise OffMapError(f"The {role} has latitude and longitude swapped. Give it as {lon},{lat}.")

    @cached_property
    def _on_foot(self) -> OnFoot:
        return OnFoot(self._graph, self._by_distance, self._shelf)

    def _new_costing(self, limits: Limits) -> Costing:
        return Costing(self._graph, limits, self._by_distance, self._shelf)

    def _plan(self, trip: Trip, searches: Searches, explain: bool) -> Plan:
        costs = searches.costs
        starts, start_gap = self._snap(costs, trip.start, "start")
        ends, end_gap = self._snap(costs, trip.end, "destination")
        if trip.start.accuracy_m and (reporter := self._reporter_near(trip.start, starts)):
            starts, start_gap = self._snap(costs, reporter, "start")
        gaps = start_gap, end_gap
        if not len(best := searches.best(starts, ends)):
            nearby = self._nearby_ends(trip, searches, starts, ends)
            if not nearby or not len(best := searches.best(*nearby[:2])):
                not_joined = [Blocker("not_joined", Position(*trip.end[:2]))]
                return Plan(trip, [], (searches.in_the_way(starts, ends) or not_joined) if explain else [])
            starts, ends, gaps = nearby
        return Plan(
            trip,
            searches.routes(starts, ends, best, trip.routes),
            [],
            *gaps,
            searches.direct(starts, ends, self._on_foot.costs) if explain else None,
        )

    def _shut_on_arrival(self, trip: Trip, route: Route) -> set[int]:
        if trip.when is None:
            return set()
        hours = self._graph.edges["hours"][route.legs["arc"] >> 1]
        left_s = np.cumsum(route.legs["to_m"] - route.legs["from_m"]) * route.duration_s / max(route.distance_m, 1)
        return {
            number
            for number, seconds in zip(hours[hours > 0].tolist(), left_s[hours > 0].tolist(), strict=True)
            if number in self.timetable.closed_at(trip.when + timedelta(seconds=seconds) + LATE_BY)
        }

    def _snap(self, costs: Costs, position: Position, role: str) -> tuple[Records, Gap]:
        anchors, gap_m = snap(self._graph, costs.of_map, float(position.lon), float(position.lat), FARTHEST_SNAP_M)
        if not len(anchors):
            self.refuse_if_off_map(position, role)
        return anchors, Gap(gap_m)

    def refuse_if_off_map(self, position: Position, role: str) -> None:
        if self.covers(position):
            return
        self.refuse_if_swapped(position, role)
        lat, lon, _ = position
        west, south, east, north = self.network.bounds
        raise OffMapError(
            f"The {role} {lat},{lon} is off the map: no way is within {FARTHEST_SNAP_M:.0f} m. Choose a point between "
            f"{south:.4f},{west:.4f} and {north:.4f},{east:.4f}, or import a map that covers it."
        )

    def _around(self, position: Position, radius_m: float) -> Records:
        return anchors_near(self._graph, float(position.lon), float(position.lat), radius_m)

    def _reporter_near(self, start: Position, starts: Records) -> Position | None:
        """A fix may wander past a barrier that was reported from here, but the chair has not."""
        placings = self.layer.placings
        for number in placings["hazard"][placings["blocks"] & np.isin(placings["edge"], starts["edge"])].tolist():
            place = self.layer.hazards[number].place
            if place.heading_deg is not None and apart_m(place.position, start) < 2 * start.accuracy_m:
                return place.position
        return None

    def _nearby_ends(
        self, trip: Trip, searches: Searches, starts: Records, ends: Records
    ) -> tuple[Records, Records, tuple[Gap, Gap]] | None:
        """When the nearest ways are not joined: other ends close by that are, and what lies in between."""
        start_m, end_m = starts["gap_m"].max() + 1e-6, ends["gap_m"].max() + 1e-6
        # A rider on a cut-off terrace is there, and may be moved only as far as their position is in doubt.
        doubt_m = min(LEEWAY_M, 2 * start_m + 2 * trip.start.accuracy_m)
        # One who is on bad ground has to leave it anyway, and is best told where good ground begins.
        on_bad_ground = searches.is_on_bad_ground(starts)
        near_starts = self._around(trip.start, start_m + (LEEWAY_M if on_bad_ground else doubt_m))
        near_ends = self._around(trip.end, end_m + LEEWAY_M)
        best = searches.best(near_starts, near_ends)
        if not len(best):
            return None
        line = trace(self._graph, best)[0]
        first, last = (
            _anchors_at(near_starts, *line[0]),
            _anchors_at(near_ends, *line[-1]),
        )
        start_gap = Gap(first["gap_m"].item(0), tuple(searches.in_the_way(starts, first)))
        end_gap = Gap(last["gap_m"].item(0), tuple(searches.in_the_way(last, ends)))
        if start_gap.metres > start_m + doubt_m and not _is_only_ground(start_gap):
            return None
        # A route to the foot of the steps is no route to what lies above them.
        stop = Position(last["lat"].item(0), last["lon"].item(0))
        at_its_foot = end_gap.blockers and apart_m(end_gap.blockers[0].position, stop) < FOOT_OF_BARRIER_M
        if at_its_foot and not (searches.is_on_bad_ground(ends) and _is_only_ground(end_gap)):
            return None
        return first, last, (start_gap, end_gap)


def _is_only_ground(gap: Gap) -> bool:
    return all(blocker.kind == "surface" for blocker in gap.blockers)


def _anchors_at(anchors: Records, lon: float, lat: float) -> Records:
    apart = np.abs(anchors["lon"] - lon) + np.abs(anchors["lat"] - lat)
    there: Records = anchors[apart <= apart.min() + 1e-8]
    return there
