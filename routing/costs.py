"""What each arc costs one rider: its riding time, plus the seconds that they would give to be spared its troubles."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from routing.facts import Barrier, Flag, Kind, Sidewalk, Surface
from routing.geo import Floats, Ints, Mask
from routing.kernels.narration import MAIN_CROSSING_BIT
from routing.network import Graph
from routing.obstacles import among_traffic, each_way, has_flag, obstacles
from routing.rider import Limits


class Note(IntEnum):
    """What a route warns of, as bit numbers, gravest first."""

    MAIN_ROAD_CROSSING = MAIN_CROSSING_BIT
    RAIL_CROSSING = 1
    CARRIAGEWAY = 2
    NO_SIDEWALK = 3
    LEVEL_JUMP = 4
    PRIVATE = 5
    STEEP = 6
    KERB = 7
    RAMP_BESIDE_STEPS = 8
    ROUGH_SURFACE = 9
    NARROW = 10
    LIMITED = 11
    UNKNOWN_BARRIER = 12
    GATE = 13
    LIFT = 14
    UNKNOWN_SLOPE = 15
    UNKNOWN_KERB = 16
    UNKNOWN_SIDEWALK = 17
    UNKNOWN_SURFACE = 18


class Trouble(NamedTuple):
    note: Note | None  # None costs without a warning
    where: Mask
    of_time: Any = 0.0  # cost as a multiple of the riding time
    once_s: Any = 0.0  # cost for passing the whole of it


class Prices(NamedTuple):
    """One value for each arc."""

    seconds: Floats
    cost: Floats  # infinite where the rider cannot pass
    notes: Ints


TIME_ON_SURFACE = {Surface.UNEVEN: 1.15, Surface.ROUGH: 1.5, Surface.LOOSE: 1.8, Surface.IMPASSABLE: 3.0}
TRAFFIC_ON_ROAD = {
    Kind.STREET: 0.5,
    Kind.ROAD: 1.5,
    Kind.MAIN_ROAD: 3.0,
}  # riding among cars, as a multiple of the time
CROSSING_WAIT_S = {Kind.STREET: 4.0, Kind.ROAD: 8.0, Kind.MAIN_ROAD: 15.0}
SIGNAL_WAIT_S = 25.0
LIFT_WAIT_S = 60.0
UNSIGNALLED_MAIN_ROAD_S = 120.0
STANCE_WEIGHT = {"allow": 0.2, "avoid": 1.0, "never": 1.0}
STEEP_FROM = 0.6  # of the rider's limit
TIGHT_MARGIN_M = 0.2


def price(graph: Graph, limits: Limits) -> Prices:
    edges = graph.edges
    share = edges["share"][:, None]
    climb_pct = np.nan_to_num(each_way(edges["climb_pct"], edges["descent_pct"]))
    effort = _look_up(TIME_ON_SURFACE, edges["surface"], 1.0) * (1 + limits.uphill_slowdown * climb_pct)
    riding_s = edges["length_m"][:, None] * effort * np.float32(3.6 / limits.speed_kmh)
    wait_s, danger_s = _road_crossings(graph)
    seconds = riding_s + wait_s + (edges["kind"][:, None] == Kind.LIFT) * share * LIFT_WAIT_S

    cost, notes = seconds + danger_s, np.zeros(seconds.shape, np.int32)
    for trouble in _troubles(graph, limits, climb_pct):
        where = np.broadcast_to(trouble.where, cost.shape)
        np.add(cost, riding_s * trouble.of_time + share * trouble.once_s, out=cost, where=where)
        if trouble.note is not None:
            notes[where] |= 1 << trouble.note
    for obstacle in obstacles(edges, limits):
        np.copyto(cost, np.inf, where=obstacle.closed)
    return Prices(seconds.astype(np.float32).ravel(), cost.astype(np.float32).ravel(), notes.ravel())


def _look_up(table: dict[Any, float], codes: Ints, default: float = 0.0) -> Floats:
    values = np.full(256, default, np.float32)
    values[list(table)] = list(table.values())
    return values[codes][:, None]


def _road_crossings(graph: Graph) -> tuple[Floats, Floats]:
    """Waiting and danger. Half is charged on reaching a busier road, and half on leaving it."""
    wait_s = danger_s = np.zeros((1, 1), np.float32)
    for end in ("tail", "head"):
        node = graph.nodes[graph.edges[end]]
        half = np.float32(0.5) * ((node["road"] > graph.edges["kind"]) & (node["road"] >= Kind.STREET))[:, None]
        signals = node["signals"][:, None] > 0
        wait_s = wait_s + half * np.where(signals, SIGNAL_WAIT_S, _look_up(CROSSING_WAIT_S, node["road"]))
        danger_s = danger_s + half * UNSIGNALLED_MAIN_ROAD_S * (~signals & (node["road"][:, None] == Kind.MAIN_ROAD))
    return wait_s, danger_s


def _troubles(graph: Graph, limits: Limits, climb_pct: Floats) -> list[Trouble]:
    edges = graph.edges
    kind, barrier, surface, sidewalk = (edges[field][:, None] for field in ("kind", "barrier", "surface", "sidewalk"))
    caution = limits.caution
    traffic = _look_up(TRAFFIC_ON_ROAD, edges["kind"]) * STANCE_WEIGHT[limits.roads_without_sidewalk]
    strain = np.maximum(climb_pct / max(limits.max_uphill_pct, 1), climb_pct[:, ::-1] / max(limits.max_downhill_pct, 1))
    kerb_cm = np.fmax(edges["kerb_up_cm"], edges["kerb_down_cm"])[:, None]
    is_tight = edges["width_m"][:, None] < limits.min_width_m + TIGHT_MARGIN_M
    each_edge = 1 / np.maximum(edges["share"][:, None], 1e-3)  # for a trouble of the edge, not of its whole way
    unsurveyed = (surface == Surface.UNKNOWN) & ~has_flag(edges, Flag.VOUCHED_FOR)
    return [
        Trouble(Note.RAIL_CROSSING, has_flag(edges, Flag.RAIL_CROSSING), 0, 400 * STANCE_WEIGHT[limits.rail_crossings]),
        Trouble(Note.CARRIAGEWAY, among_traffic(edges) & (sidewalk == Sidewalk.SEPARATE), 6 + 4 * traffic),
        Trouble(Note.NO_SIDEWALK, among_traffic(edges) & (sidewalk == Sidewalk.NONE), traffic),
        Trouble(Note.UNKNOWN_SIDEWALK, (kind >= Kind.ROAD) & (sidewalk == Sidewalk.UNKNOWN), 0.15 * caution * traffic),
        Trouble(None, (kind >= Kind.SERVICE_ROAD) & (sidewalk == Sidewalk.UNKNOWN), 0.15),
        Trouble(None, kind == Kind.CYCLEWAY, 0.4),
        Trouble(Note.LEVEL_JUMP, has_flag(edges, Flag.LEVEL_JUMP), 0, 300 + 300 * caution),
        # Dear enough to be no short cut, yet a rider can leave or reach a home on a private drive.
        Trouble(Note.PRIVATE, has_flag(edges, Flag.PRIVATE), 5, 1200),
        Trouble(Note.STEEP, strain > STEEP_FROM, 2 * np.minimum(strain, 2) ** 2),
        Trouble(Note.KERB, kerb_cm > 3, 0, 30),
        Trouble(None, kerb_cm > 0, 0, 2),
        Trouble(Note.RAMP_BESIDE_STEPS, barrier == Barrier.RAMP_BESIDE_STEPS, 0.5, 30),
        Trouble(Note.ROUGH_SURFACE, surface >= Surface.ROUGH, 1.5),
        Trouble(None, surface == Surface.UNEVEN, 0.15),
        Trouble(Note.NARROW, is_tight | (barrier == Barrier.CHICANE) | has_flag(edges, Flag.WIDTH_UNKNOWN), 0.5, 45),
        Trouble(Note.LIMITED, has_flag(edges, Flag.LIMITED), 0.5, 45),
        Trouble(Note.UNKNOWN_BARRIER, barrier == Barrier.UNKNOWN, 0, 30 + 120 * caution),
        Trouble(Note.GATE, barrier == Barrier.GATE, 0, 30 + 30 * caution),
        Trouble(None, barrier == Barrier.BOLLARD, 0, 3),
        Trouble(Note.LIFT, kind == Kind.LIFT, 0, 400 if limits.lifts == "avoid" else 20),
        Trouble(Note.UNKNOWN_SLOPE, has_flag(edges, Flag.SLOPED), 0.6 * caution, 10 * caution),
        Trouble(Note.UNKNOWN_KERB, has_flag(edges, Flag.KERB_UNKNOWN), 0, 20 * caution * each_edge),
        Trouble(Note.UNKNOWN_SURFACE, unsurveyed & (kind == Kind.TRAIL), 1.0 * caution),
        Trouble(None, unsurveyed & (kind < Kind.SERVICE_ROAD), 0.05 * caution),
        Trouble(None, ~has_flag(edges, Flag.COVERED) & limits.prefer_cover, 1.0),
    ]  # fmt: skip
