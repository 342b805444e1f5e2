"""Where a route needs an instruction, and what kind. `routing.wording` puts it into words."""

from enum import IntEnum

import numpy as np

from routing.facts import Kind, Side, Sidewalk
from routing.geo import Floats, Ints, Records
from routing.kernels.jit import inlined, kernel, leaf
from routing.kernels.tracing import LOOK_M, heading_degrees, share_of_arc, trace, turn_degrees
from routing.network import Graph


class Turn(IntEnum):
    STRAIGHT = 0
    SLIGHT_RIGHT = 1
    RIGHT = 2
    SHARP_RIGHT = 3
    BACK = 4
    SHARP_LEFT = 5
    LEFT = 6
    SLIGHT_LEFT = 7
    DEPART = 8  # and one more for each eighth of the compass, clockwise from north
    ARRIVE = 16


# The columns of a table of steps. Those before AT_M decide the words.
TURN, KIND, STREET, SIDE, CROSSED, LEVEL, AT_M, DISTANCE_M, DURATION_S = range(9)
NOTHING = -999  # no street is crossed, or no level is known

SHORT_M = 15.0  # a shorter stretch is part of the one that it leads to
TOGETHER_M = 6.0  # two moves as close as this are one instruction
AT_ONCE_M = 2.0  # a move this close to the start is the first instruction
TURN_DEGREES = 45.0


@inlined
def _stands_alone(kind: int) -> bool:
    return kind == Kind.CROSSING or kind == Kind.LIFT or kind == Kind.STEPS


@kernel
def _label_legs(graph: Graph, legs: Records, start_m: Floats) -> Ints:
    """For each leg, the KIND, STREET and SIDE by which a person would know it."""
    labels = np.empty((len(legs), SIDE + 1), np.int32)
    for number in range(len(legs)):
        edge = graph.edges[legs[number].arc >> 1]
        kind, side = edge.kind, edge.side
        if kind >= Kind.STREET and Sidewalk.LEFT <= edge.sidewalk <= Sidewalk.RIGHT:
            kind, side = Kind.SIDEWALK.value, edge.sidewalk
        if side != Side.NONE and legs[number].arc & 1:
            side = Side.LEFT.value + Side.RIGHT.value - side
        labels[number, KIND], labels[number, STREET], labels[number, SIDE] = (
            min(kind, Kind.STREET.value),
            edge.street,
            side,
        )

    end, short_until = len(legs), len(legs)
    while end > 0:  # from the far end, a run of like legs at a time
        first = end - 1
        while first > 0 and _alike(labels, first - 1, first):
            first -= 1
        if labels[first, KIND] == Kind.CROSSING:  # half of a crossing only leads onto the road, or off it
            before, after = legs[max(first - 1, 0)].arc >> 1, legs[min(end, len(legs) - 1)].arc >> 1
            if max(graph.edges[before].kind, graph.edges[after].kind) >= Kind.STREET:
                for number in range(first, end):
                    labels[number, KIND], labels[number, STREET] = Kind.PATH.value, 0
        if _stands_alone(labels[first, KIND]):
            short_until = first
        elif start_m[end] - start_m[first] >= SHORT_M:
            _relabel(labels, end, short_until, first)
            short_until = first
        elif end < len(legs) and short_until == end and not _stands_alone(labels[end, KIND]):
            _relabel(labels, first, end, end)
            short_until = first
        end = first
    return labels


@inlined
def _alike(labels: Ints, one: int, other: int) -> bool:
    if labels[one, KIND] != labels[other, KIND]:
        return False
    same_street: bool = labels[one, STREET] == labels[other, STREET] and labels[one, SIDE] == labels[other, SIDE]
    return same_street or labels[one, KIND] == Kind.LIFT


@inlined
def _relabel(labels: Ints, first: int, end: int, like: int) -> None:
    for number in range(first, end):
        for column in range(KIND, SIDE + 1):
            labels[number, column] = labels[like, column]


