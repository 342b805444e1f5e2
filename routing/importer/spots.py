"""What is mapped on a node moves onto the arms that it stands across, so that search needs no turn tables.

The arm is detached from the node and joined to it again by a spot: an edge of no length, drawn outwards.
"""

from collections import Counter
from collections.abc import Iterator
from math import isnan, nan
from typing import NamedTuple

import numpy as np

from routing.facts import FACTS, Barrier, Facts, Flag, Kind, Surface
from routing.geo import Ints, Records
from routing.network import EDGE

KERB_TO_ROAD_M = 25.0
_CROSSING_FLAGS = Flag.RAIL_CROSSING | Flag.MAIN_ROAD_CROSSING
_ACROSS_ROADS = (Barrier.GATE, Barrier.OBSTRUCTION, Barrier.NO_ENTRY, Barrier.FORD)
_PASSING_FLAGS = _CROSSING_FLAGS | Flag.TRAM | Flag.PRIVATE | Flag.LIMITED | Flag.WIDTH_UNKNOWN


class Arm(NamedTuple):
    """An edge as seen from one of its nodes."""

    arc: int  # that leaves the node
    kind: int
    way: int
    next_point: int
    leads_to_road: bool
    lowest_level: float
    highest_level: float
    slopes: bool


class Spot(NamedTuple):
    arc: int
    facts: Facts
    share: float = 1.0
    also: tuple[int, ...] = ()  # other arms that stay joined to this one, behind the spot


