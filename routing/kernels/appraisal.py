"""What a route holds in store: its troubles, its worst spot, its slopes and its energy."""

import numpy as np

from routing.facts import Kind
from routing.geo import Floats, Ints, Records
from routing.kernels.jit import kernel
from routing.kernels.narration import narrate
from routing.kernels.prices import Note
from routing.kernels.search import ANY_NUMBER, Rules, Scratch
from routing.kernels.tracing import point_at, share_of_arc, trace, turn_degrees
from routing.kernels.trips import Costs, best_route
from routing.network import Graph

NOTE_BITS = 31
JOIN_WITHIN_M = 15.0  # stretches with the same warning are one, if no more than this lies between them
MAIN_CROSSING_GRAVITY = 0.88
SIDEWAYS_DEGREES = 30.0
PROFILE_STEP_M = 20.0

Worst = tuple[int, float, float, float, float, float]  # note (or -1), gravity, metres along, lon, lat, grade


@kernel
def _stretches(legs: Records, notes: Ints) -> tuple[Ints, Ints]:
    """The (from_m, to_m) of every noted stretch, and for each note: its bit, its rows, and its metres in all.

    `notes` holds the bits of each leg.
    """
    present = most = 0
    for number in range(len(notes)):
        bits = notes[number]
        present |= bits
        while bits:
            most, bits = most + 1, bits & (bits - 1)
    spans, groups = np.empty((most, 2), np.int32), np.empty((NOTE_BITS, 4), np.int32)
    span_count = group_count = 0
    for bit in range(NOTE_BITS):
        if not present >> bit & 1:
            continue
        first, start_m, noted_m = span_count, 0.0, 0.0
        for number in range(len(legs)):
            length_m = legs[number].to_m - legs[number].from_m
            if notes[number] >> bit & 1:
                if span_count == first or start_m > spans[span_count - 1, 1] + JOIN_WITHIN_M:
                    spans[span_count, 0] = round(start_m)
                    span_count += 1
                at_its_start = bit == Note.MAIN_ROAD_CROSSING
                spans[span_count - 1, 1] = round(start_m if at_its_start else start_m + length_m)
                noted_m += length_m
            start_m += length_m
        group = groups[group_count]
        group[0], group[1], group[2], group[3] = bit, first, span_count, round(noted_m)
        group_count += 1
    return spans[:span_count], groups[:group_count]


@kernel
def _leg_notes(graph: Graph, legs: Records, prices: Records, line: Floats, along_m: Floats) -> Ints:
    """Each leg's notes, with the crossings of main roads, which no arc knows of by itself."""
    notes = np.empty(len(legs), np.int32)
    start_m = entered_degrees = 0.0  # the turn onto the main road that the route is on, while it has met no signal
    for number in range(len(legs)):
        notes[number] = prices[legs[number].arc].notes
        edge, before = graph.edges[legs[number].arc >> 1], graph.edges[legs[max(number - 1, 0)].arc >> 1]
        road = graph.nodes[edge.head if legs[number].arc & 1 else edge.tail]
        if number > 0 and road.road >= Kind.MAIN_ROAD:
            crosses = max(edge.kind, before.kind) < road.road
            if road.signals:
                crosses, entered_degrees = False, 0.0
            elif not crosses and edge.kind != before.kind:
                # On from one side and off to the other is a crossing too, however far apart the two are.
                degrees = turn_degrees(line, along_m, start_m, start_m, np.inf)
                degrees *= abs(degrees) > SIDEWAYS_DEGREES
                crosses = edge.kind < before.kind and degrees * entered_degrees < 0
                entered_degrees = degrees if edge.kind > before.kind else 0.0
            notes[number] |= crosses << Note.MAIN_ROAD_CROSSING.value
        start_m += legs[number].to_m - legs[number].from_m
    return notes


@kernel
def _slope_profile(legs: Records, prices: Records) -> Floats:
    """Rows of (at_m, grade_pct), each holding until the next. The grade is NaN where it is not known."""
    rows = np.empty((len(legs) + 1, 2), np.float32)
    count, start_m, run_m, rise = 0, 0.0, 0.0, 0.0
    for number in range(len(legs)):
        length_m, grade_pct = legs[number].to_m - legs[number].from_m, prices[legs[number].arc].grade_pct
        run_m, rise = run_m + length_m, rise + (grade_pct * length_m if length_m > 0 else 0.0)
        following = number + 1
        while following < len(legs) and legs[following].to_m == 0:
            following += 1
        is_last = following == len(legs)
        changes = is_last or np.isnan(prices[legs[following].arc].grade_pct) != np.isnan(rise)
        if run_m > 0 and (changes or run_m >= PROFILE_STEP_M):
            mean_pct = np.float32(np.rint(2 * rise / run_m) / 2 + 0.0)
            if count == 0 or not (
                mean_pct == rows[count - 1, 1] or (np.isnan(mean_pct) and np.isnan(rows[count - 1, 1]))
            ):
                rows[count, 0], rows[count, 1] = round(start_m), mean_pct
                count += 1
            start_m, run_m, rise = start_m + run_m, 0.0, 0.0
    return rows[:count]