@kernel
def narrate(graph: Graph, legs: Records, prices: Records) -> tuple[Floats, Floats, Ints, float, float]:
    """A route's line, the distance to each of its points, its steps, its metres and its seconds."""
    line, along_m = trace(graph, legs)
    start_m, start_s = np.zeros(len(legs) + 1), np.zeros(len(legs) + 1)
    for number in range(len(legs)):
        leg = legs[number]
        start_m[number + 1] = start_m[number] + leg.to_m - leg.from_m
        start_s[number + 1] = start_s[number] + prices[leg.arc].seconds * share_of_arc(graph, legs, number)
    labels = _label_legs(graph, legs, start_m)

    steps = np.empty((len(legs) + 1, DURATION_S + 1), np.int32)
    enter, leave = np.zeros(len(legs) + 1, np.int32), np.zeros(len(legs) + 1, np.int32)  # the legs at a step's move
    count = 0
    for number in range(len(legs)):
        edge = graph.edges[legs[number].arc >> 1]
        crossed, level = NOTHING, NOTHING
        if number > 0:
            node = edge.head if legs[number].arc & 1 else edge.tail
            road = graph.nodes[node]
            if road.road >= Kind.STREET and max(edge.kind, graph.edges[legs[number - 1].arc >> 1].kind) < road.road:
                is_told = labels[number, KIND] == Kind.CROSSING or labels[number - 1, KIND] == Kind.CROSSING
                crossed = NOTHING if is_told else road.street
            if crossed == NOTHING and _alike(labels, number - 1, number):
                has_choice = graph.first_exit[node + 1] - graph.first_exit[node] > 2
                at_m = start_m[number]
                if not has_choice or _stands_alone(labels[number, KIND]) or at_m > start_m[-1] - TOGETHER_M:
                    continue
                if abs(turn_degrees(line, along_m, at_m, at_m, np.inf)) < TURN_DEGREES:
                    continue
        if labels[number, KIND] == Kind.LIFT:
            level = _level_after(graph, legs, number)
        close = count > 0 and start_m[number] - start_m[leave[count - 1]] < (TOGETHER_M if count > 1 else AT_ONCE_M)
        if close and not _stands_alone(steps[count - 1, KIND]) and steps[count - 1, CROSSED] == NOTHING:
            count -= 1
        else:
            enter[count] = number
        leave[count] = number
        steps[count, CROSSED], steps[count, LEVEL] = crossed, level
        for column in range(KIND, SIDE + 1):
            steps[count, column] = labels[number, column]
        count += 1
    enter[count] = len(legs)

    kept = 0
    for step in range(count):
        enter_m, leave_m, until_m = start_m[enter[step]], start_m[leave[step]], start_m[enter[step + 1]]
        if step == 0:
            heading = heading_degrees(line, along_m, leave_m, min(leave_m + LOOK_M, max(until_m, leave_m + AT_ONCE_M)))
            turn = Turn.DEPART.value + round(heading / 45.0) % 8
        else:
            turn = _name_turn(turn_degrees(line, along_m, enter_m, leave_m, until_m))
            if turn == Turn.STRAIGHT and steps[step, CROSSED] == NOTHING and _alike(steps, kept - 1, step):
                continue  # a jog, left and right again
        for column in range(KIND, LEVEL + 1):
            steps[kept, column] = steps[step, column]
        steps[kept, TURN], steps[kept, AT_M], steps[kept, DURATION_S] = (
            turn,
            round(enter_m),
            round(start_s[enter[step]]),
        )
        kept += 1
    for column in range(KIND, LEVEL + 1):
        steps[kept, column] = NOTHING if column >= CROSSED else 0
    steps[kept, TURN], steps[kept, AT_M], steps[kept, DURATION_S] = (
        Turn.ARRIVE.value,
        round(start_m[-1]),
        round(start_s[-1]),
    )
    for step in range(kept + 1):
        following = min(step + 1, kept)
        steps[step, DISTANCE_M] = steps[following, AT_M] - steps[step, AT_M]
        steps[step, DURATION_S] = steps[following, DURATION_S] - steps[step, DURATION_S]
    return line, along_m, steps[: kept + 1], start_m[-1], start_s[-1]


@leaf
def _level_after(graph: Graph, legs: Records, number: int) -> int:
    """The floor on which the route leaves a lift."""
    while number < len(legs) - 1 and graph.edges[legs[number].arc >> 1].kind == Kind.LIFT:
        number += 1
    edge = graph.edges[legs[number].arc >> 1]
    is_one_floor = edge.lowest_level == edge.highest_level == np.rint(edge.lowest_level)
    return int(edge.lowest_level) if is_one_floor else NOTHING


@inlined
def _name_turn(degrees: float) -> int:
    size = abs(degrees)
    sharpness = 0 if size < 25 else 1 if size < 55 else 2 if size < 125 else 3 if size < 165 else 4
    return sharpness if degrees > 0 else -sharpness % 8


@leaf
def _metres_on(steps: Ints, street: int) -> int:
    """-1 for a street that they do not follow."""
    metres = -1
    for step in range(len(steps)):
        if steps[step, STREET] == street and steps[step, KIND] != Kind.CROSSING:
            metres = max(metres, 0) + steps[step, DISTANCE_M]
    return metres


@leaf
def main_street(steps: Ints, best: Ints, previous: Ints) -> int:
    """The named street that a route follows for longest, preferring one that the steps of two others do not."""
    chosen, most = 0, -1
    for step in range(len(steps)):
        street = steps[step, STREET]
        if street and steps[step, KIND] != Kind.CROSSING:
            is_new = max(_metres_on(best, street), _metres_on(previous, street)) < 0
            worth = _metres_on(steps, street) + (int(is_new) << 32)
            if worth > most:
                chosen, most = street, worth
    return chosen
