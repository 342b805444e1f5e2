"""What the planner finds. `routing.answer` writes it out."""

from typing import NamedTuple

from routing.geo import Floats, Ints, Position, Records
from routing.hazards import Hazard


class Met(NamedTuple):
    """A hazard on a route."""

    hazard: Hazard
    at_m: float
    probability: float  # that it is there, and on this way
    blocks: bool


class Route(NamedTuple):
    legs: Records
    line: Floats  # lon, lat
    steps: Ints  # the columns are in `routing.kernels.narration`
    spans: Ints
    notes: Ints  # bit, first and end row of `spans`, metres
    distance_m: float
    duration_s: float
    hazards: list[Met]
    delay_s: float


class Blocker(NamedTuple):
    """Something that this rider cannot pass."""

    kind: str
    position: Position
    limit: str | None = None  # the limit that would have to change,
    measure: float | str | None = None  # and to what
    step_count: int = 0
    hazard: Hazard | None = None


class Gap(NamedTuple):
    """The stretch between a point that was asked for and the end of the routes."""

    metres: float = 0.0
    blockers: tuple[Blocker, ...] = ()


class Plan(NamedTuple):
    start: Position
    end: Position
    routes: list[Route]  # best first
    blocked_by: list[Blocker]  # when there is no route
    start_gap: Gap = Gap()
    end_gap: Gap = Gap()
