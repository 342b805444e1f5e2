"""Fetches an area and imports it."""

import tempfile
from contextlib import closing
from pathlib import Path

from routing.importer import osm_files
from routing.importer.sources import Sources, check_elevation_is_installed
from routing.network import Network
from routing.rider import Limits
from wheelchair.maps.areas import AREA_FILE, Area, widened
from wheelchair.maps.importing import Report, import_map
from wheelchair.maps.services import ELEVATION_CREDIT, Services
from wheelchair.settings.options import Settings


def find_area(place: str, settings: Settings, *, with_elevation: bool) -> Area:
    with closing(Services(settings, lambda _: None)) as services:
        name, box = services.find(place)
    return Area(name=name[:1000], box=widened(box), with_elevation=with_elevation)


def download_map(area: Area, data: Path, settings: Settings, limits: Limits, report: Report) -> Network:
    area.check_size()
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
