"""The searches that one trip takes, under one set of conditions."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from routing.blockers import blockers_on
from routing.costing import Conditions
from routing.geo import Ints, Position, Records
from routing.hazard_layer import HazardLayer
from routing.kernels.appraisal import describe, direct_way, lift_legs
from routing.kernels.search import ANY_NUMBER, GAVE_UP, Rules, Scratch
from routing.kernels.trips import Costs, best_route, from_either_end, marks_on, other_routes
from routing.network import Network
from routing.obstacles import OBSTACLE_KINDS
from routing.plan import MOST_ROUTES, Blocker, Direct, Lift, Met, Route

USUAL_NODES = 8000  # few searches settle more
ANY_WAY_HASTE = 4.0  # where any route will do
_NO_ROWS = np.empty(0, np.int64)


class Searches:
    """`starts` and `ends` are anchors: any of the one to any of the other."""

    def __init__(self, network: Network, layer: HazardLayer, conditions: Conditions, scratch: Scratch) -> None:
        self._graph, self._texts, self._layer, self._scratch = network.graph, network.texts, layer, scratch
        self.conditions, self.costing, self.costs = conditions, conditions.costing, conditions.costs
        self._at_first = Rules(
            0, self.costs.bound_scale, most_nodes=USUAL_NODES if len(self.costs.marks) else ANY_NUMBER
        )

    def best(self, starts: Records, ends: Records) -> Records:
        """The legs of the cheapest route. Empty if there is none."""
        graph, costs, scratch = self._graph, self.costs, self._scratch
        legs = best_route(graph, costs, scratch, starts, ends, self._at_first)
        if scratch.counters[GAVE_UP]:
            # Reports may have cut the end off, and then a search from the start would visit the whole map.
            if self._are_joined(starts, ends):
                return best_route(graph, costs, scratch, starts, ends, Rules(0, costs.bound_scale))
            return legs[:0]
        return legs

    def routes(self, starts: Records, ends: Records, best: Records, count: int) -> list[Route]:
        count = min(count, MOST_ROUTES)
        reported = bool(self.hazards_on(best))
        # Ranking needs the alternatives even when only one route is wanted.
        found = [best]
        if more := (MOST_ROUTES if reported else count) - 1:
            found += other_routes(self._graph, self.costs, self._scratch, starts, ends, best, more)
        if reported and len(legs := self._round_far_hazards(starts, ends, best)):
            found += [] if any(np.array_equal(legs, other) for other in found) else [legs]
        delays_s = [0.0] * len(found)
        if reported or (len(self.costs.marks) and any(map(self.hazards_on, found[1:]))):
            from routing.ranking import rank  # networkx takes a tenth of a second to load

            found, delays_s = rank(self._graph, self.costs, self.costing.detour_s, found)
        routes = [*map(self._described, found[:count], delays_s)]
        return self._with_lifts(routes, starts, ends) if any(route.uses_lift for route in routes) else routes

    def direct(self, starts: Records, ends: Records, on_foot: Costs) -> Direct:
        legs, tally = direct_way(self._graph, on_foot, self._scratch, starts, ends, self.costing.prices)
        return Direct(*tally, self.hazards_on(legs))

    def in_the_way(self, starts: Records, ends: Records) -> list[Blocker]:
        """The barriers on the way that has the fewest."""
        legs = from_either_end(self._graph, self.conditions.through_barriers, self._scratch, starts, ends, 1.0)
        return blockers_on(self.conditions, self._texts, self.hazards_on(legs), legs)

    def is_on_bad_ground(self, anchors: Records) -> bool:
        return OBSTACLE_KINDS.index("surface") in self.costing.prices["obstacle"][2 * anchors["edge"]]

    def hazards_on(self, legs: Records) -> list[Met]:
        """Nearest first."""
        marks = self.costs.marks
        if not len(marks):
            return []
        met: dict[int, Met] = {}
        for at_m, _, _, cost, number, probability in sorted(marks_on(marks, legs)):
            if number not in met or (cost == np.inf and not met[number].blocks):
                met[number] = Met(self._layer.hazards[number], at_m, probability, cost == np.inf)
        return list(met.values())

    def _round_far_hazards(self, starts: Records, ends: Records, best: Records) -> Records:
        """The way round those hazards of the best route that have no local detour, and may be dearer than it knew."""
        far = [
            (arc, row) for _, row, arc, *_ in marks_on(self.costs.marks, best) if self.costing.detour_s[arc] == np.inf
        ]
        if not far:
            return best[:0]
        with self._closing(*np.array(far).T):
            return self.best(starts, ends)

    @contextmanager
    def _closing(self, arcs: Ints, mark_rows: Ints) -> Iterator[None]:
        """In place, since a copy of the costs would take longer than the search."""
        live, of_marks = self.costs.live, self.costs.marks["cost"]
        kept = live[arcs], of_marks[mark_rows]
        live[arcs] = of_marks[mark_rows] = np.inf
        try:
            yield
        finally:
            live[arcs], of_marks[mark_rows] = kept

    def _are_joined(self, starts: Records, ends: Records) -> bool:
        landmarks, scale = self.costing.by_distance  # only these hold in both directions
        costs = Costs(*self.costs[:3], landmarks, scale)
        return len(from_either_end(self._graph, costs, self._scratch, starts, ends, ANY_WAY_HASTE * scale)) > 0

    def _described(self, legs: Records, delay_s: float) -> Route:
        return Route(legs, *describe(self._graph, legs, self.costing.prices), self.hazards_on(legs), delay_s)

    def _with_lifts(self, routes: list[Route], starts: Records, ends: Records) -> list[Route]:
        used = [self._lifts_on(route.legs) if route.uses_lift else {} for route in routes]
        essential = set()
        for arcs in set(used[0]).intersection(*used[1:]):  # a lift that one route does without is not needed
            with self._closing(np.array(arcs), _NO_ROWS):
                if not self._are_joined(starts, ends):
                    essential.add(arcs)
        return [
            route._replace(lifts=tuple(Lift(*place, arcs in essential) for arcs, place in lifts.items()))
            for route, lifts in zip(routes, used, strict=True)
        ]

    def _lifts_on(self, legs: Records) -> dict[tuple[int, ...], tuple[float, Position]]:
        """Each lift's arcs, with how far along the legs it is entered, and where."""
        found: dict[tuple[int, ...], tuple[float, Position]] = {}
        for edge, at_m, lon, lat in lift_legs(self._graph, legs):
            found.setdefault(self.costing.arcs_of_lift(edge), (at_m, Position(lat, lon)))
        return found
