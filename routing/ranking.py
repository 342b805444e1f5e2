"""Ranks candidate routes by expected time, when reports bear on them.

The search prices a hazard by a local detour. Here the candidates are merged into a small graph of the points where a
rider has a choice, so that a hazard can also be priced by the way back to the last of them.
"""

import math
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import networkx as nx
import numpy as np

from routing.geo import Floats, Records
from routing.hazards import TURNING_BACK_S
from routing.kernels.trips import Costs, marks_on, route_cost
from routing.network import Graph

STRANDED_S = 1800.0  # lost when no way round is known
START, END = -1, -2

Section = tuple[bytes]  # a node of the small graph, between two choice points: the legs that join them


class Ranked(NamedTuple):
    legs: Records
    delay_s: float  # the time that its hazards can be expected to take


def rank(graph: Graph, costs: Costs, detour_s: Floats, candidates: list[Records]) -> list[Ranked]:
    """As many routes as there are candidates, best first. The best may be made of parts of several."""
    choices, paths = _merge(graph, costs._replace(live=costs.of_map, marks=costs.marks[:0]), candidates)
    delays_s: dict[int | Section, float] = {
        section: _delay_s(choices, section, costs.marks, detour_s) for section in choices if isinstance(section, tuple)
    }
    for section, delay_s in delays_s.items():
        choices.edges[choices.nodes[section]["fork"], section]["cost"] += delay_s

    best = nx.dijkstra_path(choices, START, END, "cost")
    if best not in paths:
        paths.remove(max(paths, key=lambda path: len(set(path) & set(best))))
        paths.append(best)
    ranked = []
    for path in sorted(paths, key=lambda path: nx.path_weight(choices, path, "cost")):
        legs = np.concatenate([choices.nodes[section]["legs"] for section in path[1::2]])
        ranked.append(Ranked(legs, sum(delays_s[section] for section in path[1::2])))
    return ranked


def _merge(
    graph: Graph, costs: Costs, candidates: list[Records]
) -> tuple["nx.DiGraph[int | Section]", list[list[int | Section]]]:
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

    choices: nx.DiGraph[int | Section] = nx.DiGraph()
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


def _delay_s(choices: "nx.DiGraph[int | Section]", section: Section, marks: Records, detour_s: Floats) -> float:
    legs, fork = choices.nodes[section]["legs"], choices.nodes[section]["fork"]
    rows, _, places_m = marks_on(marks, legs)
    if not len(rows):
        return 0.0
    extra_s = _way_round_s(choices, section, fork)
    seconds_per_m = choices.edges[fork, section]["cost"] / max(float((legs["to_m"] - legs["from_m"]).sum()), 1.0)
    lost_s: dict[int, float] = {}  # a hazard that lies on two legs is still met once
    for mark, at_m in zip(marks[rows], places_m.tolist(), strict=True):
        round_s = min(2 * at_m * seconds_per_m + extra_s, float(detour_s[mark["arc"]]))
        expected_s = float(mark["probability"]) * (TURNING_BACK_S + (round_s if round_s < math.inf else STRANDED_S))
        lost_s[mark["hazard"]] = max(lost_s.get(mark["hazard"], 0.0), expected_s)
    return sum(lost_s.values())


def _way_round_s(choices: "nx.DiGraph[int | Section]", section: Section, fork: int) -> float:
    """How much more it costs to finish without this section than with it, going back as many forks as it takes."""
    with_it = nx.dijkstra_path_length(choices, section, END, "cost") + choices.edges[fork, section]["cost"]
    backwards = nx.subgraph_view(choices.reverse(copy=False), filter_node=lambda node: node != section)
    to_end = nx.single_source_dijkstra_path_length(backwards, END, weight="cost")
    to_fork = nx.single_source_dijkstra_path_length(backwards, fork, weight="cost")
    best = min((back + to_end[node] for node, back in to_fork.items() if node in to_end), default=math.inf)
    return max(0.0, float(best - with_it))
