"""A route's legs become its line, along which turns are measured."""

import math

import numpy as np

from routing.geo import Floats, Records
from routing.kernels.jit import kernel
from routing.network import Graph

LOOK_M = 10.0  # a turn is measured over this much on each side, which hides the jogs at kerbs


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
def direction(line: Floats, along_m: Floats, from_m: float, to_m: float) -> float:
    """The compass direction, in radians, from one distance along the line to another."""
    east = north = 0.0
    for at_m, sign in ((from_m, -1.0), (to_m, 1.0)):
        low, high = 0, len(along_m) - 1
        while high - low > 1:
            middle = (low + high) >> 1
            low, high = (middle, high) if along_m[middle] <= at_m else (low, middle)
        part = min(1.0, max(0.0, (at_m - along_m[low]) / max(along_m[high] - along_m[low], 1e-9)))
        east += sign * (line[low, 0] + part * (line[high, 0] - line[low, 0]))
        north += sign * (line[low, 1] + part * (line[high, 1] - line[low, 1]))
    return math.atan2(east * math.cos(math.radians(line[0, 1])), north)


@kernel
def turn_degrees(line: Floats, along_m: Floats, enter_m: float, leave_m: float, until_m: float) -> float:
    """Positive to the right."""
    before = direction(line, along_m, enter_m - LOOK_M, enter_m)
    after = direction(line, along_m, leave_m, min(leave_m + LOOK_M, max(until_m, leave_m + 2.0)))
    return (math.degrees(after - before) + 180.0) % 360.0 - 180.0


@kernel
def share_of_arc(graph: Graph, legs: Records, number: int) -> float:
    whole_m = graph.edges[legs[number].arc >> 1].length_m
    return (legs[number].to_m - legs[number].from_m) / whole_m if whole_m else 1.0
