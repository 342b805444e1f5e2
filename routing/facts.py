"""What the network knows about a way, whichever file it came from and whoever rides it.

A measure that nobody took is NaN. Measures with a direction hold for the way as it is drawn.
"""

from enum import IntEnum
from math import nan
from typing import NamedTuple

import numpy as np


class Kind(IntEnum):
    """What a way is. Those shared with cars come last, in order of their traffic."""

    PATH = 0
    SIDEWALK = 1
    CROSSING = 2
    PEDESTRIAN_STREET = 3
    SQUARE = 4
    CORRIDOR = 5
    PLATFORM = 6
    CYCLEWAY = 7
    TRAIL = 8
    STEPS = 9
    LIFT = 10
    SERVICE_ROAD = 11
    STREET = 12
    ROAD = 13
    MAIN_ROAD = 14
    MAIN_CROSSROADS = 15  # of a node only: two main roads cross, so even a rider on one of them crosses the other


class Barrier(IntEnum):
    """Something across the way. No chair passes those from STEPS on."""

    NONE = 0
    BOLLARD = 1
    GATE = 2
    CHICANE = 3
    UNKNOWN = 4
    RAMP_BESIDE_STEPS = 5
    STEPS = 6
    ESCALATOR = 7
    STILE = 8
    TURNSTILE = 9
    KISSING_GATE = 10
    OBSTRUCTION = 11
    FORD = 12
    NO_WHEELCHAIRS = 13
    NO_ENTRY = 14


class Surface(IntEnum):
    """How hard the ground is to roll on, best first."""

    UNKNOWN = 0
    SMOOTH = 1
    UNEVEN = 2
    ROUGH = 3
    LOOSE = 4
    IMPASSABLE = 5


class Sidewalk(IntEnum):
    """Where a chair rides on a road."""

    UNKNOWN = 0
    LEFT = 1
    RIGHT = 2
    BOTH = 3
    NONE = 4
    SEPARATE = 5  # drawn as its own way, so this one is the carriageway


class Side(IntEnum):
    """The side of its street that a sidewalk is on."""

    NONE = 0
    LEFT = 1
    RIGHT = 2


class Flag(IntEnum):
    """The bits of `Facts.flags`."""

    COVERED = 1 << 0
    OFF_GROUND = 1 << 1  # a bridge, a tunnel or a building's inside
    FORWARD_ONLY = 1 << 2
    BACKWARD_ONLY = 1 << 3
    RAIL_CROSSING = 1 << 4
    SIGNALS = 1 << 5
    PRIVATE = 1 << 6
    SLOPED = 1 << 7  # by an unknown amount
    KERB_UNKNOWN = 1 << 8
    VOUCHED_FOR = 1 << 9  # a mapper says that wheelchairs pass
    LIMITED = 1 << 10  # a mapper says that they pass with difficulty
    LEVEL_JUMP = 1 << 11  # the floor changes, and the map does not say how
    WIDTH_UNKNOWN = 1 << 12  # a width is given but cannot be read, or is only called narrow
    CROSSING_POINT = 1 << 13  # on a road's centre line, standing for both its kerbs
    ENTRANCE = 1 << 14
    TRAM = 1 << 15  # of a rail crossing
    SURVEYED = 1 << 16  # from a survey of sidewalks
    NOT_DRAWN = 1 << 17  # a line across a square, or one that joins a survey to the map
    HILLS_KNOWN = 1 << 18
    COARSE_HILLS = 1 << 19
    MAIN_ROAD_CROSSING = 1 << 20  # with no signal, where the map has no junction to show it


class Facts(NamedTuple):
    """One way, or one point on a way, as a reader reports it."""

    kind: int = Kind.PATH
    barrier: int = Barrier.NONE
    surface: int = Surface.UNKNOWN
    sidewalk: int = Sidewalk.UNKNOWN
    flags: int = 0
    step_count: int = 0
    hours: int = 0  # the number of its opening hours among the network's texts
    width_m: float = nan
    climb_pct: float = nan  # the steepest uphill part
    descent_pct: float = nan  # the steepest downhill part
    mean_pct: float = nan  # from end to end, uphill positive
    cross_slope_pct: float = nan
    kerb_up_cm: float = nan  # a kerb that faces an unknown way is both up and down
    kerb_down_cm: float = nan
    lowest_level: float = nan
    highest_level: float = nan


_WHOLE_NUMBERS = dict.fromkeys(("kind", "barrier", "surface", "sidewalk"), "u1")
_WHOLE_NUMBERS |= dict.fromkeys(("flags", "step_count", "hours"), "i4")
FACTS = np.dtype([(name, _WHOLE_NUMBERS.get(name, "f4")) for name in Facts._fields])
