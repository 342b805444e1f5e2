"""Fetches an area and imports it. The area is kept with the map, so that it can be fetched again."""

import tempfile
from contextlib import closing
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from routing.geo import Box, metres_per_degree
from routing.importer import osm_files
from routing.importer.sources import Sources, check_elevation_is_installed
from routing.network import Network
from routing.rider import Limits
from wheelchair.errors import NotReadyError, RefusalError
from wheelchair.maps.importing import Report, import_map
from wheelchair.maps.services import ELEVATION_CREDIT, Services
from wheelchair.maps.shelf import current_map
from wheelchair.settings.options import Settings

AREA_FILE = "area.json"
LARGEST_KM2 = 400  # more is too much to ask of a shared server
SMALLEST_PLACE_M = 4000.0  # across; a station or a square is a point, and the rider wants the streets around it


class Area(BaseModel):
    name: str
    box: Box
    with_elevation: bool


def find_area(place: str, settings: Settings, *, with_elevation: bool) -> Area:
    with closing(Services(settings, lambda _: None)) as services:
        name, (west, south, east, north) = services.find(place)
    short_by = SMALLEST_PLACE_M / metres_per_degree((south + north) / 2) - (east - west, north - south)
    wider, taller = (np.maximum(short_by, 0) / 2).tolist()
    box = max(west - wider, -180), max(south - taller, -90), min(east + wider, 180), min(north + taller, 90)
    return Area(name=name, box=box, with_elevation=with_elevation)


def last_area(data: Path) -> Area:
    folder = current_map(data)
    if not folder or not (folder / AREA_FILE).exists():
        raise NotReadyError(f"The map in {data} was not downloaded. Use: wheelchair map download PLACE")
    return Area.model_validate_json((folder / AREA_FILE).read_bytes())


def download_map(area: Area, data: Path, settings: Settings, limits: Limits, report: Report) -> Network:
    west, south, east, north = area.box
    size_km2 = float(np.prod((east - west, north - south) * metres_per_degree((south + north) / 2))) / 1e6
    if size_km2 <= 0:
        raise RefusalError(f"{area.name} has no area. Give a box whose west is left of its east.")
    if size_km2 > LARGEST_KM2:
        raise RefusalError(
            f"{area.name} covers {size_km2:,.0f} km², and at most {LARGEST_KM2} can be downloaded. "
            "Name a district, use --bbox, or import an extract of the region."
        )
    if area.with_elevation:
        check_elevation_is_installed("or add --no-elevation")
    with (
        tempfile.TemporaryDirectory() as scratch,
        closing(Services(settings, lambda doing: report(doing, 0.0))) as services,
    ):
        # Elevation first: if it fails, Overpass has not been troubled for nothing.
        elevation = services.fetch_elevation(area.box, Path(scratch)) if area.with_elevation else []
        services.fetch_map(area.box, path := Path(scratch, "download.osm"))
        credited_to = [osm_files.CREDIT, *[ELEVATION_CREDIT] * area.with_elevation]
        kept = {AREA_FILE: area.model_dump_json().encode()}
        return import_map(Sources([path], elevation), data, limits, report, credited_to=credited_to, kept_with_it=kept)
