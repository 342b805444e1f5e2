"""Hazards: all that routing knows of what people report. Where each lies, and what it costs a rider."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from routing.facts import Kind
from routing.geo import Floats, Ints, Line, Mask, Position, Records, metres_per_degree
from routing.kernels.nearby import anchors_near
from routing.kernels.search import Scratch, detours
from routing.kernels.trips import MARK
from routing.lifts import lift_edges_at, whole_lift
from routing.network import Graph
from routing.rider import Limits

REACH_M = 20.0  # a hazard farther than this, and its error, from every way is on none
LIFT_REACH_M = 30.0
SAME_WAY_M = 0.05
BRUSHING_PAST_M = 2.0
JUST_AHEAD_M = 3.0  # of whoever reports it
ON_STRETCH_M = 2.0  # how far a way may have moved in a newer map, and still be the one that was meant
LONGEST_STRETCH_M = 30.0  # the rest of a longer one is ignored
TURNING_BACK_S = 30.0
WAY_ROUND_RISK = 1.2  # the time lost is measured on the bare map, but the way round may hold barriers of its own
LONGEST_DETOUR_S = 900.0
SIZED_KINDS = ("kerb", "slope", "narrow")


class Place(NamedTuple):
    position: Position
    heading_deg: float | None = None
    level: float | None = None
    stretch: tuple[tuple[float, float], ...] = ()  # (lon, lat) of the way just ahead of the reporter


@dataclass(frozen=True, slots=True)
class Hazard:
    id: str
    kind: str
    place: Place
    probability: float
    blocks: bool
    size: float | None = None  # centimetres of kerb, metres of width or per cent of slope
    thing: int | None = None  # reports of one thing share it, and cost once on a way


# One of the ways that a hazard may be on.
PLACING = np.dtype(
    [
        ("edge", "i8"),
        ("offset_m", "f8"),
        ("share", "f8"),
        ("hazard", "i8"),
        ("thing", "i8"),
        ("probability", "f8"),
        ("size", "f8"),
        ("sized_as", "i1"),  # from 1, its kind's place in SIZED_KINDS
        ("likely", "?"),
        ("blocks", "?"),
    ],
    align=True,
)


class Placing(NamedTuple):
    edge: int
    offset_m: float
    share: float = 1.0
    likely: bool = True  # a hazard that blocks closes these, and only costs on the others


def place_on_ways(graph: Graph, hazard: Hazard) -> list[Placing]:
    if hazard.kind == "lift-out" and (in_lift := _in_lift(graph, hazard.place.position)):
        return in_lift
    return _on_stretch(graph, hazard.place) or _near_position(graph, hazard.place)


def _in_lift(graph: Graph, position: Position) -> list[Placing]:
    """Every edge of the nearest lift. A lift's spots have no length, so they are found through their neighbours."""
    near = graph.edges[anchors_near(graph, position.lon, position.lat, LIFT_REACH_M + position.accuracy_m)["edge"]]
    lifts = lift_edges_at(graph, {*near["tail"].tolist(), *near["head"].tolist()})
    if not lifts:
        return []
    offsets = graph.vertices[graph.edges["first_vertex"][sorted(lifts)], :2] - (position.lon, position.lat)
    gaps_m = np.hypot(*(offsets * graph.metres_per_degree).T)
    if gaps_m.min() > LIFT_REACH_M + position.accuracy_m:
        return []
    whole = whole_lift(graph, sorted(lifts)[int(gaps_m.argmin())])
    return [Placing(edge, float(graph.edges["length_m"][edge]) / 2) for edge in whole]


def _on_stretch(graph: Graph, place: Place) -> list[Placing]:
    """Every way that the stretch runs along, since the reporter did not say how far ahead the barrier is."""
    if len(place.stretch) < 2:
        return []
    line = Line(np.array(place.stretch))
    length_m = min(line.length_m, LONGEST_STRETCH_M)
    found: dict[int, Placing] = {}
    # The nearest point comes last: it is for a way that ends before the others.
    for along_m in (*np.arange(JUST_AHEAD_M, length_m, JUST_AHEAD_M).tolist(), min(0.5, length_m / 2)):
        point = line.at(along_m)
        anchors = anchors_near(graph, point.lon, point.lat, ON_STRETCH_M)
        anchors = anchors[_alignment(anchors, line.heading_deg(along_m)) ** 2 > 0.5]
        for placing in _exactly(graph, anchors):
            found.setdefault(placing.edge, placing)
    return list(found.values())


def _exactly(graph: Graph, anchors: Records) -> list[Placing]:
    """The nearest way, with all that meet it there, and the lines across a square that would only brush past."""
    gap_m = anchors["gap_m"] - anchors["gap_m"].min(initial=np.inf)
    meant = gap_m < np.where(graph.edges["kind"][anchors["edge"]] == Kind.SQUARE, BRUSHING_PAST_M, SAME_WAY_M)
    return [Placing(edge, offset_m) for edge, offset_m in anchors[meant][["edge", "offset_m"]].tolist()]


def _alignment(anchors: Records, heading_deg: float) -> Floats:
    """1 along the edge as it is drawn, 0 across it, -1 against it."""
    cosines: Floats = np.cos(np.radians(anchors["heading_deg"] - heading_deg))
    return cosines


