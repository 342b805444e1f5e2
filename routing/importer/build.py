"""A draft becomes a network: ways are cut at their junctions, named, given their spots, and indexed."""

from math import isqrt

import networkx as nx
import numpy as np

from routing.facts import Facts
from routing.geo import Floats, Ints, Records, metres_per_degree, step_lengths_m
from routing.importer.draft import UNITS_PER_DEGREE, Draft
from routing.importer.junctions import describe_junctions, flag_unknown_kerbs
from routing.importer.pieces import Pieces
from routing.importer.spots import add_spots
from routing.importer.streets import drop_minor_crossings, name_crossings, name_sidewalks
from routing.memory import give_back_memory
from routing.network import CELL_M, EDGE, NODE, PATCH_M, PATCHES_ACROSS, Graph, Network
from routing.timetable import timezone_at

SLOPE_PCT = 5.0  # from here on, neighbouring ways count as one slope


def build(draft: Draft, cut_every_m: float = np.inf) -> Network:
    """It uses the draft's ways up, since a large map has no room for both."""
    point_ids = np.concatenate([way.vertices[:, 0] for way in draft.ways])
    lonlat = np.concatenate([way.vertices[:, 1:] for way in draft.ways]) / UNITS_PER_DEGREE
    way_ends = np.cumsum([len(way.vertices) for way in draft.ways])
    steps_m = step_lengths_m(lonlat)
    steps_m[way_ends[:-1] - 1] = 0
    vertices = np.column_stack((lonlat, np.concatenate(([0.0], np.cumsum(steps_m)))))
    lonlat = vertices[:, :2]
    middle = lonlat[np.abs(lonlat - np.median(lonlat, axis=0)).sum(axis=1).argmin()]
    scale = metres_per_degree(middle[1])
    xy_m = lonlat * scale

    edges, node_ids = _cut(draft, point_ids, way_ends, vertices[:, 2], cut_every_m)
    draft.ways.clear()
    give_back_memory()
    known = np.flatnonzero(np.isin(node_ids, np.fromiter(draft.points, np.int64)))
    points: dict[int, Facts] = {
        node: draft.points[id_] for node, id_ in np.column_stack((known, node_ids[known])).tolist()
    }
    node_xy_m = np.empty((len(node_ids), 2))
    node_xy_m[edges["tail"]], node_xy_m[edges["head"]] = xy_m[edges["first_vertex"]], xy_m[edges["last_vertex"]]

    _measure_slope_runs(edges)
    nodes = describe_junctions(edges, points, node_xy_m)
    unknown_kerbs = flag_unknown_kerbs(edges, nodes, points)
    name_crossings(edges, xy_m)
    name_sidewalks(edges, xy_m)
    give_back_memory()
    edges, added_nodes = add_spots(edges, nodes, points, point_ids, unknown_kerbs)
    drop_minor_crossings(edges)  # only now: the spots needed to know a crossing, to put its kerbs on it
    nodes = np.concatenate((nodes, np.zeros(added_nodes, NODE)), dtype=NODE)
    edges, nodes = _sort_by_place(edges, nodes, xy_m)

    first_exit, exits = _list_exits(edges, len(nodes), vertices, xy_m)
    graph = Graph(edges, nodes, first_exit, exits, vertices, *_index_pieces(edges, xy_m), scale)
    (west, south), (east, north) = lonlat.min(axis=0).tolist(), lonlat.max(axis=0).tolist()
    lon, lat = middle.tolist()
    return Network(
        graph, list(draft.texts), (west, south, east, north), (lon, lat), draft.credits, timezone_at(lon, lat)
    )


def _cut(draft: Draft, point_ids: Ints, way_ends: Ints, along_m: Floats, cut_every_m: float) -> tuple[Records, Ints]:
    """The edges, and the point id of each node. A way is cut wherever it meets another, or a point with facts."""
    way_starts = np.concatenate(([0], way_ends[:-1]))
    ids, point, uses = np.unique(point_ids, return_inverse=True, return_counts=True)
    is_node = (uses > 1) | np.isin(ids, np.fromiter(draft.points, np.int64))
    is_node[point[way_starts]] = is_node[point[way_ends - 1]] = True
    is_node[point[1:][np.diff(np.floor(along_m / cut_every_m)) > 0]] = True
    cuts = np.flatnonzero(is_node[point])
    ways = np.searchsorted(way_ends, cuts, side="right")
    within_a_way = ways[:-1] == ways[1:]
    first, last, way = cuts[:-1][within_a_way], cuts[1:][within_a_way], ways[1:][within_a_way]

    edges = np.zeros(len(way), EDGE)
    edges[list(Facts._fields)] = draft.facts().take(way)
    node = np.cumsum(is_node) - 1
    edges["tail"], edges["head"] = node[point[first]], node[point[last]]
    edges["first_vertex"], edges["last_vertex"] = first, last
    edges["length_m"] = along_m[last] - along_m[first]
    edges["street"], edges["way"] = np.array([draft.number(each.name) for each in draft.ways])[way], way
    way_m = (along_m[way_ends - 1] - along_m[way_starts])[way]
    edges["share"] = np.divide(edges["length_m"], way_m, out=np.ones(len(way)), where=way_m > 0)
    return edges, ids[is_node]


