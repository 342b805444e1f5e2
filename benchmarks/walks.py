"""GPS errors taken from real phone walks, and laid over a made-up ride.

The walks have no surveyed truth. It is taken to be a few straight legs, ridden at the speed that the phone reported,
so the errors include the walker's own wandering and are zero at the corners. A walk's first fix, which lies up to
200 m from its second, is a jump that lasts ten seconds.
"""

import csv
from datetime import datetime
from functools import cache

import numpy as np
import shapely

from benchmarks.real_maps import SHARED
from routing.geo import Position, metres_per_degree
from routing.guidance.tracking import Sensed

STRAIGHT_WITHIN_M = 12.0
JUMP_S = 10
SPEED_BIAS, SPEED_ERROR_MPS = 0.07, 0.12  # assumed, since the walks cannot show them


@cache
def errors():
    """For each second: metres east and north, the accuracy that was claimed, and the error of the course in degrees."""
    return np.concatenate([_errors_of(path) for path in sorted((SHARED / "data" / "walks").glob("*.csv"))])


def _errors_of(path):
    rows = list(csv.DictReader(path.read_text().splitlines()))
    time_s = np.array([datetime.fromisoformat(row["time"]).timestamp() for row in rows])
    lon, lat, accuracy_m, speed_mps, bearing_deg = (
        np.array([float(row[name] or 0) for row in rows])
        for name in ("lon", "lat", "accuracy_m", "speed_mps", "bearing_deg")
    )
    points = np.column_stack((lon - lon[1], lat - lat[1])) * metres_per_degree(lat[1])
    jump = np.tile((*points[0], accuracy_m[0], 0), (JUMP_S, 1))
    time_s, points, accuracy_m, speed_mps, bearing_deg = (
        each[1:] for each in (time_s, points, accuracy_m, speed_mps, bearing_deg)
    )

    corners = shapely.get_coordinates(shapely.simplify(shapely.LineString(points), STRAIGHT_WITHIN_M))
    at = [int(np.hypot(*(points - corner).T).argmin()) for corner in corners]
    walked_m = np.cumsum(np.maximum(speed_mps, 0.01) * np.diff(time_s, prepend=time_s[0] - 1))
    truth = np.column_stack([np.interp(walked_m, walked_m[at], axis) for axis in corners.T])
    course_deg = np.degrees(np.arctan2(*np.gradient(truth, axis=0).T))
    # A course says nothing while the walker stands, so those seconds borrow the errors of the others.
    is_walking = (np.convolve(speed_mps, np.ones(9) / 9, "same") > 0.9) & (np.gradient(time_s) < 2.5)
    seconds = np.arange(time_s[0], time_s[-1])
    askew_deg = np.resize(((bearing_deg - course_deg + 180) % 360 - 180)[is_walking], len(seconds))
    columns = [np.interp(seconds, time_s, each) for each in (*(points - truth).T, accuracy_m)]
    return np.concatenate((jump, np.column_stack((*columns, askew_deg))))


def sensed_along(line, speed_mps, random, scale=1.0, has_course=True):
    """Each second's true distance, and what the receiver says. The errors start at a random moment and angle."""
    known, angle = errors(), random.uniform(0, 2 * np.pi)
    turned = scale * np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    first, speed_bias = random.integers(len(known)), random.uniform(1 - SPEED_BIAS, 1 + SPEED_BIAS)
    for second, along_m in enumerate([*np.arange(0, line.length_m, speed_mps).tolist(), *[line.length_m] * 30]):
        *error_m, accuracy_m, askew_deg = known[(first + second) % len(known)]
        lat, lon, _ = line.at(along_m)
        lon, lat = ((lon, lat) + error_m @ turned / metres_per_degree(lat)).tolist()
        speed = abs(speed_mps * speed_bias * (along_m < line.length_m) + random.normal(0, SPEED_ERROR_MPS))
        motion = (speed, (line.heading_deg(along_m - 1) + askew_deg) % 360) if has_course else (None, None)
        yield along_m, Sensed(Position(lat, lon, float(accuracy_m)), second + 1.0, *motion)
