"""A* with landmarks. With no landmarks and no goal, the same loop is Dijkstra's."""

from typing import NamedTuple

import numpy as np

from routing.geo import Floats, Ints, Records
from routing.kernels.jit import kernel, vector_kernel
from routing.network import PATCHES_ACROSS, Graph

LANDMARKS = 16
UNREACHABLE = 1e9  # in landmark tables, where infinity would make NaN of a difference
LABEL = np.dtype([("cost", "f4"), ("ahead", "f4"), ("arc", "i4"), ("state", "i4")])
TERMINAL = np.dtype([("node", "i8"), ("cost", "f8")])  # where a search starts or may end, and what that adds
_SETTLED, _GOAL, _PER_SEARCH = 1, 2, 4  # the low bits of a label's state; the rest number the search that wrote it


class Scratch(NamedTuple):
    """Working memory. Nothing in it is cleared between searches, so one costs the same on a map of any size."""

    labels: Records
    heap_keys: Floats
    heap_nodes: Ints
    patches: Ints  # each holds the number of the last trip whose routes passed through it
    counters: Ints  # searches, trips


def new_scratch(graph: Graph) -> Scratch:
    most_entries = len(graph.exits) + len(graph.nodes) + 1
    heap = np.empty(most_entries, np.float32), np.empty(most_entries, np.int32)
    return Scratch(
        np.zeros(len(graph.nodes), LABEL), *heap, np.zeros(PATCHES_ACROSS**2, np.int32), np.zeros(2, np.int64)
    )


class Rules(NamedTuple):
    """How one search differs from a plain shortest path."""

    backward: int = 0  # 1 charges each arc the cost of its reverse
    bound_scale: float = 1.0  # landmarks' bounds are multiplied by this
    familiar_factor: float = 1.0  # on arcs in the patches of this trip's earlier routes
    most_cost: float = np.inf
    most_nodes: int = 1 << 62


@kernel
def _push(keys: Floats, nodes: Ints, size: int, key: float, node: int) -> None:
    while size > 0:
        parent = (size - 1) >> 1
        if keys[parent] <= key:
            break
        keys[size], nodes[size] = keys[parent], nodes[parent]
        size = parent
    keys[size], nodes[size] = key, node


@kernel
def _drop_first(keys: Floats, nodes: Ints, size: int) -> None:
    """`size` is the number of entries that remain."""
    key, hole, child = keys[size], 0, 1
    while child < size:
        child += keys[child + 1] < keys[child]
        if key <= keys[child]:
            break
        keys[hole], nodes[hole] = keys[child], nodes[child]
        hole, child = child, 2 * child + 1
    keys[hole], nodes[hole] = key, nodes[size]


@vector_kernel
def _bound(landmarks: Floats, node: int, at_goal: Floats) -> float:
    """No way from the node to a goal costs less than this, by the triangle inequality."""
    bound = np.float32(0)
    if len(at_goal):
        for column in range(2 * LANDMARKS):  # a fixed count, which becomes a few vector instructions
            least = at_goal[column] - landmarks[node, column]
            bound = least if least > bound else bound
    return bound  # type: ignore[return-value]


