"""An area to download. It is kept with its map, so that it can be fetched again."""

from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import BaseModel, Field

from routing.geo import Box, Position, metres_per_degree
from routing.phrases import Phrase
from wheelchair.errors import NotReadyError, RefusalError
from wheelchair.maps.shelf import current_map

AREA_FILE = "area.json"
LARGEST_KM2 = 400  # more is too much to ask of a shared server
SMALLEST_PLACE_M = 4000.0  # across; a station or a square is a point, and the rider wants the streets around it
AROUND_HERE_M = 8000.0
COARSE_DEGREES = 0.02  # the servers learn the chair's position no better than this


class Area(BaseModel):
    name: Annotated[str, Field(max_length=1000)]
    box: Box
    with_elevation: bool

    def check_size(self) -> None:
        west, south, east, north = self.box
        if not (-180 <= west < east <= 180 and -90 <= south < north <= 90):
            raise RefusalError(f"{self.name} has no area. Give a box whose west is left of its east.")
        size_km2 = float(np.prod((east - west, north - south) * metres_per_degree((south + north) / 2))) / 1e6
        if size_km2 > LARGEST_KM2:
            raise RefusalError(
                Phrase(
                    "{name} covers {size:,.0f} km², and at most {most} can be downloaded. Name a district.",
                    name=self.name,
                    size=size_km2,
                    most=LARGEST_KM2,
                )
            )


def widened(box: Box, across_m: float = SMALLEST_PLACE_M) -> Box:
    west, south, east, north = box
    short_by = across_m / metres_per_degree((south + north) / 2) - (east - west, north - south)
    wider, taller = (np.maximum(short_by, 0) / 2).tolist()
    return max(west - wider, -180), max(south - taller, -90), min(east + wider, 180), min(north + taller, 90)


def box_around(position: Position) -> Box:
    lon, lat = (round(degrees / COARSE_DEGREES) * COARSE_DEGREES for degrees in (position.lon, position.lat))
    return widened((lon, lat, lon, lat), AROUND_HERE_M)


def last_area(data: Path) -> Area:
    folder = current_map(data)
    if not folder or not (folder / AREA_FILE).exists():
        raise NotReadyError(f"The map in {data} was not downloaded. Use: wheelchair map download PLACE")
    return Area.model_validate_json((folder / AREA_FILE).read_bytes())
