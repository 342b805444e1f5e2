"""A route's legs become its line, along which turns are measured."""

import math

import numpy as np

from routing.geo import Floats, Records
from routing.kernels.jit import at, inlined, kernel, leaf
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
            near, far = at(origin + number * step), at(origin + (number + 1) * step)
            near_m, far_m = abs(vertices[near, 2] - vertices[origin, 2]), abs(vertices[far, 2] - vertices[origin, 2])
            if far_m <= near_m or far_m < leg.from_m - 0.005:
                continue
            for at_m in (leg.from_m, min(far_m, leg.to_m)):
                if count == 0 or start_m + at_m - leg.from_m > along_m[at(count - 1)] + 0.005:
                    lon, lat = vertices[far, 0], vertices[far, 1]
                    if at_m != far_m:
                        part = (far_m - at_m) / (far_m - near_m)
                        lon = np.rint((lon + part * (vertices[near, 0] - lon)) * 1e7) / 1e7
                        lat = np.rint((lat + part * (vertices[near, 1] - lat)) * 1e7) / 1e7
                    line[at(count), 0], line[at(count), 1], along_m[at(count)] = lon, lat, start_m + at_m - leg.from_m
                    count += 1
            if far_m >= leg.to_m:
                break
        start_m += leg.to_m - leg.from_m
    if count == 1:  # GeoJSON wants two points even of a line that goes nowhere
        line[1, 0], line[1, 1], along_m[1], count = line[0, 0], line[0, 1], 0.0, 2
    return line[:count], along_m[:count]


@inlined
def point_at(line: Floats, along_m: Floats, at_m: float) -> tuple[float, float]:
    """The (lon, lat) at a distance along the line, held at the ends."""
    low, count = at(0), at(len(along_m) - 1)
    while count > 1:
        half = at(count >> 1)
        low, count = at(low + half * (along_m[at(low + half)] <= at_m)), at(count - half)
    high = at(low + 1)
    part = min(1.0, max(0.0, (at_m - along_m[low]) / max(along_m[high] - along_m[low], 1e-9)))
    return line[low, 0] + part * (line[high, 0] - line[low, 0]), line[low, 1] + part * (line[high, 1] - line[low, 1])


@leaf
def heading_degrees(line: Floats, along_m: Floats, from_m: float, to_m: float) -> float:
    """Clockwise from north, from one distance along the line to another."""
    (lon, lat), (to_lon, to_lat) = point_at(line, along_m, from_m), point_at(line, along_m, to_m)
    return math.degrees(math.atan2((to_lon - lon) * math.cos(math.radians(lat)), to_lat - lat))


@leaf
def turn_degrees(line: Floats, along_m: Floats, enter_m: float, leave_m: float, until_m: float) -> float:
    """Positive to the right."""
    behind, enter = point_at(line, along_m, enter_m - LOOK_M), point_at(line, along_m, enter_m)
    leave = enter if leave_m == enter_m else point_at(line, along_m, leave_m)
    ahead = point_at(line, along_m, min(leave_m + LOOK_M, max(until_m, leave_m + 2.0)))
    squeeze = math.cos(math.radians(enter[1]))
    east, north = (enter[0] - behind[0]) * squeeze, enter[1] - behind[1]
    to_east, to_north = (ahead[0] - leave[0]) * squeeze, ahead[1] - leave[1]
    return math.degrees(math.atan2(north * to_east - east * to_north, east * to_east + north * to_north + 0.0))


@inlined
def share_of_arc(graph: Graph, legs: Records, number: int) -> float:
    whole_m = graph.edges[legs[number].arc >> 1].length_m
    return (legs[number].to_m - legs[number].from_m) / whole_m if whole_m else 1.0
