"""The reader of Japan's 歩行空間ネットワークデータ, in the codes of 2018 and of 2024.

The survey gives bands, not measures. Each band counts as its worst end, and one with no end as a typical bad case.
"""

import math
from collections.abc import Sequence
from math import nan

from routing.facts import Barrier, Facts, Flag, Kind, Sidewalk
from routing.importer.draft import Draft, Vertex
from routing.importer.geojson import Feature, Place
from routing.tables import Row

CREDIT = "出典: 国土交通省 歩行空間ネットワークデータ (加工して作成)"
LINK_COLUMNS = ("start_id", "end_id", "route_type", "vtcl_slope", "lev_diff", "width")
NODE_COLUMNS = ("node_id", "lat", "lon")
UNKNOWN = 99

# Steepest climb, steepest descent and mean grade, from start to end.
SLOPES_2018 = {1: (5, 5, 0), 2: (10, 0, 7), 3: (0, 10, -7)}
SLOPES_2024 = {
    1: (0, 0, 0),
    2: (5, 5, 0),
    3: (8, 0, 6.5),
    4: (0, 8, -6.5),
    5: (18, 0, 12),
    6: (0, 18, -12),
    7: (35, 0, 25),
    8: (0, 35, -25),
}
STEP_CM_2018 = {1: 2, 2: 12}
STEP_CM_2024 = {1: 0, 2: 2, 3: 5, 4: 10, 5: 15}
WIDTH_M = {1: 0.7, 2: 1.0, 3: 2.0, 4: 3.0}
STRUCTURES = {
    1: Facts(Kind.SIDEWALK),
    2: Facts(Kind.STREET, sidewalk=Sidewalk.NONE),
    3: Facts(Kind.CROSSING),
    4: Facts(Kind.CROSSING),
    5: Facts(flags=Flag.OFF_GROUND | Flag.COVERED),  # an underpass
    6: Facts(flags=Flag.OFF_GROUND),  # a footbridge
    7: Facts(Kind.CORRIDOR, flags=Flag.OFF_GROUND | Flag.COVERED),
    8: Facts(),
}
MOVING_WALKWAY, LEVEL_CROSSING, LIFT, ESCALATOR, STAIRS = 2, 3, 4, 5, 6
LIFTS_WITH_NO_ROOM = (2, 4)
FLAGS = {
    "route_type": {MOVING_WALKWAY: Flag.LIMITED, LEVEL_CROSSING: Flag.RAIL_CROSSING},
    "direction": {2: Flag.FORWARD_ONLY, 3: Flag.BACKWARD_ONLY},
    "tfc_signal": dict.fromkeys((2, 3, 4), Flag.SIGNALS),
    "roof": {2: Flag.COVERED},
    "tfc_restr": {2: Flag.PRIVATE, 3: Flag.PRIVATE},
}
HIGHEST_CODES = {"rt_struct": 8, "route_type": 7, "direction": 3, "width": 4, "vtcl_slope": 8, "lev_diff": 5}


def read_mlit(link_files: Sequence[Sequence[Feature]], nodes: Sequence[Feature], draft: Draft) -> None:
    """A link from a CSV file has no places of its own, and takes those of its nodes."""
    listed = {node.row.cells["node_id"]: node for node in nodes}
    vertices: dict[str, Vertex] = {}

    def end(link: Feature, column: str, own: list[Place]) -> tuple[Vertex, float]:
        name = link.row.cells.get(column, "")
        if not name or not (own or name in listed):
            raise link.row.error(f"{column} {name[:40]!r} is in no node file. Import the node file with the link file.")
        if name not in vertices:
            vertices[name] = (next(draft.ids), *(own or listed[name].places)[0])
        node = listed[name].row if name in listed else None
        floor = next((node.number(key) for key in ("floor", "ordinal") if node and node.cells.get(key)), nan)
        return vertices[name], nan if floor == UNKNOWN else floor

    for links in link_files:
        # Code 2 is a barrier in one version and harmless in the other, and no field names the version.
        is_2024 = any(
            "rank" in row.cells or 3 < _code(row, "vtcl_slope") < UNKNOWN or 2 < _code(row, "lev_diff") < UNKNOWN
            for row, _ in links
        )
        for link in links:
            (start, one_floor), (finish, other_floor) = (
                end(link, "start_id", link.places[:1]),
                end(link, "end_id", link.places[-1:]),
            )
            between = [(next(draft.ids), *place) for place in link.places[1:-1]]
            facts = _facts(link.row, is_2024)
            if not math.isnan(one_floor + other_floor):
                facts = facts._replace(
                    lowest_level=min(one_floor, other_floor), highest_level=max(one_floor, other_floor)
                )
            draft.add_way([start, *between, finish], facts, link.row.cells.get("st_name", ""))
    draft.credits.append(CREDIT)


def _code(row: Row, column: str) -> int:
    code = row.number(column) if row.cells.get(column) else UNKNOWN
    if column in HIGHEST_CODES and code != UNKNOWN and code not in range(1, HIGHEST_CODES[column] + 1):
        raise row.error(
            f"{column} is {code:g}, which is not a code of 2018 or 2024. Use the data in one of those versions."
        )
    return int(code)


def _facts(row: Row, is_2024: bool) -> Facts:
    facts = STRUCTURES.get(_code(row, "rt_struct"), Facts())
    flags = facts.flags | Flag.SURVEYED
    for column, meanings in FLAGS.items():
        flags |= meanings.get(_code(row, column), 0)
    facts = facts._replace(flags=flags, width_m=WIDTH_M.get(_code(row, "width"), nan))
    route_type = _code(row, "route_type")
    if route_type == LIFT:
        too_small = _code(row, "elevator") in LIFTS_WITH_NO_ROOM
        # Its width is the shaft's band, and whether a chair fits is what `elevator` says.
        return facts._replace(kind=Kind.LIFT, barrier=Barrier.NO_WHEELCHAIRS * too_small, width_m=nan)
    if route_type in (ESCALATOR, STAIRS):
        return facts._replace(kind=Kind.STEPS, barrier=Barrier.STEPS if route_type == STAIRS else Barrier.ESCALATOR)
    climb_pct, descent_pct, mean_pct = (SLOPES_2024 if is_2024 else SLOPES_2018).get(
        _code(row, "vtcl_slope"), (nan,) * 3
    )
    step_cm = (STEP_CM_2024 if is_2024 else STEP_CM_2018).get(_code(row, "lev_diff"), nan)
    flags |= Flag.KERB_UNKNOWN * math.isnan(step_cm) | Flag.SLOPED * math.isnan(mean_pct)
    facts = facts._replace(climb_pct=climb_pct, descent_pct=descent_pct, mean_pct=mean_pct)
    return facts._replace(flags=flags, kerb_up_cm=step_cm, kerb_down_cm=step_cm)
