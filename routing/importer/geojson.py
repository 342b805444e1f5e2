"""The points and lines of a GeoJSON file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from routing.errors import MapError
from routing.importer.draft import UNITS_PER_DEGREE
from routing.tables import Row, read_text

Place = tuple[int, int]  # lon and lat in UNITS_PER_DEGREE


class Feature(NamedTuple):
    row: Row  # its properties, as text
    places: list[Place]  # one for a point


def place_of(lon: float, lat: float, row: Row) -> Place:
    if not (abs(lon) <= 180 and abs(lat) <= 90):
        raise row.error(f"{lon},{lat} is not a longitude and a latitude. Export the file in degrees (EPSG:4326).")
    return round(lon * UNITS_PER_DEGREE), round(lat * UNITS_PER_DEGREE)


def read_features(path: Path) -> list[Feature]:
    try:
        features = orjson.loads(read_text(path))["features"]
        return [each for number, feature in enumerate(features, 1) for each in _parts(path, number, feature)]
    except orjson.JSONDecodeError as error:
        raise MapError(f"{path} is cut short or is not JSON ({error}). Export it again as GeoJSON.") from error
    except (KeyError, TypeError, AttributeError, IndexError) as error:
        raise MapError(f"{path} is not a GeoJSON FeatureCollection. Export it again as one.") from error


def _parts(path: Path, number: int, feature: dict[str, Any]) -> Iterator[Feature]:
    said = {key.strip().lower(): as_text(value) for key, value in (feature.get("properties") or {}).items()}
    row, geometry = Row(path, f"feature {number}", said), feature.get("geometry") or {}
    found: Any = geometry.get("coordinates")
    parts: Any = {"Point": [[found]], "LineString": [found], "MultiLineString": found}.get(geometry.get("type", ""), [])
    for part in parts:
        try:
            degrees = [(float(point[0]), float(point[1])) for point in part]
        except (TypeError, ValueError) as error:
            raise row.error("a coordinate is not a number. Correct it or remove the feature.") from error
        yield Feature(row, [place_of(lon, lat, row) for lon, lat in degrees])


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and value.is_integer():  # a spreadsheet or a data frame has made 3.0 of 3
        return str(int(value))
    return "" if value is None else str(value).strip()
