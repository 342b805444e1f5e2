"""Route and position become progress. A pure step: the caller brings the time, and keeps the state."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from routing.geo import Line, Position, apart_m, metres_per_degree
from routing.kernels.narration import AT_M, DISTANCE_M, DURATION_S
from routing.plan import Route

OFF_ROUTE_M = 18.0  # plus the fix's own error
OFF_ROUTE_AFTER_S = 4.0
USELESS_ACCURACY_M = 35.0
ARRIVED_WITHIN_M = 5.0
FASTEST_MPS = 4.0
LOOK_AROUND_M = 40.0
CATCH_UP = 2.0  # metres along the route for each that the fix has moved, at most
JUMP_COST = 0.25  # metres from the line that a metre's jump along it is worth


class Tracking(StrEnum):
    ON_ROUTE = "on-route"
    UNSURE = "unsure"
    OFF_ROUTE = "off-route"
    ARRIVED = "arrived"


class Progress(NamedTuple):
    matched_s: float  # when the position last fitted the route
    matched: Position | None = None  # and what it was
    along_m: float = 0.0
    tracking: Tracking = Tracking.ON_ROUTE
    astray_since_s: float | None = None


def advance(line: Line, progress: Progress, position: Position, now_s: float, *, lead_in_m: float = 0.0) -> Progress:
    """`lead_in_m` is how far the route starts from where the rider was, which they have to cover unguided."""
    if progress.tracking == Tracking.ARRIVED:
        return progress
    if position.accuracy_m > USELESS_ACCURACY_M:
        return progress._replace(tracking=Tracking.UNSURE, astray_since_s=None)
    reach_m = LOOK_AROUND_M + FASTEST_MPS * (now_s - progress.matched_s)
    if progress.matched:
        # A fix that stays beside a later part of the route has not ridden there.
        reach_m = min(reach_m, CATCH_UP * apart_m(progress.matched, position) + 0.5)
    along_m, off_m = _match(line, position, progress.along_m, reach_m)
    if off_m <= OFF_ROUTE_M + position.accuracy_m + (lead_in_m if along_m < LOOK_AROUND_M else 0):
        arrived = along_m >= line.length_m - ARRIVED_WITHIN_M
        return Progress(now_s, position, along_m, Tracking.ARRIVED if arrived else Tracking.ON_ROUTE)
    since_s = now_s if progress.astray_since_s is None else progress.astray_since_s
    tracking = Tracking.OFF_ROUTE if now_s - since_s >= OFF_ROUTE_AFTER_S else Tracking.UNSURE
    return progress._replace(tracking=tracking, astray_since_s=since_s)


def _match(line: Line, position: Position, last_m: float, reach_m: float) -> tuple[float, float]:
    """The distance along and from the line. Where it doubles back, the part nearest to the last match wins."""
    part = line.between(max(0.0, last_m - reach_m), min(line.length_m, last_m + reach_m))
    points = (part - (position.lon, position.lat)) * metres_per_degree(position.lat)
    steps = np.diff(points, axis=0)
    lengths_m = np.hypot(*steps.T)
    shares = np.clip(-(points[:-1] * steps).sum(axis=1) / np.maximum(lengths_m**2, 1e-12), 0, 1)
    off_m = np.hypot(*(points[:-1] + steps * shares[:, None]).T)
    along_m = max(0.0, last_m - reach_m) + np.cumsum(lengths_m) - lengths_m * (1 - shares)
    best = np.argmin(off_m + JUMP_COST * np.abs(along_m - last_m))
    return float(along_m[best]), float(off_m[best])


def next_step(route: Route, along_m: float) -> int:
    """The number of the step whose move comes next."""
    return min(int(np.searchsorted(route.steps[:, AT_M], along_m, side="right")), len(route.steps) - 1)


def seconds_left(route: Route, along_m: float) -> float:
    steps = route.steps
    ahead = np.clip((steps[:, AT_M] + steps[:, DISTANCE_M] - along_m) / np.maximum(steps[:, DISTANCE_M], 1), 0, 1)
    return float(ahead @ steps[:, DURATION_S])
