"""Where a row is: from two columns, from one, or from a geometry."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import Any, NamedTuple

import shapely
from shapely.errors import ShapelyError
from shapely.geometry import shape

from routing.errors import TableError
from routing.geo import METRES_PER_DEGREE
from routing.tables import Row

WORST_ACCURACY_M = 100.0  # that a post can hold

# Before and after the axis's name. Where a file has several pairs, the earlier prefix wins.
_PREFIXES = ("", "label", "avg", "attribute", "cluster", "geo", "gps", "decimal", "location", "point", "wgs84")
_SUFFIX = r"(?:wgs84|4326|dd|deg|degrees|decimal|[ne]|世界測地系|10進\w?|度)?"
_AXES = (
    ("lat|latitude|緯度|北緯|breite|breitengrad|latitud|latitudine|위도", "y|ycoord|ycoordinate|coordy"),
    (
        "lon|lng|long|longitude|経度|東経|länge|laenge|längengrad|laengengrad|longitud|longitudine|경도",
        "x|xcoord|xcoordinate|coordx",
    ),
)
_WKT_COLUMNS = ("wkt", "geometry", "geom", "thegeom", "shape")
_LON_FIRST_COLUMNS = ("lonlat", "lnglat")
_LAT_FIRST_COLUMNS = ("latlon", "latlng", "latlong", "緯度経度", "geopoint2d", "geopoint", "coordinates", "position")
_ONE_COLUMN = (*_WKT_COLUMNS, *_LON_FIRST_COLUMNS, *_LAT_FIRST_COLUMNS, "location")
_SEXAGESIMAL = re.compile(
    r"([-NSEW]?) ?(\d+(?:[.,]\d+)?) ?[°度]? ?(?:(?<=[°度 ])(\d+(?:[.,]\d+)?) ?['\u2032分] ?"
    r"(?:(\d+(?:[.,]\d+)?) ?(?:\"|''|\u2032\u2032|秒))?)? ?([NSEW]?)"
)


class MisplacedError(TableError):
    """A position that is swapped or projected. A file that is mostly so is refused as a whole."""


class Point(NamedTuple):
    lat: float
    lon: float
    accuracy_m: float = 0


@lru_cache(maxsize=256)
def position_columns(columns: tuple[str, ...]) -> tuple[str, ...]:
    """Latitude's and longitude's, or one that holds both, or none."""
    for lat, lon in zip(*_AXES, strict=True):
        for prefix in _PREFIXES:
            found = [
                sorted(each for each in columns if re.fullmatch(f"{prefix}(?:{axis}){_SUFFIX}", each))
                for axis in (lat, lon)
            ]
            if all(found):
                return found[0][0], found[1][0]
    # Any other prefix, such as stop_lat, if only one pair has it.
    pairs = [
        (each, twin)
        for each in columns
        for lat, lon in (("latitude", "longitude"), ("lat", "lon"), ("lat", "lng"), ("lat", "long"), ("緯度", "経度"))
        if lat in each and (twin := each.replace(lat, lon)) in columns
    ]
    return pairs[0] if len(pairs) == 1 else tuple(each for each in _ONE_COLUMN if each in columns)[:1]


def point_in_cells(row: Row) -> Point:
    columns = position_columns(tuple(row.cells))
    texts = [row.cells[column] for column in columns]
    if not (texts and all(texts)):
        raise row.error("it has no position. Give its lat and lon, or remove it.")
    if len(texts) == 1:
        if re.match(r"[A-Za-z]{5}[A-Za-z ]*\(", texts[0]):
            return point_of_geometry(texts[0], row)
        texts = re.split(r"\s*;\s*|,\s+|,(?=[^,]*$)|\s+(?=-?\d+\.)", texts[0].strip("()[] "))
        if len(texts) != 2:
            raise row.error(f"{columns[0]} is not a latitude and a longitude. Give them in columns named lat and lon.")
        texts = texts[::-1] if columns[0] in _LON_FIRST_COLUMNS else texts
    return _checked(_degrees("lat", texts[0], row), _degrees("lon", texts[1], row), row)


def point_of_geometry(geometry: Any, row: Row) -> Point:
    """GeoJSON or WKT. A line or an area gives a point on it, as inexact as it is large."""
    try:
        if isinstance(geometry, dict) and str(geometry.get("type")).strip().lower() == "point":
            lon, lat, *_ = geometry["coordinates"]
            return _checked(_degrees("lat", str(lat), row), _degrees("lon", str(lon), row), row)
        figure = shapely.from_wkt(geometry) if isinstance(geometry, str) else shape(geometry)
        is_line = figure.geom_type.endswith("LineString")
        middle = figure.interpolate(0.5, normalized=True) if is_line else figure.representative_point()
        point = _checked(middle.y, middle.x, row)
    except TableError:
        raise
    except (ShapelyError, ValueError, TypeError, LookupError, AttributeError, OverflowError) as error:
        raise row.error("its geometry cannot be read. Correct it or remove it.") from error
    west, south, east, north = figure.bounds
    reach_m = math.hypot((east - west) * math.cos(math.radians(point.lat)), north - south) * METRES_PER_DEGREE / 2
    return point._replace(accuracy_m=round(min(WORST_ACCURACY_M, reach_m), 1))


def _degrees(axis: str, text: str, row: Row) -> float:
    try:
        return row._replace(cells={axis: text}).number(axis)
    except TableError:
        if not (match := _SEXAGESIMAL.fullmatch(unicodedata.normalize("NFKC", text).upper())):
            raise
    before, *parts, after = match.groups("0")
    size = sum(float(part.replace(",", ".")) / 60**place for place, part in enumerate(parts))
    return -size if {before, after} & {"-", "S", "W"} else size


def _checked(lat: float, lon: float, row: Row) -> Point:
    if lat == lon == 0:
        raise row.error("0,0 stands for no position. Give its lat and lon, or remove it.")
    if abs(lat) <= 90 and abs(lon) <= 180:
        return Point(lat, lon)
    if abs(lon) <= 90 and abs(lat) <= 180:
        raise swapped(lat, lon, row)
    problem = f"{lat},{lon} is not a latitude and a longitude. Give positions in degrees (EPSG:4326), not projected."
    raise MisplacedError(row.error(problem))


def swapped(lat: float, lon: float, row: Row) -> MisplacedError:
    return MisplacedError(row.error(f"latitude {lat} and longitude {lon} look swapped. Exchange them."))
