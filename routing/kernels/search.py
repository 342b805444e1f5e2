"""A* with landmarks. With no landmarks and no goal, the same loop is Dijkstra's."""

from typing import NamedTuple

import numpy as np

from routing.geo import Floats, Ints, Records
from routing.kernels.jit import at, inlined, kernel, leaf, vectorised
from routing.network import PATCHES_ACROSS, Graph

LANDMARKS = 16
UNREACHABLE = 1e9  # in landmark tables, where infinity would make NaN of a difference
LABEL = np.dtype([("cost", "f4"), ("arc", "i4"), ("state", "i4")])
TERMINAL = np.dtype([("node", "i8"), ("cost", "f8")])  # where a search starts or may end, and what that adds
ANY_NUMBER, DEAD_END_NODES = 1 << 62, 8
SEARCHES, TRIPS, GAVE_UP = range(3)  # the last is 1 if the last search met its limit of nodes
_LAST = np.iinfo(np.int64).max
_SETTLED, _GOAL, _PER_SEARCH = 1, 2, 4  # the low bits of a label's state; the rest number the search that wrote it


class Scratch(NamedTuple):
    """Working memory. Nothing in it is cleared between searches, so one costs the same on a map of any size."""

    labels: Records
    heap: Ints  # a cost's bits above a node's number, so that one comparison orders two entries
    at_goal: Floats  # the goals' row of landmarks
    patches: Ints  # each holds the number of the last trip whose routes passed through it
    counters: Ints  # SEARCHES, TRIPS, GAVE_UP


def new_scratch(graph: Graph) -> Scratch:
    return Scratch(
        np.zeros(len(graph.nodes), LABEL),
        np.empty(len(graph.exits) + len(graph.nodes) + 1, np.int64),
        np.empty(2 * LANDMARKS, np.float32),
        np.zeros(PATCHES_ACROSS**2, np.uint8),
        np.zeros(3, np.int64),
    )


class Rules(NamedTuple):
    """How one search differs from a plain shortest path."""

    backward: int = 0  # 1 charges each arc the cost of its reverse
    bound_scale: float = 1.0  # landmarks' bounds are multiplied by this
    familiar_factor: float = 1.0  # on arcs in the patches of this trip's earlier routes
    most_cost: float = np.inf
    most_nodes: int = ANY_NUMBER


@inlined
def _entry(cost: float, node: int) -> int:
    return np.int64(np.float32(cost).view(np.int32)) << 32 | node  # type: ignore[return-value]


@inlined
def _push(heap: Ints, size: int, entry: int) -> None:
    hole = at(size)
    while hole > 0 and heap[at((hole - 1) >> 1)] > entry:
        heap[hole] = heap[at((hole - 1) >> 1)]
        hole = at((hole - 1) >> 1)
    heap[hole] = entry


@inlined
def _replace_first(heap: Ints, size: int, entry: int) -> None:
    hole, child = at(0), at(1)
    heap[at(size)] = _LAST
    while child < size:
        child = at(child + (heap[at(child + 1)] < heap[child]))
        if entry <= heap[child]:
            break
        heap[hole] = heap[child]
        hole, child = child, at(2 * child + 1)
    heap[hole] = entry


@vectorised
def _bound(landmarks: Floats, node: int, at_goal: Floats) -> float:
    """No way from the node to a goal costs less than this, by the triangle inequality."""
    bound = np.float32(0)
    if len(landmarks):
        for column in range(2 * LANDMARKS):  # a fixed count, which becomes a few vector instructions
            least = at_goal[column] - landmarks[node, column]
            bound = least if least > bound else bound
    return bound  # type: ignore[return-value]


