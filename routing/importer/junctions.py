"""Where ways meet roads: which road is crossed there, whether it has signals, and whether its kerbs are known."""

import numpy as np
import shapely

from routing.facts import Facts, Flag, Kind, Sidewalk
from routing.geo import Floats, Ints, Records
from routing.network import NODE

SIGNAL_REACH_M = 25.0  # signals are drawn at the stop lines, a little way from the junction that they govern
KERB_REACH_M = 12.0
LONG_EDGE_M = 20.0


def describe_junctions(edges: Records, points: dict[int, Facts], node_xy_m: Floats) -> Records:
    nodes = np.zeros(len(node_xy_m), NODE)
    ends = np.concatenate((edges["tail"], edges["head"]))
    kinds, streets, flags = (np.tile(edges[field], 2) for field in ("kind", "street", "flags"))
    for kind in (Kind.SERVICE_ROAD, Kind.STREET, Kind.ROAD, Kind.MAIN_ROAD):
        nodes["road"][np.bincount(ends[kinds >= kind], minlength=len(nodes)) > 1] = kind
    nodes["road"][np.bincount(ends[kinds == Kind.MAIN_ROAD], minlength=len(nodes)) > 3] = Kind.MAIN_CROSSROADS
    of_the_road = (kinds >= nodes["road"][ends]) & (streets > 0)
    nodes["street"][ends[of_the_road]] = streets[of_the_road]

    signals = [node for node, facts in points.items() if facts.flags & Flag.SIGNALS]
    nodes["signals"][signals] = nodes["signals"][ends[(flags & Flag.SIGNALS > 0) & (kinds == Kind.CROSSING)]] = True
    # A footway's crossing says for itself whether it has signals. A junction of roads takes those around it.
    of_roads = np.unique(ends[(kinds >= Kind.SERVICE_ROAD) & (kinds < nodes["road"][ends])])
    near = shapely.STRtree(np.asarray(shapely.points(node_xy_m[signals])))
    nodes["signals"][of_roads[near.query(shapely.points(node_xy_m[of_roads]), "dwithin", SIGNAL_REACH_M)[0]]] = True
    return nodes


def flag_unknown_kerbs(edges: Records, nodes: Records, points: dict[int, Facts]) -> Ints:
    """Between a footway and a street there is a kerb, whether or not anyone has mapped it.

    A short edge is flagged as a whole. Of a long one, the arcs that leave the street are returned, to be given a spot.
    """
    tail, head, kind = edges["tail"], edges["head"], edges["kind"]
    told = np.zeros(len(nodes), np.bool_)
    says = Flag.KERB_UNKNOWN | Flag.VOUCHED_FOR  # a kerb of unknown height becomes a spot, and is counted there
    told[[node for node, facts in points.items() if facts.kerb_up_cm >= 0 or facts.flags & says]] = True
    on_street = np.zeros(len(nodes), np.bool_)
    on_its_sidewalk = np.zeros(len(nodes), np.bool_)
    is_street = kind >= Kind.STREET
    has_sidewalk = is_street & np.isin(edges["sidewalk"], (Sidewalk.LEFT, Sidewalk.RIGHT, Sidewalk.BOTH))
    on_street[tail[is_street]] = on_street[head[is_street]] = True
    on_its_sidewalk[tail[has_sidewalk]] = on_its_sidewalk[head[has_sidewalk]] = True

    # A crossing may pass a cycle track before it reaches its kerb.
    link = (kind == Kind.CROSSING) & (edges["length_m"] < KERB_REACH_M) & ~on_street[tail] & ~on_street[head]
    link &= told[tail] | told[head]
    told[tail[link]] = told[head[link]] = True

    at_kerb = on_street & ~on_its_sidewalk
    meets = np.where(kind == Kind.CROSSING, on_street[tail] | on_street[head], at_kerb[tail] | at_kerb[head])
    meets |= (kind == Kind.CROSSING) & (edges["flags"] & Flag.SURVEYED > 0)  # a survey leaves the roads out
    on_foot = (kind < Kind.STEPS) & ~np.isin(kind, (Kind.PEDESTRIAN_STREET, Kind.CYCLEWAY, Kind.TRAIL))
    # A kerb that is mapped far along the way is some other kerb.
    near_kerb = (told[tail] | told[head]) & (edges["length_m"] <= LONG_EDGE_M)
    known = (
        near_kerb
        | (told & on_street)[tail]
        | (told & on_street)[head]
        | (edges["kerb_up_cm"] >= 0)
        | (edges["flags"] & Flag.VOUCHED_FOR > 0)
    )
    unknown = meets & on_foot & ~known
    is_long = (edges["length_m"] > LONG_EDGE_M) & (kind != Kind.CROSSING)
    edges["flags"][unknown & ~is_long] |= Flag.KERB_UNKNOWN
    return np.flatnonzero(np.column_stack((at_kerb[tail], at_kerb[head])) & (unknown & is_long)[:, None])
