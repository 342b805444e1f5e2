"""Reads the offline vector tiles: an MBTiles file of gzipped Mapbox vector tiles."""

import sqlite3
from pathlib import Path
from threading import Lock

from routing.errors import MapError

TILES_FILE = "tiles.mbtiles"
ZOOMS = range(12, 16)  # the page enlarges the last


def tile_row(zoom: int, y: int) -> int:
    """MBTiles counts rows from the south, and the web from the north."""
    return (1 << zoom) - 1 - y


class Tiles:
    def __init__(self, folder: Path) -> None:
        uri = f"{(folder / TILES_FILE).resolve().as_uri()}?immutable=1"
        self._lock = Lock()
        try:
            self._connection = sqlite3.connect(uri, uri=True, check_same_thread=False)
            self.get(0, 0, 0)
        except sqlite3.Error as error:
            raise MapError(f"The map in {folder} cannot be opened ({error}). Import it again.") from error

    def get(self, zoom: int, x: int, y: int) -> bytes | None:
        query = "select tile_data from tiles where zoom_level = ? and tile_column = ? and tile_row = ?"
        with self._lock:
            found = self._connection.execute(query, (zoom, x, tile_row(zoom, y))).fetchone()
        return found[0] if found else None

    def __del__(self) -> None:
        if hasattr(self, "_connection"):
            self._connection.close()
