"""Where the chair is along its route, and whether it is still on it."""

import math
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from routing.geo import Line, Position, apart_m, metres_per_degree
from routing.guidance.fit import Fit, fitted

NEAR_M = 14.0  # plus the fix's own error; farther off, the match is unsure
FAR_M, FAR_FOR_S = 25.0, 15.0  # plus twice that error; this is off the route whatever the course says
LITTLE_DOUBT = 3.0
SURE_DOUBT = 6.5  # a wrong turn, if the position bears it out by being
ASIDE_M, BACK_M = 8.0, 15.0  # this far from the route, or back along it
USELESS_ACCURACY_M = 35.0
ARRIVED_WITHIN_M = 5.0
STILL_BELOW_MPS = 0.3
FASTEST_MPS = 4.0
LOOK_AROUND_M = 40.0
CATCH_UP = 2.0  # metres along the route for each that the fix has moved, at most
JUMP_COST = 0.25  # metres from the line that a metre's jump along it is worth
LONGEST_STEP_S = 3.0
LEAP_M = 4.0
COURSE_WEIGHT, STRIDE_WEIGHT = 0.5, 0.3  # for each metre, of the receiver's course and of one from positions
STRIDE_M = 6.0  # over which a course is taken from positions, when the receiver gives none


class Tracking(StrEnum):
    ON_ROUTE = "on-route"
    UNSURE = "unsure"
    OFF_ROUTE = "off-route"
    ARRIVED = "arrived"
    PAUSED = "paused"


class Sensed(NamedTuple):
    position: Position
    at_s: float
    speed_mps: float | None = None  # over the ground
    heading_deg: float | None = None
    wheels_mps: float | None = None


class Progress(NamedTuple):
    at_s: float  # of the last position
    matched_s: float  # when the position last fitted the route,
    matched: Position | None = None  # and what it was
    along_m: float = 0.0
    tracking: Tracking = Tracking.ON_ROUTE
    farthest_m: float = 0.0
    fit: Fit | None = None
    far_since_s: float | None = None
    stride_from: Sensed | None = None


def advance(line: Line, progress: Progress, sensed: Sensed, lead_in_m: float = 0.0) -> Progress:
    position, now_s = sensed.position, sensed.at_s
    if position.accuracy_m > USELESS_ACCURACY_M:
        return progress._replace(at_s=now_s, tracking=Tracking.UNSURE, far_since_s=None, stride_from=None)
    reach_m = LOOK_AROUND_M + FASTEST_MPS * (now_s - progress.matched_s)
    if progress.matched:
        # A fix that stays beside a later part of the route has not ridden there.
        reach_m = min(reach_m, CATCH_UP * apart_m(progress.matched, position) + 0.5)
    along_m, off_m = _match(line, position, progress.along_m, reach_m)
    is_leading_in = along_m < LOOK_AROUND_M and lead_in_m > ASIDE_M
    off_m = max(0.0, off_m - lead_in_m * (along_m < LOOK_AROUND_M))

    ridden_m, heading_deg, stride_from = _movement(progress, sensed)
    # After a leap that stays by the route, the belief is about a place that the chair has left.
    has_leapt = (
        progress.matched
        and off_m < NEAR_M
        and apart_m(progress.matched, position) > LEAP_M + (FASTEST_MPS if stride_from else ridden_m)
    )
    fit = None if has_leapt and progress.tracking == Tracking.ON_ROUTE else progress.fit
    if ridden_m or not fit:
        fit = (
            None
            if is_leading_in
            else fitted(
                line, fit, along_m, position, ridden_m, heading_deg, COURSE_WEIGHT if not stride_from else STRIDE_WEIGHT
            )
        )
    # A fix that has drifted aside says less of the place than the turns and the metres that have been ridden.
    is_drifting = False
    if fit and ridden_m and not stride_from and fit.doubt < LITTLE_DOUBT and off_m > ASIDE_M:
        reckoned_m = min(max(fit.along_m, 0.0), line.length_m)
        if is_drifting := apart_m(line.at(reckoned_m), position) <= FAR_M + position.accuracy_m:
            along_m = reckoned_m
    is_far = not is_drifting and off_m > FAR_M + 2 * position.accuracy_m
    far_since_s = (now_s if progress.far_since_s is None else progress.far_since_s) if is_far else None
    found = progress._replace(at_s=now_s, fit=fit, far_since_s=far_since_s, stride_from=stride_from)

    has_turned_off = fit and fit.doubt >= SURE_DOUBT and (off_m >= ASIDE_M or along_m <= progress.farthest_m - BACK_M)
    if has_turned_off or (far_since_s is not None and now_s - far_since_s >= FAR_FOR_S):
        return found._replace(tracking=Tracking.OFF_ROUTE)
    if off_m > NEAR_M + position.accuracy_m and not is_drifting:
        return found._replace(tracking=Tracking.UNSURE)
    tracking = Tracking.ARRIVED if along_m >= line.length_m - ARRIVED_WITHIN_M else Tracking.ON_ROUTE
    return found._replace(
        matched_s=now_s,
        matched=position,
        along_m=along_m,
        farthest_m=max(along_m, progress.farthest_m),
        tracking=tracking,
    )


def _movement(progress: Progress, sensed: Sensed) -> tuple[float, float, Sensed | None]:
    """The metres ridden since the last position, their direction, and where the next stride starts."""
    if sensed.speed_mps is not None and sensed.speed_mps < STILL_BELOW_MPS:
        return 0.0, 0.0, None
    if sensed.speed_mps is not None and sensed.heading_deg is not None:
        return sensed.speed_mps * min(sensed.at_s - progress.at_s, LONGEST_STEP_S), sensed.heading_deg, None
    if not (start := progress.stride_from):
        return 0.0, 0.0, sensed
    east_m, north_m = np.subtract(sensed.position[1::-1], start.position[1::-1]) * metres_per_degree(start.position.lat)
    if (far_m := math.hypot(east_m, north_m)) < STRIDE_M:
        return 0.0, 0.0, start
    is_a_jump = far_m > STRIDE_M + FASTEST_MPS * (sensed.at_s - progress.at_s)
    return 0.0 if is_a_jump else min(far_m, 2 * STRIDE_M), math.degrees(math.atan2(east_m, north_m)), sensed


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
