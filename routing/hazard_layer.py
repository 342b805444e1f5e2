"""Where hazards lie on one map, and what they cost a rider."""

from collections.abc import Callable
from typing import Any

import numpy as np

from routing.geo import Floats, Ints, Mask, Position, Records
from routing.hazards import NO_THING, PLACE_COLUMNS, Hazards, joined
from routing.kernels.nearby import anchors_near
from routing.kernels.placing import place_on_ways
from routing.kernels.trips import MARK
from routing.lifts import lift_edges_at, whole_lift
from routing.network import Graph
from routing.rider import Limits

LIFT_REACH_M = 30.0
TURNING_BACK_S = 30.0
WAY_ROUND_RISK = 1.2  # the time lost is measured on the bare map, but the way round may hold barriers of its own
LONGEST_DETOUR_S = 900.0
SIZED_KINDS = ("kerb", "slope", "narrow")

# One of the ways that a hazard may be on.
PLACING = np.dtype(
    [
        ("edge", "i8"),
        ("offset_m", "f8"),
        ("hazard", "i8"),
        ("thing", "i8"),
        ("probability", "f8"),
        ("size", "f8"),
        ("sized_as", "i1"),  # from 1, its kind's place in SIZED_KINDS
        ("blocks", "?"),
    ],
    align=True,
)


def _in_lift(graph: Graph, position: Position) -> list[int]:
    """Every edge of the nearest lift. A lift's spots have no length, so they are found through their neighbours."""
    near = graph.edges[anchors_near(graph, position.lon, position.lat, LIFT_REACH_M + position.accuracy_m)["edge"]]
    if not (lifts := sorted(lift_edges_at(graph, {*near["tail"].tolist(), *near["head"].tolist()}))):
        return []
    offsets = graph.vertices[graph.edges["first_vertex"][lifts], :2] - (position.lon, position.lat)
    gaps_m = np.hypot(*(offsets * graph.metres_per_degree).T)
    return whole_lift(graph, lifts[int(gaps_m.argmin())]) if gaps_m.min() <= LIFT_REACH_M + position.accuracy_m else []


def _ways_of(graph: Graph, hazards: Hazards) -> Floats:
    """As `place_on_ways` gives them."""
    places = np.column_stack([hazards.rows[name] for name in PLACE_COLUMNS])
    ways = place_on_ways(graph, places, hazards.first_points, hazards.points)
    in_lifts = [
        (row, edge, graph.edges["length_m"][edge] / 2, 1, True)
        for row in np.flatnonzero(hazards.rows["kind"] == b"lift-out").tolist()
        for edge in _in_lift(graph, Position(*places[row, :3].tolist()))
    ]
    return np.vstack((ways[~np.isin(ways[:, 0], [each[0] for each in in_lifts])], in_lifts)) if in_lifts else ways


def _placed(graph: Graph, hazards: Hazards) -> Records:
    row, edge, offset_m, share, is_likely = _ways_of(graph, hazards).T
    rows, said = hazards.rows, np.zeros(len(hazards), PLACING)
    said["hazard"], said["thing"] = rows["number"], np.where(rows["thing"] == NO_THING, ~rows["number"], rows["thing"])
    said["probability"], said["size"], said["blocks"] = rows["probability"], rows["size"], rows["blocks"]
    for kind in SIZED_KINDS:
        said["sized_as"][rows["kind"] == kind.encode()] = sized_as(kind)
    placings: Records = said.take(row.astype(np.int64))
    placings["edge"], placings["offset_m"] = edge, offset_m
    placings["probability"] *= share
    placings["blocks"] &= is_likely > 0  # on the other ways it only costs
    return placings


class HazardLayer:
    def __init__(self, graph: Graph) -> None:
        self._graph, self.hazards = graph, Hazards()
        self.placings: Records = np.empty(0, PLACING)
        self._changed_in = np.zeros(len(graph.edges), np.int32)  # the last version in which each edge's hazards changed

    def resume(self, hazards: Hazards, placings: Records) -> None:
        self.hazards, self.placings = hazards, placings
        self._changed_in[placings["edge"]] = hazards.version

    def follow(self, hazards: Hazards) -> None:
        """To a later version of its hazards. Only those that have changed are placed."""
        if hazards is self.hazards:
            return
        is_new = hazards.rows["version"] > self.hazards.version
        is_kept = np.isin(self.placings["hazard"], hazards.rows["number"][~is_new])
        new = _placed(self._graph, hazards.only(is_new))
        self._changed_in[self.placings["edge"][~is_kept]] = self._changed_in[new["edge"]] = hazards.version
        self.hazards, self.placings = hazards, joined(self.placings.compress(is_kept), new)

    def changed_since(self, version: int) -> Mask:
        """For each edge, whether its hazards have."""
        return self._changed_in > version


def sized_as(kind: str) -> int:
    return SIZED_KINDS.index(kind) + 1 if kind in SIZED_KINDS else 0


def is_manageable(kinds: Any, size: Any, limits: Limits) -> Any:
    """Of one hazard or an array of them, whose kinds are as `sized_as` gives them. An unknown size is NaN."""
    kerb = (kinds == sized_as("kerb")) & (size <= min(limits.max_kerb_up_cm, limits.max_kerb_down_cm))
    slope = (kinds == sized_as("slope")) & (size <= min(limits.max_uphill_pct, limits.max_downhill_pct))
    return kerb | slope | ((kinds == sized_as("narrow")) & (size >= limits.min_width_m))


def mark_arcs(graph: Graph, placings: Records, limits: Limits, detour_s: Callable[[Ints], Floats]) -> Records:
    """What each hazard adds to the arcs that it lies on, for one rider."""
    manageable = is_manageable(placings["sized_as"], placings["size"], limits)
    placings = placings.take(np.repeat(_once_each(placings, np.flatnonzero(~manageable)), 2))
    backward = np.arange(len(placings)) % 2
    arcs = 2 * placings["edge"] + backward

    # Riding up to the hazard and back costs about what the arc would have, so the whole detour is lost.
    lost_s = TURNING_BACK_S + np.fmin(detour_s(arcs), LONGEST_DETOUR_S)

    marks = np.empty(len(arcs), MARK)
    marks["arc"], marks["hazard"], marks["probability"] = arcs, placings["hazard"], placings["probability"]
    length_m = graph.edges["length_m"][placings["edge"]]
    marks["offset_m"] = np.where(backward, length_m - placings["offset_m"], placings["offset_m"])
    marks["cost"] = np.where(placings["blocks"], np.inf, WAY_ROUND_RISK * placings["probability"] * lost_s)
    return marks.take(np.argsort(arcs * len(arcs) + np.arange(len(arcs))))


def _once_each(placings: Records, rows: Ints) -> Ints:
    """Of the doubtful reports of one thing on one way, the likeliest stands for all."""
    thing, count = np.unique(placings["thing"][rows], return_inverse=True, return_counts=True)[1:]
    is_repeated = (count[thing] > 1) & ~placings["blocks"][rows]
    keys = (placings["edge"][rows] << 32 | thing)[is_repeated]
    order = np.lexsort((-placings["probability"][rows[is_repeated]], keys))
    return np.concatenate((rows[~is_repeated], rows[is_repeated][order[np.diff(keys[order], prepend=-1) != 0]]))