def _measure_slope_runs(edges: Records) -> None:
    """A long slope drawn as many short ways must not pass for a short ramp."""
    edges["slope_run_m"] = edges["length_m"]
    steep = np.flatnonzero(np.fmax(edges["climb_pct"], edges["descent_pct"]) > SLOPE_PCT)
    tails, heads = edges["tail"][steep].tolist(), edges["head"][steep].tolist()
    slopes = nx.connected_components(nx.Graph(zip(tails, heads, strict=True)))
    slope_of = {node: number for number, slope in enumerate(slopes) for node in slope}
    slope = np.array([slope_of[node] for node in tails], np.int64)
    edges["slope_run_m"][steep] = np.bincount(slope, edges["length_m"][steep])[slope]


def _sort_by_place(edges: Records, nodes: Records, xy_m: Floats) -> tuple[Records, Records]:
    """Renumber along a Z-order curve, so that a search touches few pages of memory."""
    vertex = np.zeros(len(nodes), np.int64)
    vertex[edges["tail"]], vertex[edges["head"]] = edges["first_vertex"], edges["last_vertex"]
    column, row = ((xy_m[vertex] - xy_m.min(axis=0)) // CELL_M).astype(np.int64).T
    order = np.argsort(
        sum((column >> bit & 1) << 2 * bit | (row >> bit & 1) << 2 * bit + 1 for bit in range(16)), kind="stable"
    )
    number = np.argsort(order)
    edges["tail"], edges["head"] = number[edges["tail"]], number[edges["head"]]
    return edges.take(np.argsort(edges["tail"], kind="stable")), nodes.take(order)


def _list_exits(edges: Records, node_count: int, vertices: Floats, xy_m: Floats) -> tuple[Ints, Ints]:
    sources = np.column_stack((edges["tail"], edges["head"])).ravel()
    arcs = np.argsort(sources, kind="stable")
    halfway_m = vertices[edges["first_vertex"], 2] + edges["length_m"] / 2
    middle = np.column_stack([np.interp(halfway_m, vertices[:, 2], axis) for axis in xy_m.T])
    middle = np.where(edges["length_m"][:, None] > 0, middle, xy_m[edges["first_vertex"]])
    column, row = (middle // PATCH_M).astype(np.int64).T % PATCHES_ACROSS
    exits = np.column_stack((arcs, sources[arcs ^ 1], (row * PATCHES_ACROSS + column)[arcs // 2]))
    return _row_starts(sources, node_count), exits.astype(np.int32)


def _index_pieces(edges: Records, xy_m: Floats) -> tuple[Ints, Ints]:
    """For each grid cell, the straight pieces that may pass through it."""
    across = 1 << min(11, max(5, isqrt(len(xy_m)).bit_length()))
    edge_from, entries = np.zeros(len(xy_m), np.int32), []
    for pieces in Pieces.in_batches(edges, np.arange(len(edges)), xy_m, longest_m=CELL_M):
        (x0, y0), (x1, y1) = ((ends // CELL_M).astype(np.int64).T % across for ends in (pieces.start, pieces.end))
        found = np.sort(np.concatenate([(y * across + x) << 32 | pieces.vertex for x in (x0, x1) for y in (y0, y1)]))
        entries.append(found[np.diff(found, prepend=-1) > 0])
        edge_from[pieces.vertex] = pieces.edge
    found = np.sort(np.concatenate(entries))
    vertex = found.astype(np.int32)  # the low half
    return _row_starts(found >> 32, across * across), np.column_stack((edge_from[vertex], vertex))


def _row_starts(owners: Ints, count: int) -> Ints:
    return np.concatenate(([0], np.cumsum(np.bincount(owners, minlength=count)))).astype(np.int32)
