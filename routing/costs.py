"""What each arc costs one rider: its riding time, plus the seconds that they would give to be spared its troubles."""

from typing import Any, NamedTuple

import numpy as np

from routing.facts import Barrier, Flag, Kind, Sidewalk, Surface
from routing.geo import Floats, Ints, Mask, Records
from routing.kernels.prices import PRICE, Note
from routing.network import Graph
from routing.obstacles import OBSTACLE_KINDS, among_traffic, each_way, has_flag, obstacles
from routing.rider import Limits

TIME_ON_SURFACE = {Surface.UNEVEN: 1.15, Surface.ROUGH: 1.5, Surface.LOOSE: 1.8, Surface.IMPASSABLE: 3.0}
ROLLING_ON_SURFACE = {Surface.UNEVEN: 1.4, Surface.ROUGH: 2.2, Surface.LOOSE: 3.5, Surface.IMPASSABLE: 6.0}
# The cost of riding among cars, as a multiple of the time.
TRAFFIC_ON_ROAD = {Kind.STREET: 0.5, Kind.ROAD: 1.5, Kind.MAIN_ROAD: 3.0}
CROSSING_WAIT_S = {Kind.STREET: 4.0, Kind.ROAD: 8.0, Kind.MAIN_ROAD: 15.0, Kind.MAIN_CROSSROADS: 15.0}
SIGNAL_WAIT_S = 25.0
LIFT_WAIT_S = 60.0
UNSIGNALLED_MAIN_ROAD_S = 180.0
RAILWAY_TRACK_S, TRAM_TRACK_S = 500.0, 150.0
STANCE_WEIGHT = {"allow": 0.1, "avoid": 1.0, "never": 1.0}
STEEP_FROM = 0.6  # of the rider's limit
BRAKING_FROM_PCT, BRAKING_SLOWDOWN = 4.0, 0.05  # each further 1% of descent adds this share to the time
TIGHT_MARGIN_M = 0.2
GRAVITY_MPS2 = 9.81


class Trouble(NamedTuple):
    note: Note | None  # None costs without a warning
    where: Mask
    of_time: Any = 0.0  # cost as a multiple of the riding time
    once_s: Any = 0.0  # cost for passing the whole of it
    gravity: Any = 0.0  # from 0 to 1; the gravest trouble of a route is its worst spot


def price(graph: Graph, limits: Limits) -> tuple[Floats, Records]:
    """For each arc: its cost, which is infinite where the rider cannot pass, and its PRICE."""
    edges = graph.edges
    share = edges["share"][:, None]
    prices = np.zeros((len(edges), 2), PRICE)
    prices["grade_pct"] = each_way(edges["mean_pct"], -edges["mean_pct"])
    grade_pct = np.nan_to_num(prices["grade_pct"])
    effort = 1 + limits.uphill_slowdown * grade_pct.clip(0) + BRAKING_SLOWDOWN * (-grade_pct - BRAKING_FROM_PCT).clip(0)
    effort *= _look_up(TIME_ON_SURFACE, edges["surface"], 1.0)
    riding_s = edges["length_m"][:, None] * effort * np.float32(3.6 / limits.speed_kmh)
    wait_s, danger_s = _road_crossings(graph)
    prices["seconds"] = seconds = riding_s + wait_s + (edges["kind"][:, None] == Kind.LIFT) * share * LIFT_WAIT_S
    if limits.battery_wh:
        prices["energy_wh"] = _energy_wh(edges, limits, grade_pct, seconds)
    strain, prices["steepest_pct"] = _strain(edges, limits)

    cost = (seconds + danger_s).astype(np.float32)
    for trouble in _troubles(edges, limits, strain):
        at = np.nonzero(np.broadcast_to(trouble.where, cost.shape))
        of_time, once_s, gravity = (np.broadcast_to(each, cost.shape)[at] for each in trouble[2:])
        cost[at] += riding_s[at] * of_time + share[at[0], 0] * once_s
        if trouble.note is not None:
            prices["notes"][at] |= 1 << trouble.note
            prices["gravest"][at] = np.where(gravity > prices["gravity"][at], trouble.note, prices["gravest"][at])
            prices["gravity"][at] = np.maximum(gravity, prices["gravity"][at])
    for obstacle in reversed(obstacles(edges, limits)):
        np.copyto(prices["obstacle"], OBSTACLE_KINDS.index(obstacle.kind), where=obstacle.closed)
    cost[prices["obstacle"] > 0] = np.inf
    return cost.ravel(), prices.ravel()