def add_spots(
    edges: Records, nodes: Records, points: dict[int, Facts], point_ids: Ints, unknown_kerbs: Ints
) -> tuple[Records, int]:
    """The edges with their spots, and the number of nodes that this added."""
    by_arc = {arc: [Spot(arc, Facts(flags=Flag.KERB_UNKNOWN))] for arc in unknown_kerbs.tolist()}
    for node, arms in _arms(edges, nodes, points, point_ids):
        point = points.get(node, Facts())
        for spot in (*_kerbs(point, arms), *_barriers(point, arms), *_level_changes(point, arms)):
            by_arc.setdefault(spot.arc, []).append(spot)
    # Those that take several arms come first, and so lie nearest to the node.
    spots = sorted((spot for on_arm in by_arc.values() for spot in on_arm), key=lambda spot: not spot.also)
    arcs = np.array([spot.arc for spot in spots], np.int64)
    added = edges[arcs // 2]  # a spot keeps its arm's name, so that it starts no instruction of its own
    facts = np.array([spot.facts for spot in spots], FACTS)
    facts["kind"] = np.where(facts["kind"] == Kind.LIFT, Kind.LIFT, added["kind"])
    facts["surface"] = Surface.SMOOTH
    facts["flags"] |= added["flags"] & Flag.SURVEYED
    for kept in ("sidewalk", "lowest_level", "highest_level"):
        facts[kept] = added[kept]
    added[list(Facts._fields)] = facts
    added["first_vertex"] = added["last_vertex"] = np.where(arcs & 1, added["last_vertex"], added["first_vertex"])
    added["length_m"] = added["slope_run_m"] = 0
    added["share"] = [spot.share for spot in spots]
    for number, spot in enumerate(spots):
        added["tail"][number] = edges["head" if spot.arc & 1 else "tail"][spot.arc // 2]
        for arc in (spot.arc, *spot.also):
            added["head"][number] = edges["head" if arc & 1 else "tail"][arc // 2] = len(nodes) + number
    return np.concatenate((edges, added), dtype=EDGE), len(spots)


def _arms(edges: Records, nodes: Records, points: dict[int, Facts], point_ids: Ints) -> Iterator[tuple[int, list[Arm]]]:
    """The arms of each node that has facts, or a way on a named floor."""
    ends = np.column_stack((edges["tail"], edges["head"])).ravel()
    matters = np.zeros(len(nodes), np.bool_)
    matters[list(points)] = matters[ends[np.repeat(~np.isnan(edges["lowest_level"]), 2)]] = True
    arcs = np.flatnonzero(matters[ends])
    arcs = arcs[np.argsort(ends[arcs], kind="stable")]
    own = edges[arcs // 2]
    columns = (
        arcs,
        own["kind"],
        own["way"],
        point_ids[np.where(arcs & 1, own["last_vertex"] - 1, own["first_vertex"] + 1)],
        (nodes["road"][ends[arcs ^ 1]] > 0) & (own["length_m"] < KERB_TO_ROAD_M) & (own["kind"] != Kind.SIDEWALK),
        own["lowest_level"],
        own["highest_level"],
        (own["flags"] & Flag.SLOPED > 0) | (own["climb_pct"] + own["descent_pct"] > 0) | (own["kind"] == Kind.LIFT),
    )
    arms = list(map(Arm._make, zip(*(column.tolist() for column in columns), strict=True)))
    found, starts, counts = (part.tolist() for part in np.unique(ends[arcs], return_index=True, return_counts=True))
    for node, start, count in zip(found, starts, counts, strict=True):
        if count > 1:
            yield node, arms[start : start + count]


def _across_all(arms: list[Arm], facts: Facts) -> list[Spot]:
    """No way through the node avoids it, and every way through meets it once in all."""
    return [Spot(arms[0].arc, facts)] if len(arms) == 2 else [Spot(arm.arc, facts, 0.5) for arm in arms]


def _is_fork(arms: list[Arm]) -> bool:
    return len({arm.next_point for arm in arms}) > 2  # ways drawn over each other do not make one


def _side_arms(arms: list[Arm]) -> list[Arm]:
    """The arms that branch off the one greatest way through a fork. Empty if no way stands out."""
    greatest = max(arm.kind for arm in arms)
    through = [arm for arm in arms if arm.kind == greatest]
    if greatest < Kind.SERVICE_ROAD or len(through) < 2 or not _is_fork(arms):
        return []
    return [arm for arm in arms if arm.kind < greatest]


def _kerbs(point: Facts, arms: list[Arm]) -> list[Spot]:
    height_cm, unknown = point.kerb_up_cm, point.flags & Flag.KERB_UNKNOWN
    if not (height_cm > 0 or unknown):
        return []
    level_cm = nan if unknown else 0.0
    up = Facts(flags=unknown, kerb_up_cm=height_cm, kerb_down_cm=level_cm)
    down = Facts(flags=unknown, kerb_up_cm=level_cm, kerb_down_cm=height_cm)
    either = Facts(flags=unknown, kerb_up_cm=height_cm, kerb_down_cm=height_cm)
    on_foot = [arm for arm in arms if arm.kind < Kind.SERVICE_ROAD]
    if len(on_foot) < len(arms):
        if point.flags & Flag.CROSSING_POINT or (on_foot and (_is_fork(arms) or len(arms) == 2)):
            return [Spot(arm.arc, up) for arm in on_foot]
        return [Spot(arm.arc, up) for arm in _side_arms(arms)] or _across_all(arms, either)
    if len(arms) > 2 and not _is_fork(arms):
        return _across_all(arms, either)
    roadward = [2 * arm.leads_to_road + (arm.kind == Kind.CROSSING) for arm in arms]
    if lower := [arm for arm, rank in zip(arms, roadward, strict=True) if rank > min(roadward)]:
        return [Spot(arm.arc, down) for arm in lower]
    through = [way for way, count in Counter(arm.way for arm in arms).items() if count == 2]
    sidewalk = [arm for arm in arms if arm.kind == Kind.SIDEWALK]
    if len(sidewalk) > 2:
        sidewalk = [arm for arm in sidewalk if [arm.way] == through]
    if len(sidewalk) == 2 < len(arms):
        return [Spot(arm.arc, either) for arm in arms if arm not in sidewalk]
    return _across_all(arms, either)


def _barriers(point: Facts, arms: list[Arm]) -> list[Spot]:
    flags = point.flags & _PASSING_FLAGS
    if not (point.barrier or flags or point.kind == Kind.LIFT or point.width_m > 0 or point.hours):
        return []
    facts = Facts(
        point.kind,
        point.barrier,
        flags=flags | point.flags & Flag.VOUCHED_FOR,
        hours=point.hours,
        width_m=point.width_m,
    )
    if flags & _CROSSING_FLAGS:
        return _across_all(arms, facts)
    if point.kind == Kind.LIFT:
        return _between_floors(arms, facts)
    if (
        point.flags & Flag.CROSSING_POINT
        and any(arm.kind >= Kind.SERVICE_ROAD for arm in arms)
        and _bars_crossing(point)
    ):
        return [Spot(arm.arc, facts, 0.5) for arm in arms if arm.kind < Kind.SERVICE_ROAD]
    side_arms = _side_arms(arms)
    spots = [Spot(arm.arc, facts) for arm in side_arms]
    if spots and point.barrier in _ACROSS_ROADS:
        # On a junction, a gate may be meant for either way. A lane is often gated, and a public street seldom.
        road = [arm for arm in arms if arm not in side_arms]
        if road[0].kind < Kind.STREET:
            return _across_all(arms, facts)
        if point.barrier > Barrier.GATE:
            spots += _across_all(road, Facts(barrier=Barrier.UNKNOWN))
    return spots or _across_all(arms, facts)


def _between_floors(arms: list[Arm], lift: Facts) -> list[Spot]:
    """Whoever passes a lift's door and stays on one floor does not use it."""
    floors: dict[object, list[int]] = {}
    for arm in arms:
        floor = ("level", arm.lowest_level) if arm.lowest_level == arm.highest_level else ("way", arm.way)
        floors.setdefault(floor, []).append(arm.arc)
    if len(floors) == 1:
        return _across_all(arms, lift)
    return [Spot(first, lift, 0.5, tuple(others)) for first, *others in floors.values()]


def _bars_crossing(point: Facts) -> bool:
    """A crossing that is not for wheelchairs stops nobody who rides along the road."""
    return point.barrier == Barrier.NO_WHEELCHAIRS


def _level_changes(point: Facts, arms: list[Arm]) -> list[Spot]:
    """Ways on different floors that share a node, with no lift or slope to explain it."""
    floors = [
        (arm, 0.0, 0.0) if isnan(arm.lowest_level) else (arm, arm.lowest_level, arm.highest_level)
        for arm in arms
        if not (arm.slopes and (isnan(arm.lowest_level) or arm.lowest_level == arm.highest_level))
    ]
    if point.kind == Kind.LIFT or not floors:
        return []
    # A building counts its floors from its own ground, which may be a storey off the street's.
    slack = 1.0 if point.flags & Flag.ENTRANCE else 0.5
    _, low, high = min(floors, key=lambda floor: min(abs(floor[1]), abs(floor[2])))
    jump = Facts(flags=Flag.LEVEL_JUMP)
    return [Spot(arm.arc, jump) for arm, lowest, highest in floors if lowest > high + slack or highest < low - slack]