@leaf
def search(
    graph: Graph, cost: Floats, landmarks: Floats, scratch: Scratch, starts: Records, goals: Records, rules: Rules
) -> tuple[int, float]:
    """The cheapest goal to reach and its cost, or -1. Labels' arcs lead back to a start, whose arc is negative.

    Nearly half of all nodes offer no choice. They are passed through at once, and never wait in the heap.
    """
    first_exit, exits = graph.first_exit, graph.exits
    labels, heap, at_goal, patches, counters = scratch
    if counters[SEARCHES] > 1 << 30:
        counters[SEARCHES] = 0
        for node in range(len(labels)):
            labels[node].state = 0
    counters[SEARCHES] += _PER_SEARCH
    counters[GAVE_UP] = 0
    fresh, trip = counters[SEARCHES], counters[TRIPS]
    scale, familiar_factor = np.float32(rules.bound_scale), np.float32(rules.familiar_factor)

    for column in range(len(at_goal) if len(landmarks) else 0):
        at_goal[column] = np.inf
        for goal in goals:
            at_goal[column] = min(at_goal[column], landmarks[goal.node, column] + goal.cost / scale)
    for goal in goals:
        labels[goal.node].cost, labels[goal.node].state = np.inf, fresh | _GOAL
    size = 0
    for number in range(len(starts)):
        node = starts[number].node
        label = labels[node]
        if label.state < fresh:
            label.cost, label.state = np.inf, fresh
        if starts[number].cost < label.cost:
            label.cost, label.arc = starts[number].cost, -1 - number
            _push(heap, size, _entry(label.cost + scale * _bound(landmarks, node, at_goal), node))
            size += 1

    best_goal, nodes_left = -1, rules.most_nodes
    best_cost: float = min(rules.most_cost, rules.bound_scale * UNREACHABLE / 2)
    while size > 0 and heap[0] < _entry(best_cost, 0):
        node, is_first_free = at(heap[0]), True  # its place in the heap goes to the first node that it leads to
        here = labels[node]
        if not here.state & _SETTLED:
            here.state |= _SETTLED
            nodes_left -= 1
            if nodes_left < 0:
                counters[GAVE_UP] = 1
                return -1, np.inf
            if here.state & _GOAL:
                for number in range(len(goals)):
                    if goals[number].node == node and here.cost + goals[number].cost < best_cost:
                        best_goal, best_cost = number, here.cost + goals[number].cost
            came_by = here.arc ^ 1
            for first_row in range(at(first_exit[node]), at(first_exit[at(node + 1)])):
                row, so_far = at(first_row), here.cost
                while exits[row, 0] != came_by:
                    arc, onward = at(exits[row, 0]), at(exits[row, 1])
                    step = cost[at(arc ^ rules.backward)]
                    if familiar_factor != 1:
                        step *= familiar_factor if patches[at(exits[row, 2])] == trip else np.float32(1)
                    so_far += step
                    there = labels[onward]
                    if so_far == np.inf or (there.state >= fresh and (so_far >= there.cost or there.state & _SETTLED)):
                        break
                    there.cost, there.arc, there.state = so_far, arc, max(there.state, fresh)
                    row = at(first_exit[onward])
                    ways_on = first_exit[at(onward + 1)] - row - 1
                    if ways_on > 1 or there.state & _GOAL:
                        entry = _entry(so_far + scale * _bound(landmarks, onward, at_goal), onward)
                        if is_first_free:
                            _replace_first(heap, size, entry)
                        else:
                            _push(heap, size, entry)
                        size, is_first_free = size + (not is_first_free), False
                        break
                    if ways_on == 0:
                        break
                    row = at(row + (exits[row, 0] == arc ^ 1))
        if is_first_free:
            size -= 1
            _replace_first(heap, size, heap[at(size)])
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
        graph,
        cost,
        np.empty((0, 0), np.float32),
        scratch,
        start,
        start[:0],
        Rules(backward, 1.0, 1.0, np.inf, ANY_NUMBER),
    )
    found = np.empty(len(scratch.labels), np.float32)
    for each in range(len(found)):
        label = scratch.labels[each]
        found[each] = label.cost if label.state >= scratch.counters[SEARCHES] else UNREACHABLE
    return found


@kernel
def detours(
    graph: Graph, cost: Floats, landmarks: Floats, bound_scale: float, scratch: Scratch, arcs: Ints, most_cost: float
) -> Floats:
    """For each arc, the cost from one end to the other when its edge is closed: infinite past `most_cost`."""
    found, start, goal = np.empty(len(arcs), np.float32), _one_terminal(0), _one_terminal(0)
    for number, arc in enumerate(arcs):
        edge = graph.edges[arc >> 1]
        start[0].node, goal[0].node = (edge.head, edge.tail) if arc & 1 else (edge.tail, edge.head)
        kept, cost[arc] = cost[arc], np.inf
        # Only from its far end is a dead end quickly known for one.
        rules = Rules(1, 1.0, 1.0, most_cost, DEAD_END_NODES)
        reached, total = search(graph, cost, landmarks[:0], scratch, goal, start, rules)
        if scratch.counters[GAVE_UP]:
            rules = Rules(0, bound_scale, 1.0, most_cost, ANY_NUMBER)
            reached, total = search(graph, cost, landmarks, scratch, start, goal, rules)
        cost[arc] = kept
        found[number] = total if reached >= 0 else np.inf
    return found
