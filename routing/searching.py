"""The searches that one trip takes, under one set of conditions."""

import numpy as np

from routing.blockers import blockers_on
from routing.costing import Conditions
from routing.facts import Kind
from routing.geo import Line, Records
from routing.hazards import HazardLayer
from routing.kernels.appraisal import appraise, tally
from routing.kernels.narration import narrate
from routing.kernels.prices import Note
from routing.kernels.search import Rules, Scratch
from routing.kernels.trips import Costs, best_route, marks_on, other_route, route_cost
from routing.lifts import whole_lift
from routing.network import Network
from routing.obstacles import OBSTACLE_KINDS
from routing.plan import MOST_ROUTES, Blocker, Direct, Lift, Met, Route
from routing.ranking import Ranked, rank

ISLAND_NODES = 500


class Searches:
    """`starts` and `ends` are anchors: any of the one to any of the other."""

    def __init__(self, network: Network, layer: HazardLayer, conditions: Conditions, scratch: Scratch) -> None:
        self._graph, self._texts, self._layer, self._scratch = network.graph, network.texts, layer, scratch
        self._conditions, self._costing, self.costs = conditions, conditions.costing, conditions.costs

    def best(self, starts: Records, ends: Records, costs: Costs | None = None) -> Records:
        """The legs of the cheapest route. Empty if there is none."""
        costs = costs or self.costs
        return best_route(self._graph, costs, self._scratch, starts, ends, Rules(0, costs.bound_scale))

    def routes(self, starts: Records, ends: Records, best: Records, count: int) -> list[Route]:
        count = min(count, MOST_ROUTES)
        reported = bool(self.hazards_on(best))
        # Ranking needs the alternatives even when only one route is wanted.
        found = self._with_alternatives(starts, ends, best, MOST_ROUTES if reported else count)
        if reported and len(legs := self._round_far_hazards(starts, ends, best)):
            found += [] if any(np.array_equal(legs, other) for other in found) else [legs]
        if reported or any(self.hazards_on(legs) for legs in found[1:]):
            ranked = rank(self._graph, self.costs, self._costing.detour_s, found)[:count]
        else:
            ranked = [Ranked(legs, 0.0) for legs in found]
        essential: dict[int, bool] = {}
        return [self._with_lifts(self._described(*each), starts, ends, essential) for each in ranked]

    def direct(self, starts: Records, ends: Records, on_foot: Costs) -> Direct:
        legs = self.best(starts, ends, on_foot)
        return Direct(*tally(self._graph, legs, self._costing.prices), self.hazards_on(legs))

    def in_the_way(self, starts: Records, ends: Records) -> list[Blocker]:
        """The barriers on the way that has the fewest."""
        legs = self._from_the_island(starts, ends, self._conditions.through_barriers)
        return blockers_on(self._conditions, self._texts, self._layer.hazards, legs)

    def is_on_bad_ground(self, anchors: Records) -> bool:
        return OBSTACLE_KINDS.index("surface") in self._costing.prices["obstacle"][2 * anchors["edge"]]

    def hazards_on(self, legs: Records) -> list[Met]:
        """Nearest first."""
        marks = self.costs.marks
        if not len(marks):
            return []
        rows, _, places_m = marks_on(marks, legs)
        met: dict[int, Met] = {}
        for at_m, (_, _, cost, number, probability) in sorted(
            zip(places_m.tolist(), marks[rows].tolist(), strict=True)
        ):
            if number not in met or (cost == np.inf and not met[number].blocks):
                met[number] = Met(self._layer.hazards[number], at_m, probability, cost == np.inf)
        return list(met.values())

    def _with_alternatives(self, starts: Records, ends: Records, best: Records, count: int) -> list[Records]:
        graph, costs, found = self._graph, self.costs, [best]
        if count > 1:
            self._scratch.counters[1] += 1
            best_cost = route_cost(graph, costs, best)
            while len(found) < count and len(
                legs := other_route(graph, costs, self._scratch, starts, ends, found[-1], best_cost)
            ):
                found.append(legs)
            found[1:] = sorted(found[1:], key=lambda legs: route_cost(graph, costs, legs))
        return found

    def _round_far_hazards(self, starts: Records, ends: Records, best: Records) -> Records:
        """The way round those hazards of the best route that have no local detour, and may be dearer than it knew."""
        rows = marks_on(self.costs.marks, best)[0]
        rows = rows[self._costing.detour_s[self.costs.marks["arc"][rows]] == np.inf]
        if not len(rows):
            return best[:0]
        live, marks = self.costs.live.copy(), self.costs.marks.copy()
        live[marks["arc"][rows]] = marks["cost"][rows] = np.inf
        return self.best(starts, ends, self.costs._replace(live=live, marks=marks))

    def _described(self, legs: Records, delay_s: float) -> Route:
        prices = self._costing.prices
        line, along_m, steps, distance_m, duration_s = narrate(self._graph, legs, prices)
        spans, notes, slopes, worst, there_wh, back_wh = appraise(self._graph, legs, prices, line, along_m)
        met = self.hazards_on(legs)
        return Route(
            legs, line, steps, distance_m, duration_s, spans, notes, slopes, worst, there_wh, back_wh, met, delay_s
        )

    def _with_lifts(self, route: Route, starts: Records, ends: Records, essential: dict[int, bool]) -> Route:
        """`essential` remembers the answer for each lift, from one route of the trip to the next."""
        if Note.LIFT not in route.notes[:, 0].tolist():
            return route
        legs, lifts = route.legs, {}
        start_m = np.concatenate(([0.0], np.cumsum(legs["to_m"] - legs["from_m"])))
        for leg in np.flatnonzero(self._graph.edges["kind"][legs["arc"] >> 1] == Kind.LIFT).tolist():
            edges = whole_lift(self._graph, int(legs["arc"][leg]) >> 1)
            if edges[0] not in essential:
                live = self.costs.live.copy()
                live.reshape(-1, 2)[edges] = np.inf
                # Only landmarks by distance hold in both directions.
                without = Costs(self.costs.of_map, live, self.costs.marks, *self._costing.by_distance)
                essential[edges[0]] = not len(self._from_the_island(starts, ends, without))
            if edges[0] not in lifts:
                lifts[edges[0]] = Lift(start_m.item(leg), Line(route.line).at(start_m[leg]), essential[edges[0]])
        return route._replace(lifts=tuple(lifts.values()))

    def _from_the_island(self, starts: Records, ends: Records, costs: Costs) -> Records:
        """A search towards a place that is cut off visits the whole map first, so this one sets out from that place."""
        graph, scale = self._graph, costs.bound_scale
        legs = best_route(graph, costs, self._scratch, starts, ends, Rules(0, scale, most_nodes=ISLAND_NODES))
        if len(legs):
            return legs
        legs = best_route(graph, costs, self._scratch, ends, starts, Rules(1, scale))[::-1].copy()
        length_m = graph.edges["length_m"][legs["arc"] >> 1]
        legs["arc"], legs["from_m"], legs["to_m"] = legs["arc"] ^ 1, length_m - legs["to_m"], length_m - legs["from_m"]
        return legs
