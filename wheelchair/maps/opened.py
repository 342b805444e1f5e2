"""A map, opened for use."""

from pathlib import Path

from routing.answer import Writer
from routing.explaining import Json
from routing.planner import Planner
from wheelchair.errors import NotReadyError
from wheelchair.maps.tiles import ZOOMS, Tiles
from wheelchair.places.catalogue import MapPlaces


class OpenMap:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.planner = Planner(folder)
        self.writer = Writer(self.planner.network)
        self.tiles = Tiles(folder)
        self.places = MapPlaces(folder)

    def describe(self) -> Json:
        network = self.planner.network
        return {
            "id": self.folder.name,
            "bounds": network.bounds,
            "centre": network.centre,
            "zooms": (ZOOMS[0], ZOOMS[-1]),
            "has_elevation": network.has_elevation,
            "credits": network.credits,
        }


def no_map(data: Path) -> NotReadyError:
    return NotReadyError(f"There is no map in {data} yet. Import one with: wheelchair map import FILE")
