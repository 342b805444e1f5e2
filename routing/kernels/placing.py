"""The ways that a report may be on."""

import math

import numpy as np

from routing.facts import Kind
from routing.geo import METRES_PER_DEGREE, Floats, Ints, Mask, Records
from routing.kernels.jit import inlined, kernel
from routing.kernels.nearby import anchors_near
from routing.kernels.tracing import heading_degrees, point_at
from routing.network import Graph

REACH_M = 20.0  # a hazard farther than this, and its error, from every way is on none
SAME_WAY_M = 0.05
BRUSHING_PAST_M = 2.0
JUST_AHEAD_M = 3.0  # of whoever reports it
ON_STRETCH_M = 2.0  # how far a way may have moved in a newer map, and still be the one that was meant
LONGEST_STRETCH_M = 30.0  # the rest of a longer one is ignored

# The place's row, an edge, the offset along it, its share of the probability, and whether it is a likely one.
Found = list[tuple[int, int, float, float, bool]]


@inlined
def _alignment(one_deg: float, other_deg: float) -> float:
    """1 along, either way, and 0 across."""
    return math.cos(math.radians(one_deg - other_deg)) ** 2


@inlined
def _least_gap_m(anchors: Records, kept: Mask) -> float:
    least_m = np.inf
    for slot in range(len(anchors)):
        least_m = min(least_m, anchors[slot].gap_m) if kept[slot] else least_m
    return least_m


@kernel
def _add_exactly(found: Found, row: int, graph: Graph, anchors: Records, kept: Mask) -> None:
    """The nearest way, with all that meet it there, and the lines across a square that would only brush past."""
    least_m = _least_gap_m(anchors, kept)
    for slot, anchor in enumerate(anchors):
        within_m = BRUSHING_PAST_M if graph.edges[anchor.edge].kind == Kind.SQUARE else SAME_WAY_M
        if kept[slot] and anchor.gap_m - least_m < within_m:
            earlier = len(found) - 1
            while earlier >= 0 and found[earlier][0] == row and found[earlier][1] != anchor.edge:
                earlier -= 1
            if earlier < 0 or found[earlier][0] != row:
                found.append((row, anchor.edge, anchor.offset_m, 1.0, True))


@kernel
def _add_on_stretch(found: Found, row: int, graph: Graph, line: Floats) -> None:
    """Every way that the stretch runs along, since the reporter did not say how far ahead the barrier is."""
    along_m, squeeze = np.zeros(len(line)), math.cos(math.radians(line[0, 1]))
    for point in range(1, len(line)):
        east, north = (line[point, 0] - line[point - 1, 0]) * squeeze, line[point, 1] - line[point - 1, 1]
        along_m[point] = along_m[point - 1] + METRES_PER_DEGREE * math.hypot(east, north)
    length_m = min(along_m[-1], LONGEST_STRETCH_M)
    points = max(1, math.ceil(length_m / JUST_AHEAD_M))
    for point in range(1, points + 1):
        # The nearest point comes last: it is for a way that ends before the others.
        at_m = point * JUST_AHEAD_M if point < points else min(0.5, length_m / 2)
        (lon, lat), heading_deg = point_at(line, along_m, at_m), heading_degrees(line, along_m, at_m - 1, at_m + 3)
        anchors = anchors_near(graph, lon, lat, ON_STRETCH_M)
        kept = np.empty(len(anchors), np.bool_)
        for slot, anchor in enumerate(anchors):
            kept[slot] = _alignment(anchor.heading_deg, heading_deg) > 0.5
        _add_exactly(found, row, graph, anchors, kept)


@kernel
def _add_near(found: Found, row: int, graph: Graph, place: Floats) -> None:
    lat, lon, accuracy_m, heading_deg, level = place[0], place[1], place[2], place[3], place[4]
    if not math.isnan(heading_deg):
        lon += JUST_AHEAD_M * math.sin(math.radians(heading_deg)) / (METRES_PER_DEGREE * math.cos(math.radians(lat)))
        lat += JUST_AHEAD_M * math.cos(math.radians(heading_deg)) / METRES_PER_DEGREE
    anchors = anchors_near(graph, lon, lat, REACH_M + 2 * accuracy_m)
    kept = np.empty(len(anchors), np.bool_)
    for slot, anchor in enumerate(anchors):
        lowest, highest = graph.edges[anchor.edge].lowest_level, graph.edges[anchor.edge].highest_level
        kept[slot] = (
            (0 if math.isnan(lowest) else lowest) - 0.5 <= level <= (0 if math.isnan(highest) else highest) + 0.5
        )
    if _least_gap_m(anchors, kept) == np.inf:
        kept.fill(True)
    if not accuracy_m:
        _add_exactly(found, row, graph, anchors, kept)
        return

    fit, least_m, total, best = np.zeros(len(anchors)), _least_gap_m(anchors, kept), 0.0, 0.0
    for slot, anchor in enumerate(anchors):
        # A way whose nearest point is its end only leads to one that fits better.
        passes = 0 < anchor.offset_m < graph.edges[anchor.edge].length_m - 0.01
        if kept[slot] and (passes or anchor.gap_m < least_m + SAME_WAY_M):
            fit[slot] = math.exp((least_m**2 - anchor.gap_m**2) / max(2 * accuracy_m**2, 1e-12))
            fit[slot] *= 1.0 if math.isnan(heading_deg) else 0.1 + _alignment(anchor.heading_deg, heading_deg)
            total, best = total + fit[slot], max(best, fit[slot])
    for slot, anchor in enumerate(anchors):
        if fit[slot] > 0.05 * total or fit[slot] >= best / 2:
            found.append((row, anchor.edge, anchor.offset_m, fit[slot] / total, fit[slot] >= best / 2))


@kernel
def place_on_ways(graph: Graph, places: Floats, first_point: Ints, stretches: Floats) -> Floats:
    """A row for each entry of `Found`.

    A place is its lat, lon, accuracy, heading and level, the last two perhaps NaN, and has a run of `stretches`.
    """
    found = [(0, 0, 0.0, 0.0, True)][:0]
    for row in range(len(places)):
        before = len(found)
        if first_point[row + 1] - first_point[row] > 1:
            _add_on_stretch(found, row, graph, stretches[first_point[row] : first_point[row + 1]])
        if len(found) == before:
            _add_near(found, row, graph, places[row])
    rows = np.empty((len(found), 5))
    for number in range(len(found)):
        rows[number, 0], rows[number, 1], rows[number, 2], rows[number, 3], rows[number, 4] = found[number]
    return rows
