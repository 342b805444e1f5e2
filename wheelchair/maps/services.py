"""The public services that maps come from: Nominatim, Overpass, and Terrain Tiles on AWS.

Their rules ask for a User-Agent that names the program, one request at a time, at most one a second to Nominatim, and
a pause when refused. A download asks Nominatim once and Overpass once, and an update does not ask Nominatim again.
"""

import math
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import unescape
from importlib.metadata import version
from pathlib import Path
from typing import Any

import httpx
import orjson

from routing.geo import Box
from routing.importer import osm_tables
from routing.importer.osm_tags import POINT_KEYS, WAY_KEYS
from routing.phrases import Phrase
from wheelchair.errors import RefusalError, printable
from wheelchair.maps.tile_features import AREA_KEYS, PLACE_KEYS
from wheelchair.places import osm_places
from wheelchair.settings.options import Settings
from wheelchair.settings.web import web_client

ELEVATION_CREDIT = "Elevation: Mapzen Terrain Tiles (USGS, NASA and others)"
QUERY_SECONDS = 300
BUSY = (429, 503, 504)  # Overpass answers 429 to a client with no free slot, and 504 when it is overloaded
TRIES = 3
PAUSE_S, LONGEST_PAUSE_S = 30.0, 120.0
LARGEST_MATCH_BYTES = 1 << 20
LARGEST_BYTES = 1 << 30  # Overpass asks for less than this in a day
_REMARK = re.compile(rb"<remark>\s*(runtime error.*?)</remark>", re.DOTALL)


class Services:
    def __init__(self, settings: Settings, tell: Callable[[str], None]) -> None:
        self._settings, self._tell = settings, tell
        headers = {"User-Agent": f"wheelchair-nav/{version('wheelchair-nav')} (offline navigator for wheelchairs)"}
        self._client = web_client(
            headers=headers, timeout=httpx.Timeout(30, read=QUERY_SECONDS + 60), follow_redirects=True
        )

    def close(self) -> None:
        self._client.close()

    def find(self, place: str) -> tuple[str, Box]:
        """The full name of the best match, and its box."""
        with self._answer(
            "GET", str(self._settings.nominatim_url), params={"q": place, "format": "jsonv2", "limit": 1}, timeout=30
        ) as response:
            content = next(response.iter_bytes(LARGEST_MATCH_BYTES), b"")
        try:
            for match in orjson.loads(content):
                south, north, west, east = map(float, match["boundingbox"])
                return printable(match["display_name"]), (west, south, east, north)
        except (ValueError, KeyError, TypeError) as error:
            raise RefusalError(
                f"{response.url.host} did not answer with places. Sign in to the network, or use --bbox."
            ) from error
        raise RefusalError(Phrase("No place is called {place!r}. Add its town or country.", place=place))

    def fetch_map(self, box: Box, path: Path) -> None:
        west, south, east, north = box
        ways = "|".join(sorted({*WAY_KEYS, *AREA_KEYS, *osm_tables.IN_THE_WAY, *osm_places.KEYS}))
        points = "|".join(sorted({*POINT_KEYS, *PLACE_KEYS, *osm_places.KEYS, "entrance"}))
        areas = "highway|building|natural|leisure|amenity|shop|tourism"
        within = f"({south:.6f},{west:.6f},{north:.6f},{east:.6f})"
        # `>` adds the nodes of those ways and the members of those relations, also where they leave the box.
        query = (
            f'[out:xml][timeout:{QUERY_SECONDS}];(way[~"^({ways})$"~"."]{within};node[~"^({points})$"~"."]{within};'
            f'relation["type"="multipolygon"][~"^({areas})$"~"."]{within};);(._;>;);out body;'
        )
        with self._answer("POST", str(self._settings.overpass_url), data={"data": query}) as response:
            self._save(response, path, "map")
        # A query that runs out of time or memory still answers 200, with part of the map and a remark at the end.
        with path.open("rb") as file:
            file.seek(max(0, path.stat().st_size - 4096))
            if remark := _REMARK.search(file.read()):
                cause = unescape(remark[1].decode(errors="replace")).strip()
                raise RefusalError(
                    f"{response.url.host} sent only part of the map ({cause}). Try later, or a smaller area."
                )

    def fetch_elevation(self, box: Box, folder: Path) -> list[Path]:
        """One file for each square degree that the box touches."""
        west, south, east, north = map(math.floor, box)
        paths = []
        for lat in range(south, north + 1):
            for lon in range(west, east + 1):
                row = f"{'N' if lat >= 0 else 'S'}{abs(lat):02d}"
                paths.append(folder / f"{row}{'E' if lon >= 0 else 'W'}{abs(lon):03d}.hgt.gz")
                with self._answer(
                    "GET", f"{str(self._settings.elevation_url).rstrip('/')}/{row}/{paths[-1].name}"
                ) as response:
                    self._save(response, paths[-1], "elevation")
        return paths

    def _save(self, response: httpx.Response, path: Path, what: str) -> None:
        with path.open("wb") as file:
            for chunk in response.iter_bytes(1 << 18):
                file.write(chunk)
                if file.tell() > LARGEST_BYTES:
                    raise RefusalError(f"The {what} is over {LARGEST_BYTES >> 20} MB. Choose a smaller area.")
                self._tell(f"Fetching {what}: {file.tell() >> 20} MB")

    @contextmanager
    def _answer(self, method: str, url: str, **request: Any) -> Iterator[httpx.Response]:
        host = httpx.URL(url).host
        for tries_left in reversed(range(TRIES)):
            self._tell(f"Asking {host}")
            try:
                with self._client.stream(method, url, **request) as response:
                    if response.is_success:
                        yield response
                        return
            except httpx.HTTPError as error:
                raise RefusalError(
                    Phrase(
                        "The link to {host} failed ({cause}). Check the network and try again.",
                        host=host,
                        cause=str(error) or "timed out",
                    )
                ) from error
            asked = response.headers.get("Retry-After", "")
            pause_s = max(1.0, float(asked)) if asked.isdecimal() else PAUSE_S
            if response.status_code not in BUSY or not tries_left or pause_s > LONGEST_PAUSE_S:
                break
            self._tell(f"{host} is busy; waiting {pause_s:.0f} s")
            time.sleep(pause_s)
        raise RefusalError(f"{host} answered {response.status_code} {response.reason_phrase}. Try again later.")
