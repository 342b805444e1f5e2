"""A map, opened for use."""

from pathlib import Path

from routing.answer import Writer
from routing.explaining import Json
from routing.planner import Planner
from routing.rider import Limits
from wheelchair.clock import is_dark
from wheelchair.errors import NotReadyError
from wheelchair.maps.areas import AREA_FILE
from wheelchair.maps.tiles import TILES_FILE, ZOOMS, Tiles
from wheelchair.places.catalogue import MapPlaces


class OpenMap:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.planner = Planner(folder)
        self.writer = Writer(self.planner.network)
        self.tiles = Tiles(folder)
        self.places = MapPlaces(folder)
        self._made_s, self._can_update = (folder / TILES_FILE).stat().st_mtime, (folder / AREA_FILE).exists()

    def warm_up(self, limits: Limits) -> None:
        from routing.warm_up import warm_up  # one command's trip loads only what it needs

        warm_up(self.planner, limits)

    def describe(self, now_s: float) -> Json:
        network = self.planner.network
        return {
            "id": self.folder.name,
            "bounds": network.bounds,
            "centre": network.centre,
            "zooms": (ZOOMS[0], ZOOMS[-1]),
            "has_elevation": network.has_elevation,
            "credits": network.credits,
            "age_days": max(0, int((now_s - self._made_s) / 86_400)),
            "can_update": self._can_update,
            "is_dark": is_dark(*network.centre, now_s),
        }


def no_map(data: Path) -> NotReadyError:
    return NotReadyError(f"There is no map in {data} yet. Import one with: wheelchair map import FILE")
