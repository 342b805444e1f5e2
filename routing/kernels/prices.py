"""What `routing.costs` works out for each arc, beside its cost, for the kernels that describe a route."""

from enum import IntEnum

import numpy as np


class Note(IntEnum):
    """What a route warns of, as bit numbers, gravest first."""

    RAIL_CROSSING = 0
    MAYBE_TOO_STEEP = 1
    LEVEL_JUMP = 2
    MAIN_ROAD_CROSSING = 3
    TRAM_CROSSING = 4
    CARRIAGEWAY = 5
    NO_SIDEWALK = 6
    PRIVATE = 7
    STEEP = 8
    KERB = 9
    ROUGH_SURFACE = 10
    NARROW = 11
    LIMITED = 12
    UNKNOWN_BARRIER = 13
    RAMP_BESIDE_STEPS = 14
    GATE = 15
    LIFT = 16
    HOURS = 17
    UNKNOWN_SLOPE = 18
    UNKNOWN_KERB = 19
    UNKNOWN_SIDEWALK = 20
    UNKNOWN_SURFACE = 21
    UNKNOWN_HILLS = 22
    UNSURVEYED = 23  # given as a share of the route, and not as a warning


PRICE = np.dtype(
    [
        ("seconds", "f4"),
        ("energy_wh", "f4"),
        ("grade_pct", "f4"),  # the mean; NaN if unknown
        ("steepest_pct", "f4"),  # the climb or descent that takes most of the rider's limit
        ("notes", "i4"),
        ("gravity", "f4"),  # of the gravest note
        ("gravest", "u2"),
        ("obstacle", "u2"),  # 0 if the rider can pass
    ]
)
