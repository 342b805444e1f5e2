"""Routes between points on edges: the best one, and others that go a different way."""

import math
from typing import NamedTuple

import numpy as np

from routing.geo import Floats, Ints, Mask, Records
from routing.kernels.jit import at, inlined, kernel, leaf
from routing.kernels.search import ANY_NUMBER, GAVE_UP, TERMINAL, TRIPS, Rules, Scratch, search
from routing.network import PATCH_M, PATCHES_ACROSS, Graph

LEG = np.dtype([("arc", "i8"), ("from_m", "f8"), ("to_m", "f8")])  # part of an arc, measured in its own direction
MARK = np.dtype([("arc", "i8"), ("offset_m", "f8"), ("cost", "f8"), ("hazard", "i8"), ("probability", "f8")])

AT_IT_M = 0.05
GAP_COST_PER_M = 10.0  # of ending short of the point asked for, in seconds
FAMILIAR_FACTOR = 1.6
HASTE = 1.15  # alternatives need not be the very cheapest, and a greedier search finds them several times sooner
MOST_EXTRA = 0.6  # an alternative may cost this much more than the best route,
MOST_EXTRA_S = 60.0  # and this
LEAST_NEW = 0.25  # and this share of it must keep away from the routes before it
FIRST_TURN_NODES = 128
YES, NO = np.bool_(True), np.bool_(False)  # numba would compile a kernel once for each literal True and False


class Costs(NamedTuple):
    """What a search pays. Infinity closes an arc."""

    of_map: Floats  # for each arc, from the map alone
    live: Floats  # the same with its marks added
    marks: Records  # hazards, in order of arc
    landmarks: Floats
    bound_scale: float  # turns the landmarks' unit into cost


@inlined
def first_mark(marks: Records, arc: int) -> int:
    low, high = 0, len(marks)
    while low < high:
        middle = (low + high) >> 1
        if marks[middle].arc < arc:
            low = middle + 1
        else:
            high = middle
    return low


@leaf
def part_cost(graph: Graph, costs: Costs, arc: int, from_m: float, to_m: float) -> float:
    """The cost of part of an arc, with those of its hazards that lie in that part."""
    length_m = graph.edges[arc >> 1].length_m
    if from_m <= 0 and to_m >= length_m:
        return costs.live[arc]  # type: ignore[no-any-return]
    if to_m - from_m < 0.01:
        return 0.0
    total: float = costs.of_map[arc] * (to_m - from_m) / length_m
    for row in range(first_mark(costs.marks, arc), len(costs.marks)):
        if costs.marks[row].arc != arc:
            break
        # To start or stop at a hazard is not to pass it.
        if (
            from_m + (AT_IT_M if from_m > 0 else 0)
            <= costs.marks[row].offset_m
            <= to_m - (AT_IT_M if to_m < length_m else 0)
        ):
            total += costs.marks[row].cost
    return total


@inlined
def _offset_m(graph: Graph, anchors: Records, choice: int) -> tuple[int, float]:
    """Each anchor offers two choices, one a direction: the arc, and how far along it the anchor is."""
    anchor = anchors[choice >> 1]
    offset_m = graph.edges[anchor.edge].length_m - anchor.offset_m if choice & 1 else anchor.offset_m
    return 2 * anchor.edge + (choice & 1), offset_m


@leaf
def _factor(graph: Graph, scratch: Scratch, rules: Rules, arc: int) -> float:
    """What `search` would multiply the arc's cost by."""
    if rules.familiar_factor == 1:
        return 1.0
    row = graph.first_exit[graph.edges[arc >> 1].tail]
    while graph.exits[row, 0] != arc & ~1:
        row += 1
    return rules.familiar_factor if scratch.patches[graph.exits[row, 2]] == scratch.counters[TRIPS] else 1.0


@leaf
def _charged(graph: Graph, costs: Costs, scratch: Scratch, rules: Rules, arc: int, from_m: float, to_m: float) -> float:
    """What a search by these rules pays for part of an arc."""
    if rules.backward:
        length_m = graph.edges[arc >> 1].length_m
        arc, from_m, to_m = arc ^ 1, length_m - to_m, length_m - from_m
    return part_cost(graph, costs, arc, from_m, to_m) * _factor(graph, scratch, rules, arc)