@kernel
def search(
    graph: Graph, cost: Floats, landmarks: Floats, scratch: Scratch, starts: Records, goals: Records, rules: Rules
) -> tuple[int, float]:
    """The cheapest goal to reach and its cost, or -1. Labels' arcs lead back to a start, whose arc is negative."""
    first_exit, exits = graph.first_exit, graph.exits
    labels, keys, nodes, patches, counters = scratch
    if counters[0] > 1 << 30:
        counters[0] = 0
        for node in range(len(labels)):
            labels[node].state = 0
    counters[0] += _PER_SEARCH
    fresh, trip = counters[0], counters[1]
    scale, familiar_factor = np.float32(rules.bound_scale), np.float32(rules.familiar_factor)

    at_goal = np.full(landmarks.shape[1], np.inf, np.float32)
    for goal in goals:
        for column in range(len(at_goal)):
            at_goal[column] = min(at_goal[column], landmarks[goal.node, column] + goal.cost / scale)
    for goal in goals:
        label = labels[goal.node]
        label.cost, label.ahead, label.state = np.inf, scale * _bound(landmarks, goal.node, at_goal), fresh | _GOAL
    size = 0
    for number in range(len(starts)):
        node = starts[number].node
        label = labels[node]
        if label.state < fresh:
            label.cost, label.ahead, label.state = np.inf, scale * _bound(landmarks, node, at_goal), fresh
        if starts[number].cost < label.cost:
            label.cost, label.arc = starts[number].cost, -1 - number
            _push(keys, nodes, size, label.cost + label.ahead, node)
            size += 1

    best_goal, nodes_left = -1, rules.most_nodes
    best_cost: float = min(rules.most_cost, rules.bound_scale * UNREACHABLE / 2)
    while size > 0 and keys[0] < best_cost:
        node = nodes[0]
        size -= 1
        _drop_first(keys, nodes, size)
        here = labels[node]
        if here.state & _SETTLED:
            continue
        here.state |= _SETTLED
        nodes_left -= 1
        if nodes_left < 0:
            return -1, np.inf
        if here.state & _GOAL:
            for number in range(len(goals)):
                if goals[number].node == node and here.cost + goals[number].cost < best_cost:
                    best_goal, best_cost = number, here.cost + goals[number].cost
        for row in range(first_exit[node], first_exit[node + 1]):
            arc, onward = exits[row, 0], exits[row, 1]
            step = cost[arc ^ rules.backward]
            there = labels[onward]
            if step == np.inf or (there.state >= fresh and there.state & _SETTLED):
                continue
            if familiar_factor != 1 and patches[exits[row, 2]] == trip:
                step *= familiar_factor
            if there.state < fresh:
                there.ahead, there.state = scale * _bound(landmarks, onward, at_goal), fresh
            elif here.cost + step >= there.cost:
                continue
            there.cost, there.arc = here.cost + step, arc
            _push(keys, nodes, size, there.cost + there.ahead, onward)
            size += 1
    return best_goal, best_cost


@kernel
def _one_terminal(node: int) -> Records:
    terminals = np.zeros(1, TERMINAL)
    terminals[0].node = node
    return terminals


@kernel
def costs_from(graph: Graph, cost: Floats, scratch: Scratch, node: int, backward: int) -> Floats:
    """The cost from one node to every other, or from every other to it."""
    start = _one_terminal(node)
    search(
        graph, cost, np.empty((0, 0), np.float32), scratch, start, start[:0], Rules(backward, 1.0, 1.0, np.inf, 1 << 62)
    )
    found = np.empty(len(scratch.labels), np.float32)
    for each in range(len(found)):
        label = scratch.labels[each]
        found[each] = label.cost if label.state >= scratch.counters[0] else UNREACHABLE
    return found


@kernel
def detours(graph: Graph, cost: Floats, scratch: Scratch, arcs: Ints, most_cost: float) -> Floats:
    """For each arc, the cost from one end to the other when its edge is closed: infinite past `most_cost`."""
    found = np.empty(len(arcs), np.float32)
    no_landmarks, rules = np.empty((0, 0), np.float32), Rules(0, 1.0, 1.0, most_cost, 1 << 62)
    for number, arc in enumerate(arcs):
        edge = graph.edges[arc >> 1]
        start, goal = (edge.head, edge.tail) if arc & 1 else (edge.tail, edge.head)
        kept, cost[arc] = cost[arc], np.inf
        reached, total = search(graph, cost, no_landmarks, scratch, _one_terminal(start), _one_terminal(goal), rules)
        cost[arc] = kept
        found[number] = total if reached >= 0 else np.inf
    return found
