"""The ways near a point."""

import math

import numpy as np

from routing.facts import Flag, Kind, Sidewalk
from routing.geo import METRES_PER_DEGREE, Floats, Records
from routing.kernels.jit import kernel
from routing.network import CELL_M, Graph

# The point of an edge that is nearest to a position.
ANCHOR = np.dtype(
    [("edge", "i8"), ("offset_m", "f8"), ("gap_m", "f8"), ("lon", "f8"), ("lat", "f8"), ("heading_deg", "f8")]
)
SAME_PLACE_M = 0.2
UNLIKELY = 2.5  # a rider is taken to be on an unlikely way only when it is this many times nearer


@kernel
def anchors_near(graph: Graph, lon: float, lat: float, radius_m: float) -> Records:
    """One anchor on each edge that comes within the radius."""
    vertices, pieces, first_piece = graph.vertices, graph.pieces, graph.first_piece
    east_m = METRES_PER_DEGREE * math.cos(math.radians(lat))
    across = int(math.sqrt(len(first_piece) - 1))
    cells_east, cells_north = graph.metres_per_degree[0] / CELL_M, graph.metres_per_degree[1] / CELL_M
    half_width, half_height = radius_m / max(east_m, 1.0), radius_m / METRES_PER_DEGREE
    west, south = math.floor((lon - half_width) * cells_east), math.floor((lat - half_height) * cells_north)
    east = min(math.floor((lon + half_width) * cells_east), west + across - 1)
    north = min(math.floor((lat + half_height) * cells_north), south + across - 1)

    found = np.empty(16, ANCHOR)
    count = 0
    for row in range(south, north + 1):
        for column in range(west, east + 1):
            cell = row % across * across + column % across
            for piece in range(first_piece[cell], first_piece[cell + 1]):
                edge, vertex = pieces[piece, 0], pieces[piece, 1]
                run_lon = vertices[vertex + 1, 0] - vertices[vertex, 0]
                run_lat = vertices[vertex + 1, 1] - vertices[vertex, 1]
                dx, dy = run_lon * east_m, run_lat * METRES_PER_DEGREE
                x, y = (lon - vertices[vertex, 0]) * east_m, (lat - vertices[vertex, 1]) * METRES_PER_DEGREE
                part = min(1.0, max(0.0, (x * dx + y * dy) / (dx * dx + dy * dy)))
                gap_m = math.sqrt((x - part * dx) ** 2 + (y - part * dy) ** 2)
                if gap_m > radius_m:
                    continue
                slot = 0
                while slot < count and found[slot].edge != edge:
                    slot += 1
                if slot == count:
                    count += 1
                    if count > len(found):
                        found = _doubled(found)
                elif found[slot].gap_m <= gap_m:
                    continue
                anchor = found[slot]
                along_m = vertices[vertex, 2] + part * (vertices[vertex + 1, 2] - vertices[vertex, 2])
                along_m -= vertices[graph.edges[edge].first_vertex, 2]
                anchor.edge, anchor.offset_m, anchor.gap_m = edge, min(along_m, graph.edges[edge].length_m), gap_m
                anchor.lon, anchor.lat = vertices[vertex, 0] + part * run_lon, vertices[vertex, 1] + part * run_lat
                anchor.heading_deg = math.degrees(math.atan2(dx, dy))
    return found[:count]


@kernel
def _doubled(found: Records) -> Records:
    larger = np.empty(2 * len(found), ANCHOR)
    for slot in range(len(found)):
        larger[slot] = found[slot]
    return larger


@kernel
def snap(graph: Graph, cost: Floats, lon: float, lat: float, farthest_m: float) -> tuple[Records, float]:
    """The way that a position most likely means, or all the ways of a junction, and how far off. Empty if none."""
    radius_m = 4.0
    while True:
        found = anchors_near(graph, lon, lat, radius_m)
        scores = np.empty(len(found))
        best = np.inf
        for slot in range(len(found)):
            number = found[slot].edge
            edge = graph.edges[number]
            closed = min(cost[2 * number], cost[2 * number + 1]) == np.inf
            carriageway = edge.kind >= Kind.SERVICE_ROAD and edge.sidewalk == Sidewalk.SEPARATE
            out_of_sight = edge.flags & Flag.OFF_GROUND != 0
            scores[slot] = found[slot].gap_m * (UNLIKELY if closed or carriageway or out_of_sight else 1.0)
            best = min(best, scores[slot])
        if best + SAME_PLACE_M <= radius_m or radius_m >= farthest_m:
            break
        radius_m = min(farthest_m, best + SAME_PLACE_M if best < np.inf else 4 * radius_m)
    kept = 0
    place_lon = place_lat = 0.0
    for slot in range(len(found)):
        if scores[slot] == best:
            place_lon, place_lat = found[slot].lon, found[slot].lat
    for slot in range(len(found)):
        if abs(found[slot].lon - place_lon) + abs(found[slot].lat - place_lat) < SAME_PLACE_M / METRES_PER_DEGREE:
            found[kept] = found[slot]
            kept += 1
    return found[:kept], found[0].gap_m if kept else np.inf
