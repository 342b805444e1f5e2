"""The rows of a CSV file and the features of a GeoJSON file, in one form."""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from routing.errors import TableError
from routing.geo import Box
from routing.importer.geojson import as_text
from routing.tables import Row, column_name, find_table
from wheelchair.errors import RefusalError
from wheelchair.exchange.positions import Point, point_in_cells, point_of_geometry, position_columns, swapped

_JSON_START = re.compile(r'[\s\x1e]*(\{\s*["}]|\[\s*[{\]])')
_BETWEEN_DOCUMENTS = re.compile(r"[\s\x1e]*")
_UNPRINTED = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f]")  # colour codes and control characters
_GEOMETRIES = {
    "geometrycollection",
    *(f"{many}{one}" for many in ("", "multi") for one in ("point", "linestring", "polygon")),
}
_OF_GEOMETRY = {"type", "coordinates", "geometries", "bbox"}
MOST_ROWS = 2_000_000
_NO_VALUE = {"null", "nan", "n/a", "#n/a", "na", "-", "\\n"}  # what programs write for a blank


@dataclass(slots=True)
class Entry:
    row: Row  # its columns are named as `key_of` spells them
    geometry: Any = None
    properties: dict[str, Any] | None = None  # of a feature, before they were made text
    doubts: list[str] = field(default_factory=list)  # that do not keep the row out

    def text(self, *columns: str) -> str:
        """The first of these that is not blank."""
        for column in columns:
            if (text := self.row.cells.get(column)) and text.casefold() not in _NO_VALUE:
                return _tidied(text)
        return ""

    def text_under(self, *beginnings: str) -> str:
        """For columns whose names go on with an explanation."""
        return self.text(*(column for each in beginnings for column in self.row.cells if column.startswith(each)))

    def point(self) -> Point:
        return point_of_geometry(self.geometry, self.row) if self.geometry else point_in_cells(self.row)

    def point_in(self, box: Box, land: str) -> Point:
        """Knowing the country shows a swap that leaves both numbers in range."""
        point, (west, south, east, north) = self.point(), box
        if not (south <= point.lat <= north and west <= point.lon <= east):
            if south <= point.lon <= north and west <= point.lat <= east:
                raise swapped(point.lat, point.lon, self.row)
            self.doubt(f"{point.lat},{point.lon} is not in {land}. Check the position.")
        return point

    def doubt(self, problem: str) -> None:
        self.doubts.append(f"{self.row.where}: {problem}")


def _tidied(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")
    return unicodedata.normalize("NFC", _UNPRINTED.sub("", text))


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """`Opening Hours`, `openingHours` and `OPENINGHOURS` are all `openinghours`."""
    return column_name(name).replace("_", "")


def plain(text: str) -> str:
    """For comparing: the letters and digits alone, whatever their case or width."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text)).casefold()


def read_entries(path: Path, text: str) -> list[Entry | TableError]:
    """With an error in place of each that cannot be read. The content decides the format, and not the name."""
    is_json = _JSON_START.match(text)
    if (text.count("{") // 3 if is_json else text.count("\n")) > MOST_ROWS:  # a feature is three objects
        raise RefusalError(f"{path} has over {MOST_ROWS:,} rows. Split it.")
    if is_json:
        return [_feature(path, number, each) for number, each in enumerate(_features(path, text), 1)]
    rows = find_table(path, text, _position_names)
    if rows is None:
        raise RefusalError(
            f"{path} is neither GeoJSON nor a CSV file with positions. Save it as CSV, with columns named lat and lon."
        )
    return [
        Entry(row._replace(cells={key_of(name): cell for name, cell in row.cells.items()}))
        if isinstance(row, Row)
        else row
        for row in rows
    ]


def _position_names(header: set[str]) -> list[str] | None:
    names = {key_of(name): name for name in header}
    return [names[key] for key in position_columns(tuple(names))] or None


def _features(path: Path, text: str) -> Iterator[Any]:
    """Of a collection, a list, or one document a line."""
    decoder, offset = json.JSONDecoder(parse_constant=lambda _: None, strict=False), 0  # data frames write NaN
    while (gap := _BETWEEN_DOCUMENTS.match(text, offset)) and gap.end() < len(text):
        try:
            document, offset = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            raise RefusalError(f"{path} is cut short or is not JSON ({error}). Export it again as GeoJSON.") from error
        features = _lowered(document).get("features", document) if isinstance(document, dict) else document
        yield from features if isinstance(features, list) else [features]


def _feature(path: Path, number: int, given: Any) -> Entry | TableError:
    row = Row(path, f"feature {number}", {})
    feature = _lowered(given) if isinstance(given, dict) else {}
    if str(feature.get("type")).strip().lower() in _GEOMETRIES and feature.keys() & {"coordinates", "geometries"}:
        feature = {
            "geometry": feature,
            "properties": {name: each for name, each in feature.items() if name not in _OF_GEOMETRY},
        }
    properties = (feature.get("properties") or {}) if feature.keys() & {"properties", "geometry"} else given
    if not isinstance(properties, dict):
        return row.error("it is not a GeoJSON feature. Correct it or remove it.")
    properties = {key_of(name): value for name, value in properties.items()}
    for key, value in properties.items():
        row.cells[key] = ", ".join(map(as_text, value)) if isinstance(value, list) else as_text(value)
    # In Project Sidewalk's older export, `geometry` is the middle of the label's cluster.
    geometry = feature.get("label_geometry") or feature.get("geometry")
    return Entry(row, _lowered(geometry) if isinstance(geometry, dict) else geometry, properties)


def _lowered(members: dict[str, Any]) -> dict[str, Any]:
    return {name.strip().lower(): value for name, value in members.items()}