@kernel
def _terminals(
    graph: Graph, costs: Costs, scratch: Scratch, rules: Rules, anchors: Records, leaving: np.bool_
) -> Records:
    terminals = np.empty(2 * len(anchors), TERMINAL)
    for choice in range(len(terminals)):
        arc, offset_m = _offset_m(graph, anchors, choice)
        edge = graph.edges[arc >> 1]
        terminals[choice].node = edge.head if bool(arc & 1) != leaving else edge.tail
        from_m, to_m = (offset_m, np.float64(edge.length_m)) if leaving else (0.0, offset_m)
        along = _charged(graph, costs, scratch, rules, arc, from_m, to_m)
        terminals[choice].cost = along + GAP_COST_PER_M * anchors[choice >> 1].gap_m
    return terminals


@kernel
def best_route(graph: Graph, costs: Costs, scratch: Scratch, starts: Records, ends: Records, rules: Rules) -> Records:
    """The legs of the cheapest route from any start to any end. Empty if there is none.

    Every kernel that takes a route's legs needs at least one.
    """
    legs = np.empty(1, LEG)
    most_cost, found = rules.most_cost, 0
    for start in range(2 * len(starts)):  # both may lie on one edge
        arc, from_m = _offset_m(graph, starts, start)
        for end in range(start & 1, 2 * len(ends), 2):
            end_arc, to_m = _offset_m(graph, ends, end)
            if end_arc == arc and from_m <= to_m:
                gaps_m = starts[start >> 1].gap_m + ends[end >> 1].gap_m
                direct = _charged(graph, costs, scratch, rules, arc, from_m, to_m)
                direct += GAP_COST_PER_M * gaps_m
                if direct < most_cost:
                    legs[0].arc, legs[0].from_m, legs[0].to_m = arc, from_m, to_m
                    most_cost, found = direct, 1

    goals = _terminals(graph, costs, scratch, rules, ends, NO)
    seeds = _terminals(graph, costs, scratch, rules, starts, YES)
    rules = Rules(rules.backward, rules.bound_scale, rules.familiar_factor, most_cost, rules.most_nodes)
    goal, _ = search(graph, costs.live, costs.landmarks, scratch, seeds, goals, rules)
    if goal < 0:
        return legs[:found]

    path = scratch.heap  # free again, and long enough for any path
    count, arc = 0, scratch.labels[goals[goal].node].arc
    while arc >= 0:
        path[count] = arc
        count += 1
        edge = graph.edges[arc >> 1]
        arc = scratch.labels[edge.head if arc & 1 else edge.tail].arc
    legs = np.empty(count + 2, LEG)
    legs[0].arc, legs[0].from_m = _offset_m(graph, starts, -1 - arc)
    legs[0].to_m = graph.edges[legs[0].arc >> 1].length_m
    for number in range(count):
        leg = legs[count - number]
        leg.arc, leg.from_m, leg.to_m = path[number], 0.0, graph.edges[path[number] >> 1].length_m
    legs[-1].arc, legs[-1].to_m = _offset_m(graph, ends, goal)
    legs[-1].from_m = 0.0
    # An end on a junction has a leg of no length, on an edge that the route does not use.
    first = int(legs[0].to_m - legs[0].from_m < 0.01)
    return legs[first : max(first + 1, len(legs) - int(legs[-1].to_m < 0.01))]


@leaf
def route_cost(graph: Graph, costs: Costs, legs: Records) -> float:
    total = 0.0
    for leg in legs:
        total += part_cost(graph, costs, leg.arc, leg.from_m, leg.to_m)
    return total


@kernel
def from_either_end(
    graph: Graph, costs: Costs, scratch: Scratch, starts: Records, ends: Records, scale: float
) -> Records:
    """The same as `best_route`, with landmarks that hold in both directions.

    A search towards a place that is cut off visits the whole map first, so the two ends take ever longer turns.
    """
    most_nodes, backward = FIRST_TURN_NODES, 0
    while True:
        rules = Rules(backward, scale, 1.0, np.inf, most_nodes)
        legs = best_route(graph, costs, scratch, ends if backward else starts, starts if backward else ends, rules)
        if not scratch.counters[GAVE_UP]:
            break
        most_nodes, backward = most_nodes * 2, 1 - backward
    if not backward:
        return legs
    turned = np.empty(len(legs), LEG)
    for number, leg in enumerate(legs):
        length_m, into = graph.edges[leg.arc >> 1].length_m, turned[len(legs) - 1 - number]
        into.arc, into.from_m, into.to_m = leg.arc ^ 1, length_m - leg.to_m, length_m - leg.from_m
    return turned


