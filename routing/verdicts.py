"""The ways in a box as one rider finds them, for the map to draw. It reads the same prices as the search."""

from typing import Any

import numpy as np

from routing.explaining import Json
from routing.facts import Barrier, Flag, Kind
from routing.geo import Box, Ints, Records
from routing.kernels.prices import Note
from routing.network import Graph
from routing.obstacles import OBSTACLE_KINDS

VERDICTS = ("blocked", "difficult", "unknown", "passable")
THINGS = ("lift", "steps", "kerb", "barrier", "slope", "crossing", "way")
MOST_EDGES = 40_000
_HIDDEN = Flag.OFF_GROUND | Flag.COVERED
_STEEP = 1 << Note.STEEP | 1 << Note.MAYBE_TOO_STEEP
_HARD = _STEEP | sum(
    1 << Note[name]
    for name in "RAIL_CROSSING TRAM_CROSSING LEVEL_JUMP KERB ROUGH_SURFACE NARROW LIMITED RAMP_BESIDE_STEPS".split()  # noqa: SIM905
)
_UNKNOWN = sum(1 << note for note in Note if note.name.startswith("UN") and note != Note.UNKNOWN_HILLS)
_SLOPES = [OBSTACLE_KINDS.index(kind) for kind in ("uphill", "downhill")]


def is_underground(flags: Any, highest_level: Any) -> Any:
    """Of one way, or of an array of them."""
    return (flags & _HIDDEN == _HIDDEN) | (highest_level < 0)


def ways_within(graph: Graph, prices: Records, box: Box) -> list[Json]:
    """One feature for each thing and verdict. A slope's lines run uphill."""
    numbers = _edges_within(graph, box)
    edges, prices = graph.edges[numbers], prices.reshape(-1, 2)[numbers]
    verdict, thing = _judged(edges, prices)
    is_spot, is_plain = edges["length_m"] == 0, verdict >= VERDICTS.index("unknown")
    # The tiles draw the roads, and every way as an unknown one.
    is_news = np.where(edges["kind"] >= Kind.SERVICE_ROAD, ~is_plain, verdict != VERDICTS.index("unknown"))
    is_news &= (edges["flags"] & Flag.NOT_DRAWN == 0) & (edges["barrier"] != Barrier.NO_ENTRY)
    is_news = np.where(is_spot, (thing == THINGS.index("kerb")) | (is_news & ~is_plain), is_news)
    is_news &= ~is_underground(edges["flags"], edges["highest_level"])
    is_lift = thing == THINGS.index("lift")
    is_spot, features = is_spot | is_lift, []
    group = np.where(is_news | is_lift, (thing * len(VERDICTS) + verdict) * 2 + is_spot, -1)
    for each in np.unique(group[group >= 0]).tolist():
        rows = np.flatnonzero(group == each)
        first, last = edges["first_vertex"][rows], edges["last_vertex"][rows]
        if is_spot[rows[0]]:
            geometry = {"type": "MultiPoint", "coordinates": np.unique(graph.vertices[first, :2], axis=0)}
        else:
            steps = np.where(prices["steepest_pct"][rows, 0] < 0, -1, 1).tolist()
            ends = zip(first.tolist(), last.tolist(), steps, strict=True)
            lines = [graph.vertices[one : other + 1, :2][::step].tolist() for one, other, step in ends]
            geometry = {"type": "MultiLineString", "coordinates": lines}
        properties = {"thing": THINGS[thing[rows[0]]], "verdict": VERDICTS[verdict[rows[0]]]}
        features.append({"type": "Feature", "geometry": geometry, "properties": properties})
    return features


def _edges_within(graph: Graph, box: Box) -> Ints:
    west, south, east, north = box
    lon, lat = graph.vertices[:, 0], graph.vertices[:, 1]
    before = np.concatenate(([0], np.cumsum((lon >= west) & (lon <= east) & (lat >= south) & (lat <= north))))
    return np.flatnonzero(before[graph.edges["last_vertex"] + 1] > before[graph.edges["first_vertex"]])[:MOST_EDGES]


def _judged(edges: Records, prices: Records) -> tuple[Ints, Ints]:
    """A way that is beyond the rider's limits in one direction is drawn as blocked."""
    notes, obstacle = prices["notes"][:, 0] | prices["notes"][:, 1], prices["obstacle"]
    is_blocked = ((obstacle > 0) & (obstacle != OBSTACLE_KINDS.index("one_way"))).any(axis=1)
    is_spot = edges["length_m"] == 0
    has_kerb = is_spot & ~np.isnan(np.fmax(edges["kerb_up_cm"], edges["kerb_down_cm"]))
    is_unknown = (notes & _UNKNOWN > 0) & ~has_kerb & (edges["kind"] != Kind.LIFT)
    things = (
        edges["kind"] == Kind.LIFT,
        (edges["kind"] == Kind.STEPS) | np.isin(edges["barrier"], (Barrier.STEPS, Barrier.ESCALATOR)),
        has_kerb | (is_spot & (edges["flags"] & Flag.KERB_UNKNOWN > 0)),
        is_spot,
        np.where(is_blocked, np.isin(obstacle, _SLOPES).any(axis=1), notes & _STEEP > 0),
        edges["kind"] == Kind.CROSSING,
    )
    return np.select((is_blocked, notes & _HARD > 0, is_unknown), range(3), 3), np.select(things, range(6), 6)
