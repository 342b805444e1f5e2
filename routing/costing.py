"""Everything that is derived for one set of limits, kept in step with the hazards and the hour."""

from functools import cache, cached_property

import numpy as np

from routing.costs import price
from routing.facts import Barrier, Flag, Kind, Sidewalk
from routing.geo import Floats, Ints, Records
from routing.hazard_layer import LONGEST_DETOUR_S, HazardLayer, mark_arcs
from routing.kernels.prices import PRICE
from routing.kernels.search import Scratch, detours
from routing.kernels.trips import MARK, Costs, replace_marks
from routing.landmarks import build_landmarks
from routing.lifts import whole_lift
from routing.network import Graph
from routing.obstacles import OBSTACLE_KINDS, Obstacle, obstacles
from routing.rider import Limits
from routing.shelf import Shelf

SAFETY_MARGIN = 0.9999  # keeps a bound below the cost in single precision
BARRIER_M = 20_000.0  # in looking for the fewest barriers, one counts as this much riding
HILL_SHARE = 0.02  # of a barrier, for each edge of a hill: one hill is many edges
CLOSURES_KEPT = 4
_HILLS = [OBSTACLE_KINDS.index(kind) for kind in ("uphill", "downhill")]


class OnFoot:
    """Metres for someone who minds no barrier, but keeps to public ways and off the carriageway."""

    def __init__(self, graph: Graph, by_distance: Floats, shelf: Shelf) -> None:
        self._graph, self._shelf, self._by_distance = graph, shelf, by_distance
        cost, landmarks = shelf.find("on foot", 2) or (self._cost(), by_distance)
        self.costs = Costs(cost, cost, np.empty(0, MARK), landmarks, 1.0)

    def prepare(self) -> None:
        if self.costs.landmarks is self._by_distance:
            cost, landmarks = self._shelf.keep(
                "on foot", self.costs.live, build_landmarks(self._graph, self.costs.live)
            )
            self.costs = Costs(cost, cost, self.costs.marks, landmarks, 1.0)

    def _cost(self) -> Floats:
        edges = self._graph.edges
        in_traffic = (edges["kind"] >= Kind.STREET) & (edges["sidewalk"] == Sidewalk.SEPARATE)
        unwelcome = (edges["barrier"] == Barrier.NO_ENTRY) | (edges["flags"] & Flag.PRIVATE > 0)
        return np.repeat(edges["length_m"] * (1 + 0.5 * in_traffic) + 1000 * unwelcome, 2).astype(np.float32)


class Conditions:
    """One rider's costs, with one set of hazards and of things that are shut."""

    def __init__(self, costing: "Costing", marks: Records, closed: frozenset[int]) -> None:
        self.costing, self.closed = costing, closed
        of_map = costing.cost
        if closed:
            of_map = np.where(np.repeat(np.isin(costing.graph.edges["hours"], list(closed)), 2), np.inf, of_map)
        self.costs = _with_marks(of_map, marks, *costing.bounds)

    @cached_property
    def through_barriers(self) -> Costs:
        """Metres, with nothing closed but every barrier very dear."""
        edges, prices = self.costing.graph.edges, self.costing.prices
        barriers = np.maximum(np.repeat(edges["share"], 2), 0.3)
        is_hill = np.isin(prices["obstacle"], _HILLS) & np.repeat(edges["hill_up_pct"] + edges["hill_down_pct"] > 0, 2)
        # Among hills the gentlest wins, since it is the one that the rider might accept.
        barriers[is_hill] = HILL_SHARE * (np.abs(prices["steepest_pct"][is_hill]) / 10).clip(0.1, 3) ** 3
        of_map = np.repeat(edges["length_m"], 2) + np.where(self.costs.of_map == np.inf, BARRIER_M * barriers, 0)
        marks = self.costs.marks.compress(self.costs.marks["cost"] == np.inf)
        marks["cost"] = BARRIER_M
        return _with_marks(of_map, marks, self.costing.by_distance[0], 1.0)


def _with_marks(of_map: Floats, marks: Records, landmarks: Floats, bound_scale: float) -> Costs:
    live = of_map.copy()  # even with no marks, since a search may close arcs in it for a moment
    np.add.at(live, marks["arc"], marks["cost"].astype(live.dtype))
    return Costs(of_map, live, marks, landmarks, bound_scale)


class Costing:
    def __init__(self, graph: Graph, limits: Limits, by_distance: Floats, shelf: Shelf) -> None:
        self.graph, self.limits, self._shelf, self._name = graph, limits, shelf, limits.model_dump_json()
        cost, prices, *own = shelf.find(self._name, 3) or price(graph, limits)
        self.cost: Floats = cost
        self.prices: Records = prices.view(PRICE)
        self.landmarks: Floats | None = own[0] if own else None  # until they are built, those by distance serve
        # No arc costs less than riding it at full speed.
        self.by_distance = by_distance, SAFETY_MARGIN * 3.6 / limits.speed_kmh
        self.detour_s: Floats = np.full(len(self.cost), np.nan, np.float32)
        self.arcs_of_lift = cache(
            lambda edge: tuple(2 * each + way for each in whole_lift(graph, edge) for way in (0, 1))
        )
        self._made_for: tuple[int, Floats | None] = 0, None
        self.marks: Records = np.empty(0, MARK)
        self._conditions: dict[frozenset[int], Conditions] = {}

    def prepare(self) -> None:
        if self.landmarks is None:
            cost, prices, own = self._shelf.keep(
                self._name, self.cost, self.prices, build_landmarks(self.graph, self.cost)
            )
            self.cost, self.prices, self.landmarks = cost, prices.view(PRICE), own

    @property
    def bounds(self) -> tuple[Floats, float]:
        """The best landmarks that there are, and what turns their unit into cost."""
        return self.by_distance if self.landmarks is None else (self.landmarks, 1.0)

    @cached_property
    def reasons(self) -> tuple[Ints, list[Obstacle]]:
        """The edges that are closed in some direction, and what closes them, with a row for each."""
        closed = np.flatnonzero(self.prices["obstacle"].reshape(-1, 2).any(axis=1))
        return closed, [each for each in obstacles(self.graph.edges[closed], self.limits) if each.closed.any()]

    def resume(self, version: int, marks: Records, detour_s: Floats) -> None:
        self._made_for, self.marks, self.detour_s = (version, self.landmarks), marks.view(MARK), detour_s

    def conditions(self, layer: HazardLayer, closed: frozenset[int], scratch: Scratch) -> Conditions:
        if self._made_for[0] != layer.hazards.version or self._made_for[1] is not self.landmarks:
            changed = layer.changed_since(self._made_for[0])
            placings = layer.placings.compress(changed[layer.placings["edge"]])
            marks = mark_arcs(self.graph, placings, self.limits, lambda arcs: self._detours_s(arcs, scratch))
            self.marks = replace_marks(self.marks, changed, marks)
            self._made_for = layer.hazards.version, self.landmarks
            self._conditions.clear()
        if closed not in self._conditions:
            if len(self._conditions) == CLOSURES_KEPT:
                self._conditions.clear()
            self._conditions[closed] = Conditions(self, self.marks, closed)
        return self._conditions[closed]

    def _detours_s(self, arcs: Ints, scratch: Scratch) -> Floats:
        """Each is searched for once. That of a closed arc stays NaN."""
        if len(missing := np.unique(arcs[np.isnan(self.detour_s[arcs]) & (self.cost[arcs] < np.inf)])):
            self.detour_s[missing] = detours(
                self.graph, self.cost.copy(), *self.bounds, scratch, missing, LONGEST_DETOUR_S
            )
        return self.detour_s[arcs]