@kernel
def _appraise(
    graph: Graph, legs: Records, prices: Records, line: Floats, along_m: Floats
) -> tuple[Ints, Ints, Floats, Worst, float, float, bool, bool]:
    """The noted stretches and their groups, the slope profile, the worst spot, the energy there and back, and
    whether a lift and opening hours bear on it."""
    notes = _leg_notes(graph, legs, prices, line, along_m)
    start_m = there_wh = back_wh = worst = worst_m = worst_pct = 0.0
    worst_note, bits = -1, 0
    for number in range(len(legs)):
        price, length_m = prices[legs[number].arc], legs[number].to_m - legs[number].from_m
        share = share_of_arc(graph, legs, number)
        there_wh, back_wh = there_wh + share * price.energy_wh, back_wh + share * prices[legs[number].arc ^ 1].energy_wh
        if price.gravity > worst:
            worst, worst_note, worst_m, worst_pct = (
                price.gravity,
                price.gravest,
                start_m + length_m / 2,
                price.steepest_pct,
            )
        if notes[number] >> Note.MAIN_ROAD_CROSSING.value & 1 and worst < MAIN_CROSSING_GRAVITY:
            worst, worst_note, worst_m = MAIN_CROSSING_GRAVITY, Note.MAIN_ROAD_CROSSING.value, start_m
        start_m, bits = start_m + length_m, bits | notes[number]
    lon, lat = point_at(line, along_m, worst_m)
    spans, groups = _stretches(legs, notes)
    return (
        spans,
        groups,
        _slope_profile(legs, prices),
        (worst_note, worst, worst_m, np.rint(lon * 1e7) / 1e7, np.rint(lat * 1e7) / 1e7, worst_pct),
        there_wh,
        back_wh,
        bits >> Note.LIFT.value & 1 > 0,
        bits >> Note.HOURS.value & 1 > 0,
    )


@kernel
def describe(
    graph: Graph, legs: Records, prices: Records
) -> tuple[Floats, Ints, float, float, Ints, Ints, Floats, Worst, float, float, bool, bool]:
    """A `Route`'s fields from its line to `has_hours`. One call, since each costs as much as a short route does."""
    line, along_m, steps, distance_m, duration_s = narrate(graph, legs, prices)
    return (line, steps, distance_m, duration_s) + _appraise(graph, legs, prices, line, along_m)  # noqa: RUF005


@kernel
def direct_way(
    graph: Graph, on_foot: Costs, scratch: Scratch, starts: Records, ends: Records, prices: Records
) -> tuple[Records, tuple[Floats, Ints, float]]:
    """Its legs, and their tally."""
    legs = best_route(graph, on_foot, scratch, starts, ends, Rules(0, 1.0, 1.0, np.inf, ANY_NUMBER))
    return legs, _tally(graph, legs, prices)


@kernel
def lift_legs(graph: Graph, legs: Records) -> list[tuple[int, float, float, float]]:
    """For each leg in a lift: its edge, its distance along the route, and the lon and lat at which it starts."""
    found, start_m = [(0, 0.0, 0.0, 0.0)][:0], 0.0
    for leg in legs:
        edge = graph.edges[leg.arc >> 1]
        if edge.kind == Kind.LIFT:
            vertex = edge.last_vertex if leg.arc & 1 else edge.first_vertex
            found.append((leg.arc >> 1, start_m, graph.vertices[vertex, 0], graph.vertices[vertex, 1]))
        start_m += leg.to_m - leg.from_m
    return found


@kernel
def _tally(graph: Graph, legs: Records, prices: Records) -> tuple[Floats, Ints, float]:
    """What lies on a way that the rider may not be able to take: its obstacles, its groups of notes, its metres.

    Each kind of obstacle has a row, in the order met: its number, how many, their steps (0 unless all are counted),
    and the lon and lat of the first.
    """
    rows = np.zeros((len(legs), 5))
    count = last_obstacle = 0
    last_way, total_m = -1, 0.0
    for leg in legs:
        price, edge = prices[leg.arc], graph.edges[leg.arc >> 1]
        total_m += leg.to_m - leg.from_m
        if price.obstacle:
            row = 0
            while row < count and rows[row, 0] != price.obstacle:
                row += 1
            if row == count:
                vertex = edge.last_vertex if leg.arc & 1 else edge.first_vertex
                rows[row, 0], rows[row, 3], rows[row, 4] = (
                    price.obstacle,
                    graph.vertices[vertex, 0],
                    graph.vertices[vertex, 1],
                )
                count += 1
            if edge.way != last_way or price.obstacle != last_obstacle:
                all_counted = edge.step_count > 0 and (rows[row, 1] == 0 or rows[row, 2] > 0)
                rows[row, 2] = rows[row, 2] + edge.step_count if all_counted else 0
            rows[row, 1] += price.obstacle != last_obstacle
        last_obstacle, last_way = price.obstacle, edge.way
    line, along_m = trace(graph, legs)
    return rows[:count], _stretches(legs, _leg_notes(graph, legs, prices, line, along_m))[1], total_m
