"""The steepest stretch that each arc is answerable for.

A stretch is a fixed length of riding along any path, so it crosses junctions. It is laid to the part of it that climbs
most, among those at least as steep as the whole. Closing every arc over a limit therefore closes every stretch over
that limit, while a level street at the foot of a hill stays open and noise on a short edge counts for nothing.
"""

from typing import NamedTuple

import numpy as np

from routing.geo import Floats, Ints
from routing.kernels.jit import inlined, kernel
from routing.network import Graph

STARTS_PER_BASE = 10
DEEPEST = 40  # arcs in one stretch
MOST_PATHS = 2000  # from one arc; only a mesh of very short ways has more


class Relief(NamedTuple):
    height_m: Floats  # evenly along each edge, both ends included
    first: Ints  # edge -> its heights
    base_m: Floats  # for each edge, the length of a stretch


@inlined
def _height_m(heights: Floats, first: Ints, arc: int, part: float) -> float:
    """At a share of the way along an arc."""
    low, steps = first[arc >> 1], first[(arc >> 1) + 1] - first[arc >> 1] - 1
    at = (1 - part if arc & 1 else part) * steps
    step = max(0, min(int(at), steps - 1))
    return heights[low + step] + (at - step) * (heights[low + step + 1] - heights[low + step])  # type: ignore[no-any-return]


@kernel
def steepest_stretches(graph: Graph, relief: Relief) -> tuple[Floats, Floats, Floats]:
    """For each arc: its own worst climb, how far along it that is, and the worst climb that it is part of."""
    edges, first_exit, exits = graph.edges, graph.first_exit, graph.exits
    heights, first, bases_m = relief
    worst_pct, worst_at_m, around_pct = np.zeros(len(exits)), np.zeros(len(exits)), np.zeros(len(exits))
    path, rows, start_m = np.empty(DEEPEST, np.int64), np.empty(DEEPEST, np.int64), np.zeros(DEEPEST + 1)
    passed = np.empty(DEEPEST, np.int64)  # the node at the end of each arc of the path

    for origin in range(len(exits)):
        own_m, base_m = edges[origin >> 1].length_m, bases_m[origin >> 1]
        if own_m == 0:
            continue
        starts = int(own_m * STARTS_PER_BASE / base_m) + 1
        depth, paths_left, is_new = 0, MOST_PATHS, True
        path[0], passed[0] = origin, edges[origin >> 1].tail if origin & 1 else edges[origin >> 1].head
        while depth >= 0 and paths_left > 0:
            if is_new:
                is_new, paths_left = False, paths_left - 1
                start_m[depth + 1] = start_m[depth] + edges[path[depth] >> 1].length_m
                rows[depth] = first_exit[passed[depth]]
                for start in range(starts):
                    from_m = start * own_m / starts
                    # A path that is still short counts as if it went on level, since it may end at steps or a void.
                    to_m = min(base_m, start_m[depth + 1]) if start == 0 else from_m + base_m
                    if not start_m[depth] < to_m <= start_m[depth + 1]:
                        continue
                    last_part = (to_m - start_m[depth]) / (start_m[depth + 1] - start_m[depth])
                    grade = (
                        _height_m(heights, first, path[depth], last_part)
                        - _height_m(heights, first, origin, from_m / own_m)
                    ) / base_m
                    if not abs(grade) > 0:
                        continue
                    reverse, sign = (1, -1.0) if grade < 0 else (0, 1.0)
                    blamed, most_rise_m, at_m = -1, 0.0, 0.0
                    for number in range(depth + 1):
                        arc, length_m = path[number], start_m[number + 1] - start_m[number]
                        around_pct[arc ^ reverse] = max(around_pct[arc ^ reverse], 100 * abs(grade))
                        low_m, high_m = max(from_m - start_m[number], 0.0), min(to_m - start_m[number], length_m)
                        if high_m <= low_m:
                            continue
                        rise_m = sign * (
                            _height_m(heights, first, arc, high_m / length_m)
                            - _height_m(heights, first, arc, low_m / length_m)
                        )
                        if rise_m > most_rise_m and rise_m >= 0.999 * abs(grade) * (high_m - low_m):
                            middle_m = (low_m + high_m) / 2
                            blamed, most_rise_m, at_m = (
                                arc ^ reverse,
                                rise_m,
                                length_m - middle_m if reverse else middle_m,
                            )
                    if blamed >= 0 and 100 * abs(grade) > worst_pct[blamed]:
                        worst_pct[blamed], worst_at_m[blamed] = 100 * abs(grade), at_m
            is_long_enough = start_m[depth + 1] >= own_m + base_m
            if is_long_enough or depth == DEEPEST - 1 or rows[depth] == first_exit[passed[depth] + 1]:
                depth -= 1
                continue
            arc, onward = exits[rows[depth], 0], exits[rows[depth], 1]
            rows[depth] += 1
            is_new = arc != path[depth] ^ 1 and not np.isnan(_height_m(heights, first, arc, 0.5))
            for number in range(depth + 1):
                is_new = is_new and passed[number] != onward
            if is_new:
                depth += 1
                path[depth], passed[depth] = arc, onward
    return worst_pct, worst_at_m, around_pct
