"""Ranks candidate routes by expected time, when reports bear on them.

The search prices a hazard by a local detour. Here the candidates are merged into a small graph of the points where a
rider has a choice, so that a hazard can also be priced by the way back to the last of them.
"""

import math
from collections import Counter
from collections.abc import Mapping
from itertools import chain, pairwise
from typing import NamedTuple, TypeAlias

import networkx as nx

from routing.geo import Floats, Records
from routing.hazard_layer import TURNING_BACK_S, WAY_ROUND_RISK
from routing.hazards import joined
from routing.kernels.trips import Costs, marks_on, nodes_passed, route_cost
from routing.network import Graph

STRANDED_S = 1800.0  # lost when no way round is known
START, END = -1, -2

Node = int | bytes  # of the small graph: a choice point, or the legs of a section between two
Choices: TypeAlias = "nx.DiGraph[Node]"  # its edges point backwards, since costs are wanted to the end


class Section(NamedTuple):
    legs: Records
    fork: int  # where it starts
    cost: float


def rank(graph: Graph, costs: Costs, detour_s: Floats, candidates: list[Records]) -> tuple[list[Records], list[float]]:
    """As many routes as there are candidates, best first, and the time that their hazards can be expected to take.

    The best may be made of parts of several.
    """
    choices, sections, paths = _merge(graph, costs._replace(live=costs.of_map, marks=costs.marks[:0]), candidates)
    to_end_s = nx.single_source_dijkstra_path_length(choices, END)
    delays_s = {name: _delay_s(choices, to_end_s, name, each, costs.marks, detour_s) for name, each in sections.items()}
    expected_s = {name: section.cost + WAY_ROUND_RISK * delays_s[name] for name, section in sections.items()}
    for name, section in sections.items():
        choices[name][section.fork]["weight"] = expected_s[name]

    best = nx.dijkstra_path(choices, END, START)[-2::-2]
    if best not in paths:
        paths.remove(max(paths, key=lambda path: len(set(path) & set(best))))
        paths.append(best)
    paths.sort(key=lambda path: sum(map(expected_s.__getitem__, path)))
    routes = [joined(*(sections[name].legs for name in path)) for path in paths]
    return routes, [sum(map(delays_s.__getitem__, path)) for path in paths]


def _merge(
    graph: Graph, costs: Costs, candidates: list[Records]
) -> tuple[Choices, dict[Node, Section], list[list[Node]]]:
    """The graph of choice points and sections, those sections, and the ones that each candidate is made of."""
    walks, arcs = (
        [nodes_passed(graph, legs).tolist() for legs in candidates],
        [legs["arc"].tolist() for legs in candidates],
    )
    visits, uses = Counter(chain(*walks)), Counter(chain(*arcs))
    choices: Choices = nx.DiGraph()
    sections: dict[Node, Section] = {}
    paths: list[list[Node]] = []
    for legs, passed, own in zip(candidates, walks, arcs, strict=True):
        # There is a choice at a node unless all that pass it come and go by the same arcs.
        steps = enumerate(zip(passed, pairwise(map(uses.__getitem__, own)), strict=True), 1)
        cuts = [(number, node) for number, (node, (into, out_of)) in steps if not into == visits[node] == out_of]
        paths.append([])
        for (first, fork), (end, onward) in pairwise([(0, START), *cuts, (len(legs), END)]):
            paths[-1].append(name := legs[first:end].tobytes())
            if name not in sections:
                sections[name] = Section(legs[first:end], fork, route_cost(graph, costs, legs[first:end]))
                choices.add_edge(onward, name, weight=0.0)
                choices.add_edge(name, fork, weight=sections[name].cost)
    return choices, sections, paths


def _delay_s(
    choices: Choices, to_end_s: Mapping[Node, float], name: Node, section: Section, marks: Records, detour_s: Floats
) -> float:
    """The time that a section's hazards can be expected to take."""
    if not (met := marks_on(marks, section.legs)):
        return 0.0
    seconds_per_m = section.cost / max(float((section.legs["to_m"] - section.legs["from_m"]).sum()), 1.0)
    lost_s: dict[int, float] = {}  # a hazard that lies on two legs is still met once
    extra_s = None
    for at_m, _, arc, _, hazard, probability in met:
        back_s, round_s = 2 * at_m * seconds_per_m, detour_s.item(arc)
        if not round_s <= back_s:
            if extra_s is None:
                extra_s = max(0.0, _without_s(choices, name, section.fork) - section.cost - to_end_s[name])
            round_s = min(back_s + extra_s, round_s)
        expected_s = probability * (TURNING_BACK_S + (round_s if round_s < math.inf else STRANDED_S))
        lost_s[hazard] = max(lost_s.get(hazard, 0.0), expected_s)
    return sum(lost_s.values())


def _without_s(choices: Choices, name: Node, fork: int) -> float:
    """The cost from a fork to the end without one of its sections, going back as many forks as it takes."""
    link = choices[name][fork]
    kept, link["weight"] = link["weight"], math.inf
    to_end = nx.single_source_dijkstra_path_length(choices, END)
    link["weight"] = kept
    if to_end[fork] < math.inf:
        return float(to_end[fork])
    to_fork = nx.single_source_dijkstra_path_length(choices, fork)
    return float(min(back_s + to_end[node] for node, back_s in to_fork.items()))
