"""Loads every kernel, or compiles it, so that the time is spent at set-up and never on a rider's trip."""

import numpy as np

from routing.geo import Position
from routing.hazard_layer import HazardLayer
from routing.hazards import Hazard, Hazards, Place
from routing.kernels import appraisal, forms, narration, nearby, search, tracing, trips
from routing.planner import Planner
from routing.ranking import rank
from routing.rider import Limits
from routing.steps import StepWriter


def warm_up(planner: Planner, limits: Limits) -> None:
    """On a trip that ends where it starts."""
    graph, prices = planner.network.graph, planner.prices(limits)
    lon, lat, _ = graph.vertices[graph.pieces[0, 1]].tolist()
    costs, scratch = planner.searches(limits).costs, search.new_scratch(graph)
    HazardLayer(graph).follow(Hazards().changed([(0, Hazard("", "works", Place(Position(lat, lon)), 0.5, False))]))
    nearby.snap(graph, costs.of_map, lon, lat, 1.0)
    here = nearby.anchors_near(graph, lon, lat, 1.0)[:1]
    legs = trips.best_route(graph, costs, scratch, here, here, search.Rules())
    trips.from_either_end(graph, costs, scratch, here, here, 1.0)
    trips.other_routes(graph, costs, scratch, here, here, legs, 0)
    trips.replace_marks(costs.marks[:0], np.zeros(1, np.bool_), costs.marks[:0])
    rank(graph, costs, np.zeros(len(costs.live), np.float32), [legs])
    search.detours(graph, costs.live, costs.landmarks, 1.0, scratch, np.empty(0, np.int64), 0.0)
    line, along_m = tracing.trace(graph, legs)
    tracing.point_at(line, along_m, 0.0)
    forms.write_line(line)
    appraisal.direct_way(graph, costs, scratch, here, here, prices)
    appraisal.lift_legs(graph, legs)
    steps = appraisal.describe(graph, legs, prices)[1]
    narration.main_street(steps, steps, steps)
    StepWriter(planner.network.texts).written(steps)
