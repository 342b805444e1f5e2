"""Distances and bearings. A street is short enough for the earth to be flat around it."""

import math
import re
import unicodedata
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from routing.errors import OffMapError, RoutingError

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Records = NDArray[Any]  # a structured array
Geometries = NDArray[Any]  # of shapely's
Box = tuple[float, float, float, float]  # west, south, east, north

METRES_PER_DEGREE = math.radians(6_371_008.8)


class Position(NamedTuple):
    """A place on the ground. With no accuracy it is exact."""

    lat: float
    lon: float
    accuracy_m: float = 0.0


def checked_position(lat: float, lon: float, accuracy_m: float = 0.0) -> Position:
    if abs(lat) <= 90 and abs(lon) <= 180:
        return Position(lat, lon, accuracy_m)
    if abs(lon) <= 90 and abs(lat) <= 180:
        raise OffMapError(f"{lat},{lon} has latitude and longitude swapped. Give it as {lon},{lat}.")
    raise OffMapError(f"{lat},{lon} is not on the earth. Give a latitude within 90 degrees and a longitude within 180.")


def position_in(text: str) -> Position | None:
    """None unless the text is two numbers."""
    try:
        lat, lon = map(float, re.split(r"\s*,\s*|\s+", unicodedata.normalize("NFKC", text).strip(" ()")))
    except ValueError:
        return None
    return checked_position(lat, lon)


def parse_position(text: str) -> Position:
    if position := position_in(text):
        return position
    raise RoutingError(f"{text[:60]!r} is not a point. Give LAT,LON in degrees, such as 35.659,139.7006.")


def parse_box(text: str) -> Box:
    try:
        west, south, east, north = map(float, text.split(","))
    except ValueError:
        west = south = east = north = math.nan
    if not (-90 <= south <= north <= 90 and abs(west) <= 180 and abs(east) <= 180):
        raise RoutingError(f"{text[:60]!r} is not a box. Give west,south,east,north in degrees, longitudes first.")
    return west, south, east, north


def metres_per_degree(lat: float) -> Floats:
    """The factors that turn a difference in (lon, lat) into metres east and north."""
    return np.array([METRES_PER_DEGREE * math.cos(math.radians(lat)), METRES_PER_DEGREE])


def step_lengths_m(line: Floats) -> Floats:
    """The length of each piece of a (lon, lat) line."""
    east, north = np.diff(line, axis=0).T
    lengths: Floats = METRES_PER_DEGREE * np.hypot(east * np.cos(np.radians(line[1:, 1] - north / 2)), north)
    return lengths


def apart_m(one: Position, other: Position) -> float:
    east = (other.lon - one.lon) * math.cos(math.radians((one.lat + other.lat) / 2))
    return METRES_PER_DEGREE * math.hypot(east, other.lat - one.lat)


class Line:
    """A (lon, lat) line that is addressed in metres from its start."""

    def __init__(self, points: Floats) -> None:
        self.points = points = np.asarray(points)
        self.along_m = np.concatenate(([0.0], np.cumsum(step_lengths_m(points))))
        self.length_m = float(self.along_m[-1])

    def sample(self, along_m: Floats) -> Floats:
        """The (lon, lat) at each distance, held at the ends."""
        return np.column_stack([np.interp(along_m, self.along_m, column) for column in self.points.T])

    def at(self, along_m: float) -> Position:
        lon, lat = self.sample(np.array([along_m]))[0].tolist()
        return Position(lat, lon)

    def between(self, from_m: float, to_m: float) -> Floats:
        """The part between two distances, with the vertices that lie in it."""
        inner = self.along_m[(self.along_m > from_m) & (self.along_m < to_m)]
        return self.sample(np.concatenate(([from_m], inner, [to_m])))

    def heading_deg(self, along_m: float) -> float:
        """The direction of travel over the few metres around a point, clockwise from north."""
        behind, ahead = self.sample(np.array([along_m - 1.0, along_m + 3.0]))
        east, north = (ahead - behind) * metres_per_degree(ahead[1])
        return math.degrees(math.atan2(east, north)) % 360
