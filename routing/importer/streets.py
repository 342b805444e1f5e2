"""Few sidewalks and crossings have names, so each takes the name of the street that it follows or crosses."""

from typing import Any, NamedTuple

import numpy as np
import shapely

from routing.facts import Flag, Kind, Side, Sidewalk
from routing.geo import Floats, Ints, Mask, Records
from routing.importer.pieces import Pieces

SIDEWALK_REACH_M = 25.0  # from the centre line of the widest avenues
PATH_REACH_M = 14.0  # an untagged footway counts as a sidewalk only when it keeps this close
PROBE_EVERY_M = 15.0
TOUCHING_M = 0.01
PARALLEL = 0.85  # the cosine of about 30 degrees
MOST_OF_IT = 0.6
NO_STREET = -1  # of a crossing, until `drop_minor_crossings`


class Beside(NamedTuple):
    """Edges that mostly run beside one street."""

    edge: Ints
    street: Ints
    side: Ints


def name_crossings(edges: Records, xy_m: Floats) -> None:
    is_crossing = edges["kind"] == Kind.CROSSING
    crossings = Pieces.of(edges, np.flatnonzero(is_crossing), xy_m)
    roads = Pieces.of(edges, np.flatnonzero(edges["kind"] >= Kind.STREET), xy_m)
    crossing, road = np.hstack([_touching(*band) for band in crossings.in_bands(roads, TOUCHING_M)])
    # The busiest road comes last, so that its name is the one kept.
    order = np.lexsort((edges["street"][road] > 0, edges["kind"][road], _same_storey(edges, crossing, road)))
    street = np.full(len(edges), NO_STREET)
    street[crossing[order]] = edges["street"][road[order]]
    for _ in range(2):  # out to the kerb, and on to the sidewalk
        at_node = np.full(max(edges["tail"].max(), edges["head"].max()) + 1, NO_STREET)
        np.maximum.at(at_node, np.concatenate((edges["tail"], edges["head"])), np.tile(street, 2))
        unnamed = is_crossing & (street == NO_STREET)
        street[unnamed] = np.maximum(at_node[edges["tail"]], at_node[edges["head"]])[unnamed]
    edges["street"][is_crossing] = street[is_crossing]


def _touching(crossings: Pieces, roads: Pieces) -> Ints:
    hit, road = shapely.STRtree(roads.lines()).query(crossings.lines(), "dwithin", TOUCHING_M)
    return np.vstack((crossings.edge[hit], roads.edge[road]))


def drop_minor_crossings(edges: Records) -> None:
    """One that crosses no street is not worth an instruction. A survey leaves the roads out, so its word is taken."""
    over_nothing = edges["street"] == NO_STREET
    edges["kind"][over_nothing & (edges["kind"] == Kind.CROSSING) & (edges["flags"] & Flag.SURVEYED == 0)] = Kind.PATH
    edges["street"][over_nothing] = 0


def name_sidewalks(edges: Records, xy_m: Floats) -> None:
    """Name each sidewalk after its street, and mark the roads whose sidewalks are drawn beside them."""
    kind = edges["kind"]
    is_road, is_sidewalk = kind >= Kind.STREET, kind == Kind.SIDEWALK
    is_path = (kind == Kind.PATH) & (edges["street"] == 0) & (edges["length_m"] > PATH_REACH_M)
    for which, reach_m in ((is_sidewalk, SIDEWALK_REACH_M), (is_path, PATH_REACH_M)):
        found = _beside(edges, which, is_road, edges["street"], xy_m, reach_m)
        edges["kind"][found.edge], edges["side"][found.edge] = Kind.SIDEWALK, found.side
        edges["street"][found.edge] = np.where(found.street > 0, found.street, edges["street"][found.edge])
    roads = _beside(edges, is_road, is_sidewalk, np.zeros(len(edges), np.int64), xy_m, PATH_REACH_M, any_side=True)
    edges["sidewalk"][roads.edge] = Sidewalk.SEPARATE


def _same_storey(edges: Records, one: Ints, other: Ints) -> Mask:
    is_off_ground = edges["flags"] & Flag.OFF_GROUND > 0
    same: Mask = is_off_ground[one] == is_off_ground[other]
    return same


def _beside(
    edges: Records, which: Mask, among: Mask, names: Ints, xy_m: Floats, reach_m: float, *, any_side: bool = False
) -> Beside:
    """Each piece of an edge votes, by its length, for the nearest parallel way and the side that it is on."""
    probes = Pieces.of(edges, np.flatnonzero(which), xy_m, PROBE_EVERY_M)
    others = Pieces.of(edges, np.flatnonzero(among), xy_m)
    is_off_ground = edges["flags"] & Flag.OFF_GROUND > 0
    found = (_nearest_parallel(*band, is_off_ground, reach_m) for band in probes.in_bands(others, reach_m))
    edge, other, length_m, is_left = map(np.concatenate, zip(*found, strict=True))
    side = np.where(is_left | any_side, Side.LEFT, Side.RIGHT)
    choices, choice = np.unique(edge << 32 | names[other].astype(np.int64) << 2 | side, return_inverse=True)
    choices = choices[np.bincount(choice, length_m, len(choices)) > MOST_OF_IT * edges["length_m"][choices >> 32]]
    return Beside(choices >> 32, choices >> 2 & (1 << 30) - 1, choices & 3)


def _nearest_parallel(
    probes: Pieces, others: Pieces, is_off_ground: Mask, reach_m: float
) -> tuple[Ints, Ints, Floats, Mask]:
    """For each probe that has one: its edge, the other's, its length, and whether it is on the other's left.

    Pieces are complex numbers here. Dividing by one gives what lies along it and across it, in its own lengths.
    """
    middle = (probes.start + probes.end) / 2
    diagonals = shapely.linestrings(np.stack((middle - reach_m, middle + reach_m), axis=1))
    probe, other = shapely.STRtree(others.lines()).query(diagonals)  # whatever is in their boxes
    heading, along = _complex(probes.end - probes.start), _complex(others.end - others.start)
    fits = np.abs((turn := heading[probe] / along[other]).real) > PARALLEL * np.abs(turn)
    fits &= is_off_ground[probes.edge][probe] == is_off_ground[others.edge][other]
    probe, other = probe[fits], other[fits]
    offset = _complex(middle)[probe] - _complex(others.start)[other]
    offset -= along[other] * (offset / along[other]).real.clip(0, 1)
    near = np.flatnonzero((gap_m := np.abs(offset)) < reach_m)
    near = near[np.lexsort((gap_m[near], probe[near]))]
    best = near[np.diff(probe[near], prepend=-1) > 0]
    heading = heading[probe[best]]
    return probes.edge[probe[best]], others.edge[other[best]], np.abs(heading), (offset[best] / heading).imag > 0


def _complex(xy_m: Floats) -> Any:
    return xy_m[:, 0] + 1j * xy_m[:, 1]
