"""What closes an arc to a rider: a barrier that no chair passes, or a measure beyond one of their limits."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from routing.facts import Barrier, Flag, Kind, Sidewalk, Surface
from routing.geo import Floats, Mask, Records
from routing.rider import Limits

ROUNDING = 1e-3  # facts are stored in single precision
BARRIER_KINDS = {each: each.name.lower() for each in Barrier if each >= Barrier.STEPS}
# An arc's price holds the number of the first of these that closes it.
OBSTACLE_KINDS = (
    *("", *BARRIER_KINDS.values(), "one_way", "impassable_surface", "kerb", "uphill", "downhill", "cross_slope"),
    *("narrow", "surface", "no_sidewalk", "lift", "rail_crossing"),
)


class Obstacle(NamedTuple):
    """One reason to close arcs. The arrays broadcast to a row for each edge and a column for each direction."""

    kind: str
    closed: Mask
    limit: str | None = None  # the one that would have to change
    measure: Floats | None = None


def each_way(forward: NDArray[Any], backward: NDArray[Any]) -> NDArray[Any]:
    return np.column_stack((forward, backward))


def has_flag(edges: Records, flag: int) -> Mask:
    found: Mask = edges["flags"][:, None] & flag > 0
    return found


def among_traffic(edges: Records) -> Mask:
    """Roads on which the chair is known to share the carriageway."""
    return ((edges["kind"] >= Kind.STREET) & (edges["sidewalk"] >= Sidewalk.NONE))[:, None]


def obstacles(edges: Records, limits: Limits) -> list[Obstacle]:
    """Most decisive first. A measure that nobody took is NaN, which exceeds no limit."""

    def over(kind: str, measure: Floats, limit: str) -> Obstacle:
        return Obstacle(kind, measure > getattr(limits, limit) + ROUNDING, limit, measure)

    def refused(kind: str, limit: str, where: Mask) -> Obstacle:
        return Obstacle(kind, where & (getattr(limits, limit) == "never"), limit)

    barrier, surface, width_m = (edges[field][:, None] for field in ("barrier", "surface", "width_m"))
    climb_pct = each_way(edges["climb_pct"], edges["descent_pct"])
    kerb_up_cm = each_way(edges["kerb_up_cm"], edges["kerb_down_cm"])
    is_short = edges["slope_run_m"][:, None] <= limits.short_ramp_m
    is_ramp = is_short & (climb_pct.max(axis=1, keepdims=True) <= limits.max_short_ramp_pct + ROUNDING)
    hill_pct = each_way(edges["hill_up_pct"], edges["hill_down_pct"]) * ~has_flag(edges, Flag.COARSE_HILLS)
    climb_pct = np.fmax(np.where(is_ramp, 0, climb_pct), hill_pct)
    one_way = each_way(has_flag(edges, Flag.BACKWARD_ONLY), has_flag(edges, Flag.FORWARD_ONLY))
    return [
        *(Obstacle(kind, barrier == each) for each, kind in BARRIER_KINDS.items()),
        Obstacle("one_way", one_way),
        Obstacle("impassable_surface", surface == Surface.IMPASSABLE),
        over("kerb", kerb_up_cm, "max_kerb_up_cm"),
        over("kerb", kerb_up_cm[:, ::-1], "max_kerb_down_cm"),
        over("uphill", climb_pct, "max_uphill_pct"),
        over("downhill", climb_pct[:, ::-1], "max_downhill_pct"),
        over("cross_slope", edges["cross_slope_pct"][:, None], "max_cross_slope_pct"),
        Obstacle("narrow", width_m < limits.min_width_m - ROUNDING, "min_width_m", width_m),
        Obstacle("surface", surface > Surface[limits.worst_surface.upper()], "worst_surface", surface),
        refused("no_sidewalk", "roads_without_sidewalk", among_traffic(edges)),
        refused("lift", "lifts", edges["kind"][:, None] == Kind.LIFT),
        refused("rail_crossing", "rail_crossings", has_flag(edges, Flag.RAIL_CROSSING)),
    ]
