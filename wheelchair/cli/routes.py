"""`wheelchair route`"""

import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from routing.errors import OffMapError
from wheelchair.cli.shared import Data
from wheelchair.errors import RefusalError

if TYPE_CHECKING:
    from routing.geo import Position

TRIP_COLUMNS = ("from_lat", "from_lon", "to_lat", "to_lon")
WORTH_PREPARING_FOR = 50  # trips


def route(
    start: Annotated[str | None, typer.Option("--from", metavar="LAT,LON")] = None,
    end: Annotated[str | None, typer.Option("--to", metavar="LAT,LON")] = None,
    trips: Annotated[Path | None, typer.Option(metavar="FILE.csv", help=f"Columns {','.join(TRIP_COLUMNS)}.")] = None,
    profile: Annotated[str | None, typer.Option(help="manual, powered, assisted, or one of your own.")] = None,
    limit: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="Change a line of the profile.")] = None,
    count: Annotated[int, typer.Option(min=1, help="How many routes, up to three.")] = 3,
    as_json: Annotated[bool, typer.Option("--json", help="Print GeoJSON, one answer a line.")] = False,
    data: Data = None,
) -> None:
    """Find routes for one trip, or for each trip in a file."""
    if (start, end) != (None, None) if trips else None in (start, end):
        raise RefusalError("Give both --from and --to, or give --trips alone.")

    from routing.answer import to_json
    from wheelchair.maps.opened import no_map
    from wheelchair.maps.shelf import current_map
    from wheelchair.navigator import Navigator, Trip
    from wheelchair.settings.files import data_folder

    pairs = list(_read_trips(trips)) if trips else [(_point(start or ""), _point(end or ""))]
    changes = {name.strip(): value.strip() for name, _, value in (each.partition("=") for each in limit or [])}
    if current_map(folder := data_folder(data)) is None:
        raise no_map(folder)
    with closing(Navigator(folder)) as navigator:
        limits = navigator.limits(profile, changes)
        if navigator.map and len(pairs) >= WORTH_PREPARING_FOR:
            navigator.map.planner.prepare(limits)
        refused = []
        for number, pair in enumerate(pairs, 1):
            try:
                answer = navigator.routes(Trip(*pair, limits, count))
            except OffMapError as error:
                if not trips:
                    raise
                refused.append(f"trip {number}: {error}")  # it still gets its line, so lines and trips stay paired
                answer = {"type": "FeatureCollection", "features": [], "blocked_by": [], "error": str(error)}
            sys.stdout.buffer.write((to_json(answer) if as_json else "\n".join(_lines(answer)).encode()) + b"\n")
    if refused:
        raise RefusalError(f"{len(refused)} of {len(pairs)} trips could not be planned. First, {refused[0]}")


def _point(text: str) -> "Position":
    from routing.geo import checked_position

    try:
        lat, lon = map(float, re.split(r"\s*,\s*|\s+", unicodedata.normalize("NFKC", text).strip(" ()")))
    except ValueError:
        raise RefusalError(f"{text[:60]!r} is not a point. Give LAT,LON in degrees, such as 35.659,139.7006.") from None
    return checked_position(lat, lon)


def _read_trips(path: Path) -> Iterator[tuple["Position", "Position"]]:
    from routing.geo import checked_position
    from routing.tables import read_rows

    for row in read_rows(path, TRIP_COLUMNS):
        from_lat, from_lon, to_lat, to_lon = map(row.number, TRIP_COLUMNS)
        try:
            yield checked_position(from_lat, from_lon), checked_position(to_lat, to_lon)
        except OffMapError as error:
            raise row.error(str(error)) from error


def _lines(answer: dict[str, Any]) -> Iterator[str]:
    if not answer["features"]:
        yield answer.get("error", "No route. In the way:")
    for blocker in answer["blocked_by"]:
        change = f" (passable with --limit {blocker['limit']}={blocker['needs']})" if "limit" in blocker else ""
        yield f"  {blocker['text']} at {blocker['lat']},{blocker['lon']}{change}"
    for number, feature in enumerate(answer["features"], 1):
        route = feature["properties"]
        yield f"Route {number}: {max(1, round(route['duration_s'] / 60))} min, {route['distance_m']:.0f} m"
        yield from (f"  ! {warning['text']}" for warning in route["warnings"])
        # A name on the map is a stranger's text, and must not reach the terminal as control codes.
        for step in route["steps"]:
            yield f"  {step['at_m']:>6} m  {''.join(filter(str.isprintable, step['instruction']))}"
        yield ""