@leaf
def _survey_patches(graph: Graph, scratch: Scratch, legs: Records, claim: np.bool_) -> float:
    """The share of a route that keeps out of this trip's patches. With `claim`, its surroundings join them."""
    vertices, patches, trip = graph.vertices, scratch.patches, scratch.counters[TRIPS]
    east, north = graph.metres_per_degree[0] / PATCH_M, graph.metres_per_degree[1] / PATCH_M
    wrap = PATCHES_ACROSS - 1
    new_m = total_m = 0.0
    for leg in legs:
        edge = graph.edges[leg.arc >> 1]
        low_m = vertices[edge.first_vertex, 2] + (edge.length_m - leg.to_m if leg.arc & 1 else leg.from_m)
        for vertex in range(at(edge.first_vertex), at(edge.last_vertex)):
            near, far = vertices[vertex], vertices[at(vertex + 1)]
            samples = int((far[2] - near[2]) * (1 / PATCH_M)) + 1
            each = 1 / samples
            each_m = (far[2] - near[2]) * each
            for sample in range(samples):
                if not 0 <= near[2] + (sample + 0.5) * each_m - low_m <= leg.to_m - leg.from_m:
                    continue
                part = (sample + 0.5) * each
                column = math.floor((near[0] + part * (far[0] - near[0])) * east)
                row = math.floor((near[1] + part * (far[1] - near[1])) * north)
                total_m += each_m
                new_m += each_m * (patches[at((row & wrap) * PATCHES_ACROSS + (column & wrap))] != trip)
                if claim:
                    for y in (row - 1, row, row + 1):
                        for x in (column - 1, column, column + 1):
                            patches[at((y & wrap) * PATCHES_ACROSS + (x & wrap))] = trip
    return new_m / max(total_m, 1.0)


@kernel
def other_routes(
    graph: Graph, costs: Costs, scratch: Scratch, starts: Records, ends: Records, best: Records, most: int
) -> list[Records]:
    """Routes that a person would call different from the best and from each other, cheapest first.

    Streets are told apart by place and not by edge, so the sidewalk opposite is no alternative.
    """
    scratch.counters[TRIPS] = scratch.counters[TRIPS] % 255 + 1
    if scratch.counters[TRIPS] == 1:
        scratch.patches.fill(0)
    rules = Rules(0, costs.bound_scale * HASTE, FAMILIAR_FACTOR, np.inf, ANY_NUMBER)
    found, last = [best][:0], best
    affordable = route_cost(graph, costs, best) * (1 + MOST_EXTRA) + MOST_EXTRA_S
    while len(found) < most:
        _survey_patches(graph, scratch, last, YES)
        last = best_route(graph, costs, scratch, starts, ends, rules)
        cost = route_cost(graph, costs, last)
        if cost > affordable or _survey_patches(graph, scratch, last, NO) < LEAST_NEW:
            break
        place = len(found)
        while place and route_cost(graph, costs, found[place - 1]) > cost:
            place -= 1
        found.insert(place, last)
    return found


@kernel
def marks_on(marks: Records, legs: Records) -> list[tuple[float, int, int, float, int, float]]:
    """Each mark that a route meets: how far along it is, its row, and its arc, cost, hazard and probability."""
    found, start_m = [(0.0, 0, 0, 0.0, 0, 0.0)][:0], 0.0
    for leg in legs:
        for row in range(first_mark(marks, leg.arc), len(marks)):
            mark = marks[row]
            if mark.arc != leg.arc:
                break
            if leg.from_m <= mark.offset_m <= leg.to_m:
                at_m = start_m + mark.offset_m - leg.from_m
                found.append((at_m, row, mark.arc, mark.cost, mark.hazard, mark.probability))
        start_m += leg.to_m - leg.from_m
    return found


@kernel
def nodes_passed(graph: Graph, legs: Records) -> Ints:
    """Between one leg and the next."""
    nodes = np.empty(len(legs) - 1, np.int64)
    for number in range(len(nodes)):
        edge = graph.edges[legs[number].arc >> 1]
        nodes[number] = edge.tail if legs[number].arc & 1 else edge.head
    return nodes


@kernel
def replace_marks(marks: Records, is_changed: Mask, new: Records) -> Records:
    """Those on the edges that have changed give way to the new ones. All are in order of arc."""
    merged, count, taken = np.empty(len(marks) + len(new), MARK), 0, 0
    for row in range(len(marks) + 1):
        while taken < len(new) and (row == len(marks) or new[taken].arc < marks[row].arc):
            merged[count], count, taken = new[taken], count + 1, taken + 1
        if row < len(marks) and not is_changed[marks[row].arc >> 1]:
            merged[count], count = marks[row], count + 1
    return merged[:count]
