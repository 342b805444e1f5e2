"""What the planner is asked, and what it finds. `routing.answer` writes it out."""

from datetime import datetime
from typing import NamedTuple

from routing.geo import Floats, Ints, Position, Records
from routing.hazards import Hazard
from routing.kernels.appraisal import Worst
from routing.rider import Limits

MOST_ROUTES = 3


class Trip(NamedTuple):
    start: Position
    end: Position
    limits: Limits
    routes: int = MOST_ROUTES
    when: datetime | None = None  # of setting off; with none, opening hours are only announced
    battery_pct: float | None = None  # with none, the battery is taken to be full


class Met(NamedTuple):
    """A hazard on a route."""

    hazard: Hazard
    at_m: float
    probability: float  # that it is there, and on this way
    blocks: bool


class Lift(NamedTuple):
    at_m: float
    position: Position
    is_essential: bool  # there is no route without it


class Route(NamedTuple):
    legs: Records
    line: Floats  # lon, lat
    steps: Ints  # the columns are in `routing.kernels.narration`
    distance_m: float
    duration_s: float
    spans: Ints
    notes: Ints  # bit, first and end row of `spans`, metres
    slopes: Floats
    worst: Worst
    energy_wh: float
    return_energy_wh: float
    uses_lift: bool
    has_hours: bool  # some part of it is open only at certain times
    hazards: list[Met]
    delay_s: float
    lifts: tuple[Lift, ...] = ()


class Direct(NamedTuple):
    """The way that someone on foot would take, which shows what a route avoids."""

    obstacles: Floats  # as `routing.kernels.appraisal` tallies them
    notes: Ints  # as in a route
    distance_m: float
    hazards: list[Met]


class Blocker(NamedTuple):
    """Something that this rider cannot pass."""

    kind: str
    position: Position
    limit: str | None = None  # the limit that would have to change,
    measure: float | str | None = None  # and to what
    step_count: int = 0
    hazard: Hazard | None = None
    hours: str = ""


class Gap(NamedTuple):
    """The stretch between a point that was asked for and the end of the routes."""

    metres: float = 0.0
    blockers: tuple[Blocker, ...] = ()


class Plan(NamedTuple):
    trip: Trip
    routes: list[Route]  # best first
    blocked_by: list[Blocker]  # when there is no route
    start_gap: Gap = Gap()
    end_gap: Gap = Gap()
    direct: Direct | None = None
