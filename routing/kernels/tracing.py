"""A route's legs become its line, and the stretches of it that carry a warning."""

import numpy as np

from routing.geo import Floats, Ints, Records
from routing.kernels.jit import kernel
from routing.network import Graph

NOTE_BITS = 31
JOIN_WITHIN_M = 15.0  # stretches with the same warning are one, if no more than this lies between them


@kernel
def trace(graph: Graph, legs: Records) -> tuple[Floats, Floats]:
    """The (lon, lat) line, through the map's own vertices, and the distance along it of each."""
    vertices = graph.vertices
    most = 2
    for leg in legs:
        most += graph.edges[leg.arc >> 1].last_vertex - graph.edges[leg.arc >> 1].first_vertex
    line, along_m = np.empty((most, 2)), np.empty(most)
    count, start_m = 0, 0.0
    for leg in legs:
        edge = graph.edges[leg.arc >> 1]
        origin, step = (edge.last_vertex, -1) if leg.arc & 1 else (edge.first_vertex, 1)
        line[count, 0], line[count, 1] = vertices[origin, 0], vertices[origin, 1]
        if count == 0 and edge.length_m == 0:
            count, along_m[0] = 1, 0.0
        for number in range(edge.last_vertex - edge.first_vertex):
            near, far = origin + number * step, origin + (number + 1) * step
            near_m, far_m = abs(vertices[near, 2] - vertices[origin, 2]), abs(vertices[far, 2] - vertices[origin, 2])
            if far_m <= near_m or far_m < leg.from_m - 0.005:
                continue
            for at_m in (leg.from_m, min(far_m, leg.to_m)):
                if count == 0 or start_m + at_m - leg.from_m > along_m[count - 1] + 0.005:
                    part = (at_m - near_m) / (far_m - near_m)
                    for axis in range(2):
                        degrees = vertices[near, axis] + part * (vertices[far, axis] - vertices[near, axis])
                        line[count, axis] = np.rint(degrees * 1e7) / 1e7
                    along_m[count] = start_m + at_m - leg.from_m
                    count += 1
            if far_m >= leg.to_m:
                break
        start_m += leg.to_m - leg.from_m
    if count == 1:  # GeoJSON wants two points even of a line that goes nowhere
        line[1, 0], line[1, 1], along_m[1], count = line[0, 0], line[0, 1], 0.0, 2
    return line[:count], along_m[:count]


@kernel
def stretches(legs: Records, notes: Ints) -> tuple[Ints, Ints]:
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
                spans[span_count - 1, 1] = round(start_m + length_m)
                noted_m += length_m
            start_m += length_m
        group = groups[group_count]
        group[0], group[1], group[2], group[3] = bit, first, span_count, round(noted_m)
        group_count += 1
    return spans[:span_count], groups[:group_count]