def _near_position(graph: Graph, place: Place) -> list[Placing]:
    lat, lon, accuracy_m = place.position
    if place.heading_deg is not None:
        heading = math.radians(place.heading_deg)
        lon, lat = (lon, lat) + JUST_AHEAD_M * np.array([math.sin(heading), math.cos(heading)]) / metres_per_degree(lat)
    anchors = anchors_near(graph, lon, lat, REACH_M + 2 * accuracy_m)
    if place.level is not None:
        lowest, highest = (
            np.nan_to_num(graph.edges[field][anchors["edge"]]) for field in ("lowest_level", "highest_level")
        )
        on_level = (lowest - 0.5 <= place.level) & (place.level <= highest + 0.5)
        anchors = anchors[on_level] if on_level.any() else anchors
    if not accuracy_m or not len(anchors):
        return _exactly(graph, anchors)

    # A way whose nearest point is its end only leads to one that fits better.
    passes = (anchors["offset_m"] > 0) & (anchors["offset_m"] < graph.edges["length_m"][anchors["edge"]] - 0.01)
    anchors = anchors[passes | (anchors["gap_m"] < anchors["gap_m"].min() + SAME_WAY_M)]
    fit = np.exp((anchors["gap_m"].min() ** 2 - anchors["gap_m"] ** 2) / (2 * accuracy_m**2))
    if place.heading_deg is not None:
        fit *= 0.1 + _alignment(anchors, place.heading_deg) ** 2
    columns = anchors["edge"], anchors["offset_m"], fit / fit.sum(), fit >= fit.max() / 2
    return [
        Placing(*row) for row in zip(*(column.tolist() for column in columns), strict=True) if row[2] > 0.05 or row[3]
    ]


def joined(*tables: Records) -> Records:
    """As bytes, which is several times faster than field by field."""
    return np.concatenate([table.view("u1") for table in tables]).view(tables[0].dtype)


class HazardLayer:
    """The hazards on one map. A change places only the hazards that it names."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._numbers: dict[str, int] = {}
        self.hazards: dict[int, Hazard] = {}
        self.placings: Records = np.empty(0, PLACING)
        self.version = 0
        self._changed_in = np.zeros(len(graph.edges), np.int64)  # the last version in which each edge's hazards changed

    def update(self, changes: Mapping[str, Hazard | None]) -> None:
        """Add or replace hazards by their ids. None removes one."""
        changed = {self._numbers.setdefault(id_, len(self._numbers)): hazard for id_, hazard in changes.items()}
        changed = {number: hazard for number, hazard in changed.items() if self.hazards.get(number) != hazard}
        if not changed:
            return
        is_changed = np.isin(self.placings["hazard"], list(changed))
        ways: dict[int, list[Placing]] = {}
        for number, *way in self.placings[is_changed][["hazard", *Placing._fields]].tolist():
            ways.setdefault(number, []).append(Placing(*way))
        rows = [row for number, new in changed.items() if new for row in self._rows(number, new, ways.get(number, []))]
        new_rows = np.array(rows, PLACING)
        self.version += 1
        self._changed_in[self.placings["edge"][is_changed]] = self._changed_in[new_rows["edge"]] = self.version
        self.placings = joined(self.placings.compress(~is_changed), new_rows)
        for number, hazard in changed.items():
            if hazard:
                self.hazards[number] = hazard
            else:
                del self.hazards[number]

    def changed_since(self, version: int) -> Mask:
        """For each edge, whether its hazards have."""
        return self._changed_in > version

    def is_blocking(self, hazard_id: str) -> bool:
        hazard = self.hazards.get(self._numbers.get(hazard_id, -1))
        return hazard is not None and hazard.blocks

    def _rows(self, number: int, hazard: Hazard, ways: list[Placing]) -> Iterable[tuple[object, ...]]:
        """`ways` are where it lay before, which still holds if only its score has changed."""
        if not (old := self.hazards.get(number)) or (old.kind, old.place) != (hazard.kind, hazard.place):
            ways = place_on_ways(self._graph, hazard)
        size = math.nan if hazard.size is None else hazard.size
        thing = ~number if hazard.thing is None else hazard.thing
        for edge, offset_m, share, likely in ways:
            probability, blocks = hazard.probability * share, hazard.blocks and likely
            yield edge, offset_m, share, number, thing, probability, size, sized_as(hazard.kind), likely, blocks


def sized_as(kind: str) -> int:
    return SIZED_KINDS.index(kind) + 1 if kind in SIZED_KINDS else 0


def is_manageable(kinds: Any, size: Any, limits: Limits) -> Any:
    """Of one hazard or an array of them, whose kinds are as `sized_as` gives them. An unknown size is NaN."""
    kerb = (kinds == sized_as("kerb")) & (size <= min(limits.max_kerb_up_cm, limits.max_kerb_down_cm))
    slope = (kinds == sized_as("slope")) & (size <= min(limits.max_uphill_pct, limits.max_downhill_pct))
    return kerb | slope | ((kinds == sized_as("narrow")) & (size >= limits.min_width_m))


def mark_arcs(
    graph: Graph, placings: Records, limits: Limits, cost: Floats, detour_s: Floats, scratch: Scratch
) -> Records:
    """What each hazard adds to the arcs that it lies on, for one rider. Fills in the `detour_s` that it needs."""
    manageable = is_manageable(placings["sized_as"], placings["size"], limits)
    placings = placings.take(np.repeat(_once_each(placings, np.flatnonzero(~manageable)), 2))
    backward = np.arange(len(placings)) % 2
    arcs = 2 * placings["edge"] + backward

    missing = np.unique(arcs[np.isnan(detour_s[arcs]) & ~placings["blocks"] & (cost[arcs] < np.inf)])
    detour_s[missing] = detours(graph, cost.copy(), scratch, missing, LONGEST_DETOUR_S)
    # Riding up to the hazard and back costs about what the arc would have, so the whole detour is lost.
    lost_s = TURNING_BACK_S + np.fmin(detour_s[arcs], LONGEST_DETOUR_S)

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
