"""Everything that is derived for one set of limits, kept in step with the hazards."""

import numpy as np

from routing.blockers import through_barriers
from routing.costs import price
from routing.geo import Floats, Records
from routing.hazards import mark_arcs
from routing.kernels.search import Scratch
from routing.kernels.trips import Costs
from routing.network import Graph
from routing.rider import Limits

SAFETY_MARGIN = 0.9999  # keeps a bound below the cost in single precision


class Costing:
    def __init__(self, graph: Graph, limits: Limits, by_distance: Floats) -> None:
        self._graph, self.limits, self._by_distance = graph, limits, by_distance
        self.prices = price(graph, limits)
        self.detour_s = np.full(len(self.prices.cost), np.nan, np.float32)
        self.landmarks: Floats | None = None  # its own; until they are built, those by distance serve
        self._current: tuple[Records, Floats | None, Costs] | None = None
        self._relaxed: tuple[Costs, Costs] | None = None

    def costs(self, placings: Records, scratch: Scratch) -> Costs:
        own = self.landmarks
        if self._current is None or self._current[0] is not placings or self._current[1] is not own:
            of_map = self.prices.cost
            marks = mark_arcs(self._graph, placings, self.limits, of_map, self.detour_s, scratch)
            live = of_map.copy() if len(marks) else of_map
            np.add.at(live, marks["arc"], marks["cost"])
            # No arc costs less than riding it at full speed.
            guide = (self._by_distance, SAFETY_MARGIN * 3.6 / self.limits.speed_kmh) if own is None else (own, 1.0)
            self._current = placings, own, Costs(of_map, live, marks, *guide)
        return self._current[2]

    def relaxed(self, costs: Costs) -> Costs:
        if self._relaxed is None or self._relaxed[0] is not costs:
            self._relaxed = costs, through_barriers(self._graph, costs, self._by_distance)
        return self._relaxed[1]
