"""A lift is several edges: a spot on each way that it serves, or the ways of its shaft."""

from routing.facts import Kind
from routing.network import Graph


def lift_edges_at(graph: Graph, nodes: set[int]) -> set[int]:
    rows = (graph.exits[graph.first_exit[node] : graph.first_exit[node + 1], 0] for node in nodes)
    kinds = graph.edges["kind"]
    return {arc // 2 for arcs in rows for arc in arcs.tolist() if kinds.item(arc // 2) == Kind.LIFT}


def whole_lift(graph: Graph, edge: int) -> list[int]:
    whole: set[int] = set()
    grown = {edge}
    while grown != whole:
        whole = grown
        grown = lift_edges_at(graph, {int(graph.edges[end][each]) for each in whole for end in ("tail", "head")})
    return sorted(whole)
