"""Lays the network on the ground, and gives each edge its hills. Needs the extra `elevation`."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph
from scipy.sparse.linalg import spsolve

from routing.facts import Flag, Kind
from routing.geo import Floats, Ints, Mask
from routing.importer.elevation import read_ground
from routing.importer.pieces import spread
from routing.kernels.grades import Relief, steepest_stretches
from routing.network import Graph

SAMPLE_EVERY_M = 5.0
BASE_M = 50.0  # a grade is measured over this much, or two cells if that is more: over less, it is mostly noise
FINE_CELL_M = 15.0  # a coarser model cannot tell a street from the hillside, so it warns and costs but does not block
STEEPEST_BRIDGE_PCT = 5.0  # the ground says little of a deck, so beyond this its slope counts as unknown


def add_hills(graph: Graph, paths: Sequence[Path]) -> None:
    edges = graph.edges
    counts = np.ceil(edges["length_m"] / SAMPLE_EVERY_M).clip(1).astype(np.int64) + 1
    edge, number = spread(counts)
    step_m = (edges["length_m"] / (counts - 1))[edge]
    along_m = graph.vertices[edges["first_vertex"], 2][edge] + number * step_m
    # The running distance stands still from one way's end to the next one's start, so the ends are set apart.
    lonlat = np.column_stack([np.interp(along_m, graph.vertices[:, 2], graph.vertices[:, axis]) for axis in (0, 1)])
    first = np.concatenate(([0], np.cumsum(counts)))
    point = len(graph.nodes) + np.arange(len(edge))  # samples at a node are one point
    for samples, vertex, node in ((first[:-1], "first_vertex", "tail"), (first[1:] - 1, "last_vertex", "head")):
        lonlat[samples], point[samples] = graph.vertices[edges[vertex], :2], edges[node]
    height_m, cell_m = read_ground(paths, lonlat)

    climbs = np.isin(edges["kind"], (Kind.STEPS, Kind.LIFT))  # they change height, but not by a slope
    off_ground = (edges["flags"] & Flag.OFF_GROUND > 0) & ~climbs
    links = np.flatnonzero((edge[1:] == edge[:-1]) & ~climbs[edge[1:]])
    height_m = _span(height_m, cell_m, point, links, step_m, off_ground[edge])
    height_m[climbs[edge]] = np.nan

    cell_m = np.maximum.reduceat(np.where(np.isinf(cell_m), 0, cell_m), first[:-1])
    relief = Relief(height_m, first, np.maximum(BASE_M, 2 * cell_m).astype(np.float64))
    worst_pct, worst_at_m, around_pct = (found.reshape(-1, 2) for found in steepest_stretches(graph, relief))
    edges["flags"][off_ground & (worst_pct.max(axis=1) > STEEPEST_BRIDGE_PCT) & np.isnan(edges["climb_pct"])] |= (
        Flag.SLOPED
    )
    worst_pct[off_ground] = worst_pct[off_ground].clip(max=STEEPEST_BRIDGE_PCT)
    around_pct[off_ground] = around_pct[off_ground].clip(max=STEEPEST_BRIDGE_PCT)
    mean_pct = 100 * (height_m[first[1:] - 1] - height_m[first[:-1]]) / np.maximum(edges["length_m"], 1.0)

    # Someone who stood on the way knows better than a model of the ground.
    surveyed = (edges["flags"] & Flag.SURVEYED > 0) & ~np.isnan(edges["climb_pct"])
    worst_pct[surveyed | climbs] = 0
    in_void = np.isnan(np.add.reduceat(height_m, first[:-1])) & ~climbs & ~surveyed
    edges["flags"] |= np.where(in_void, 0, Flag.HILLS_KNOWN) | np.where(cell_m > FINE_CELL_M, Flag.COARSE_HILLS, 0)
    edges["hill_up_pct"], edges["hill_down_pct"] = np.ceil(10 * worst_pct.T) / 10
    edges["hill_up_at_m"], edges["hill_down_at_m"] = worst_at_m[:, 0], edges["length_m"] - worst_at_m[:, 1]
    mean_pct = np.where(in_void, np.nan, mean_pct.clip(-around_pct[:, 1], around_pct[:, 0]))
    edges["mean_pct"] = np.where(np.isnan(edges["mean_pct"]), mean_pct, edges["mean_pct"])


def _span(height_m: Floats, cell_m: Floats, point: Ints, links: Ints, step_m: Floats, off_ground: Mask) -> Floats:
    """Heights with every chain of bridges and tunnels stretched evenly between the ground at its ends.

    The cell at an abutment includes the ground below, so the chain starts a cell before it.
    """
    size = int(point.max()) + 1
    lengths = sparse.coo_array((np.maximum(step_m[links], 0.5), (point[links], point[links + 1])), (size, size)).tocsr()
    lengths = lengths.maximum(lengths.T)
    heights, reach_m = np.full(size, np.nan), np.zeros(size)
    heights[point], reach_m[point] = height_m, np.where(np.isinf(cell_m), 0, cell_m)
    if not off_ground.any():
        return height_m
    from_deck_m = csgraph.dijkstra(lengths, indices=np.unique(point[off_ground]), limit=reach_m.max(), min_only=True)
    loose = np.flatnonzero(from_deck_m <= reach_m)

    weights = lengths[loose]
    weights.data = 1 / weights.data
    is_anchor = ~np.isnan(heights)
    is_anchor[loose] = False
    among, pull = weights[:, loose], weights @ is_anchor.astype(np.float64)
    # A deck that only steps and lifts reach has no anchor, and is taken to be level.
    _, chain = csgraph.connected_components(among, directed=False)
    afloat = np.bincount(chain, pull)[chain] == 0
    balance = sparse.diags_array(among.sum(axis=1) + pull + afloat) - among
    is_void = (np.bincount(chain, ~np.isnan(heights[loose]))[chain] == 0) & afloat
    heights[loose] = np.where(is_void, np.nan, spsolve(balance.tocsc(), weights @ np.where(is_anchor, heights, 0.0)))
    spanned: Floats = heights[point]
    return spanned
