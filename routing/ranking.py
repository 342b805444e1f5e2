"""Ranks candidate routes by expected time, when reports bear on them.

The search prices a hazard by a local detour. Here the candidates are merged into a small graph of the points where a
rider has a choice, so that a hazard can also be priced by the way back to the last of them.
"""

import math
from collections import Counter
from itertools import pairwise
from typing import TypeAlias

import networkx as nx
import numpy as np

from routing.geo import Floats, Records
from routing.hazards import TURNING_BACK_S, WAY_ROUND_RISK, joined
from routing.kernels.trips import Costs, marks_on, route_cost
from routing.network import Graph

STRANDED_S = 1800.0  # lost when no way round is known
START, END = -1, -2

Section = tuple[bytes]  # a node of the small graph, between two choice points: the legs that join them
Choices: TypeAlias = "nx.DiGraph[int | Section]"


def rank(graph: Graph, costs: Costs, detour_s: Floats, candidates: list[Records]) -> tuple[list[Records], list[float]]:
    """As many routes as there are candidates, best first, and the time that their hazards can be expected to take.

    The best may be made of parts of several.
    """
    choices, paths = _merge(graph, costs._replace(live=costs.of_map, marks=costs.marks[:0]), candidates)
    delays_s = _delays_s(choices, costs.marks, detour_s)
    for section, delay_s in delays_s.items():
        choices.edges[choices.nodes[section]["fork"], section]["cost"] += WAY_ROUND_RISK * delay_s

    best = nx.dijkstra_path(choices, START, END, "cost")
    if best not in paths:
        paths.remove(max(paths, key=lambda path: len(set(path) & set(best))))
        paths.append(best)
    paths.sort(key=lambda path: nx.path_weight(choices, path, "cost"))
    routes = [joined(*(choices.nodes[section]["legs"] for section in path[1::2])) for path in paths]
    return routes, [sum(delays_s[section] for section in path[1::2]) for path in paths]


def _merge(graph: Graph, costs: Costs, candidates: list[Records]) -> tuple[Choices, list[list[int | Section]]]:
    """The graph of choice points and the sections between them, and each candidate's path through it."""
    walks = []
    for legs in candidates:
        edges = legs["arc"][:-1] >> 1
        passed = np.where(legs["arc"][:-1] & 1, graph.edges["tail"][edges], graph.edges["head"][edges])
        walks.append([START, *passed.tolist(), END])
    links = {
        (*ends, arc) for walk, legs in zip(walks, candidates, strict=True)
        for ends, arc in zip(pairwise(walk), legs["arc"].tolist(), strict=True)
    }  # fmt: skip
    leaving, arriving = Counter(link[0] for link in links), Counter(link[1] for link in links)

    choices: Choices = nx.DiGraph()
    paths = []
    for walk, legs in zip(walks, candidates, strict=True):
        path: list[int | Section] = [START]
        cuts = [number for number, node in enumerate(walk) if leaving[node] != 1 or arriving[node] != 1]
        for first, end in pairwise(cuts):
            section = (legs[first:end].tobytes(),)
            choices.add_node(section, legs=legs[first:end], fork=walk[first])
            choices.add_edge(walk[first], section, cost=route_cost(graph, costs, legs[first:end]))
            choices.add_edge(section, walk[end], cost=0.0)
            path += [section, walk[end]]
        paths.append(path)
    return choices, paths


def _delays_s(choices: Choices, marks: Records, detour_s: Floats) -> dict[int | Section, float]:
    """For each section, the time that its hazards can be expected to take."""
    backwards: Choices = nx.DiGraph([(head, tail, said) for tail, head, said in choices.edges(data=True)])
    to_end = nx.single_source_dijkstra_path_length(backwards, END, weight="cost")
    delays_s: dict[int | Section, float] = {}
    for section, about in choices.nodes(data=True):
        if not about:
            continue
        legs, fork = about["legs"], about["fork"]
        lost_s: dict[int, float] = {}  # a hazard that lies on two legs is still met once
        if met := marks_on(marks, legs):
            cost = choices[fork][section]["cost"]
            extra_s = max(0.0, _without_s(backwards, section, fork) - cost - to_end[section])
            seconds_per_m = cost / max(float((legs["to_m"] - legs["from_m"]).sum()), 1.0)
            for at_m, _, arc, _, hazard, probability in met:
                round_s = min(2 * at_m * seconds_per_m + extra_s, detour_s.item(arc))
                expected_s = probability * (TURNING_BACK_S + (round_s if round_s < math.inf else STRANDED_S))
                lost_s[hazard] = max(lost_s.get(hazard, 0.0), expected_s)
        delays_s[section] = sum(lost_s.values())
    return delays_s


def _without_s(backwards: Choices, section: int | Section, fork: int) -> float:
    """The cost from a fork to the end without one of its sections, going back as many forks as it takes."""
    link = backwards[section][fork]
    kept, link["cost"] = link["cost"], math.inf
    to_end = nx.single_source_dijkstra_path_length(backwards, END, weight="cost")
    link["cost"] = kept
    if to_end[fork] < math.inf:
        return float(to_end[fork])
    to_fork = nx.single_source_dijkstra_path_length(backwards, fork, weight="cost")
    return float(min(back_s + to_end[node] for node, back_s in to_fork.items()))