def _energy_wh(edges: Records, limits: Limits, grade_pct: Floats, seconds: Floats) -> Floats:
    """Work against rolling and climbing, through the drive's losses. A descent is free, and charges nothing back."""
    rolling = limits.rolling_resistance * _look_up(ROLLING_ON_SURFACE, edges["surface"], 1.0)
    work_j = limits.mass_kg * GRAVITY_MPS2 * (rolling + grade_pct / 100).clip(0) * edges["length_m"][:, None]
    energy_wh: Floats = (work_j / limits.drive_efficiency + limits.idle_w * seconds) / 3600
    return energy_wh


def _strain(edges: Records, limits: Limits) -> tuple[Floats, Floats]:
    """The share of the rider's limit that the steepest part takes, and its grade."""
    tagged_pct = each_way(edges["climb_pct"], edges["descent_pct"])
    up_pct = np.fmax(tagged_pct, each_way(edges["hill_up_pct"], edges["hill_down_pct"]))
    up, down = up_pct / max(limits.max_uphill_pct, 1), up_pct[:, ::-1] / max(limits.max_downhill_pct, 1)
    return np.maximum(up, down), np.where(up >= down, up_pct, -up_pct[:, ::-1])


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
        danger_s = danger_s + half * UNSIGNALLED_MAIN_ROAD_S * (~signals & (node["road"][:, None] >= Kind.MAIN_ROAD))
    return wait_s, danger_s


def _troubles(edges: Records, limits: Limits, strain: Floats) -> list[Trouble]:
    kind, barrier, surface, sidewalk = (edges[field][:, None] for field in ("kind", "barrier", "surface", "sidewalk"))
    caution = limits.caution
    traffic = _look_up(TRAFFIC_ON_ROAD, edges["kind"]) * STANCE_WEIGHT[limits.roads_without_sidewalk]
    on_rails = has_flag(edges, Flag.RAIL_CROSSING)
    track_s = np.where(has_flag(edges, Flag.TRAM), TRAM_TRACK_S, RAILWAY_TRACK_S) * STANCE_WEIGHT[limits.rail_crossings]
    kerb_cm = np.fmax(edges["kerb_up_cm"], edges["kerb_down_cm"])[:, None]
    is_tight = (edges["width_m"][:, None] < limits.min_width_m + TIGHT_MARGIN_M - 1e-3) | (barrier == Barrier.CHICANE)
    each_edge = 1 / np.maximum(edges["share"][:, None], 1e-3)  # for a trouble of the edge, not of its whole way
    unsurveyed = (surface == Surface.UNKNOWN) & ~has_flag(edges, Flag.VOUCHED_FOR | Flag.SURVEYED)
    maybe_too_steep = (strain > 1) & has_flag(edges, Flag.COARSE_HILLS)
    sidewalk_unknown, strain = sidewalk == Sidewalk.UNKNOWN, strain.clip(max=2)
    # fmt: off
    return [
        Trouble(Note.RAIL_CROSSING, on_rails & ~has_flag(edges, Flag.TRAM), 0, track_s, 0.98),
        Trouble(Note.TRAM_CROSSING, on_rails & has_flag(edges, Flag.TRAM), 0, track_s, 0.85),
        Trouble(Note.MAIN_ROAD_CROSSING, has_flag(edges, Flag.MAIN_ROAD_CROSSING), 0, UNSIGNALLED_MAIN_ROAD_S),
        Trouble(Note.CARRIAGEWAY, among_traffic(edges) & (sidewalk == Sidewalk.SEPARATE), 6 + 4 * traffic, 0, 0.8),
        Trouble(Note.NO_SIDEWALK, among_traffic(edges) & (sidewalk == Sidewalk.NONE), traffic, 0, 0.4 + traffic / 6),
        Trouble(Note.UNKNOWN_SIDEWALK, (kind >= Kind.ROAD) & sidewalk_unknown, 0.15 * caution * traffic, 0, 0.2),
        Trouble(None, (kind >= Kind.SERVICE_ROAD) & sidewalk_unknown, 0.15),
        Trouble(None, kind == Kind.CYCLEWAY, 0.4),
        Trouble(Note.LEVEL_JUMP, has_flag(edges, Flag.LEVEL_JUMP), 0, 300 + 300 * caution, 0.9),
        # Dear enough to be no short cut, yet a rider can leave or reach a home on a private drive.
        Trouble(Note.PRIVATE, has_flag(edges, Flag.PRIVATE), 5, 1200, 0.7),
        Trouble(Note.MAYBE_TOO_STEEP, maybe_too_steep, 6 * strain**2, 0, 0.9 + strain / 100),
        Trouble(Note.STEEP, (strain > STEEP_FROM) & ~maybe_too_steep, 2 * strain**2, 0, 0.85 * strain.clip(max=1)),
        Trouble(Note.KERB, kerb_cm > 3, 0, 30, 0.65),
        Trouble(None, kerb_cm > 0, 0, 2),
        Trouble(Note.RAMP_BESIDE_STEPS, barrier == Barrier.RAMP_BESIDE_STEPS, 0.5, 30, 0.5),
        Trouble(Note.ROUGH_SURFACE, surface >= Surface.ROUGH, 1.5 + 2.5 * (surface > Surface.ROUGH), 0, 0.55),
        Trouble(None, surface == Surface.UNEVEN, 0.15),
        Trouble(Note.NARROW, is_tight | has_flag(edges, Flag.WIDTH_UNKNOWN), 0.5, 45, 0.6),
        Trouble(Note.LIMITED, has_flag(edges, Flag.LIMITED), 0.5, 45, 0.6),
        Trouble(Note.UNKNOWN_BARRIER, barrier == Barrier.UNKNOWN, 0, 30 + 120 * caution, 0.7),
        Trouble(Note.GATE, barrier == Barrier.GATE, 0, 30 + 30 * caution, 0.4),
        Trouble(None, barrier == Barrier.BOLLARD, 0, 3),
        Trouble(Note.HOURS, edges["hours"][:, None] > 0, 0, 5 * caution, 0.25),
        Trouble(Note.LIFT, kind == Kind.LIFT, 0, 400 if limits.lifts == "avoid" else 20, 0.3),
        Trouble(Note.UNKNOWN_SLOPE, has_flag(edges, Flag.SLOPED), 0.6 * caution, 10 * caution, 0.45),
        Trouble(Note.UNKNOWN_KERB, has_flag(edges, Flag.KERB_UNKNOWN), 0, 20 * caution * each_edge, 0.15),
        Trouble(Note.UNKNOWN_SURFACE, unsurveyed & (kind == Kind.TRAIL), 1.0 * caution, 0, 0.35),
        Trouble(Note.UNKNOWN_HILLS, ~has_flag(edges, Flag.HILLS_KNOWN)),
        Trouble(Note.UNSURVEYED, unsurveyed, 0.05 * caution * (kind < Kind.SERVICE_ROAD)),
        Trouble(None, ~has_flag(edges, Flag.COVERED) & limits.prefer_cover, 1.0),
    ]
    # fmt: on
