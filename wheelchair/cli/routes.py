"""`wheelchair route`"""

import sys
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from routing.errors import OffMapError
from wheelchair.cli.shared import Data, say
from wheelchair.errors import RefusalError

if TYPE_CHECKING:
    from routing.geo import Position
    from routing.rider import Limits
    from wheelchair.navigator import Navigator

TRIP_COLUMNS = ("from_lat", "from_lon", "to_lat", "to_lon")
TIME_FORMATS = [
    f"%Y-%m-%d{between}%H:%M{seconds}{zone}" for between in "T " for seconds in ("", ":%S") for zone in ("", "%z")
]
WORTH_PREPARING_FOR = 50  # trips
OUTPUT_BUFFER_BYTES = 1 << 18  # the usual one holds less than an answer


def route(
    start: Annotated[str | None, typer.Option("--from", metavar="PLACE", help="LAT,LON, or a name.")] = None,
    end: Annotated[str | None, typer.Option("--to", metavar="PLACE")] = None,
    via: Annotated[list[str] | None, typer.Option(metavar="PLACE", help="A stop on the way; repeatable.")] = None,
    trips: Annotated[Path | None, typer.Option(metavar="FILE.csv", help=f"Columns {','.join(TRIP_COLUMNS)}.")] = None,
    profile: Annotated[str | None, typer.Option(help="manual, powered, assisted, or one of your own.")] = None,
    limit: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUE", help="Change a line of the profile.")] = None,
    count: Annotated[int, typer.Option(min=1, help="How many routes, up to three.")] = 3,
    at: Annotated[
        datetime | None, typer.Option(formats=TIME_FORMATS, metavar="TIME", help="Set off then, not now.")
    ] = None,
    battery: Annotated[float | None, typer.Option(min=0, max=100, metavar="PERCENT", help="The charge left.")] = None,
    as_gpx: Annotated[bool, typer.Option("--gpx", help="Print one trip's routes as GPX.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print GeoJSON, one answer a line.")] = False,
    data: Data = None,
) -> None:
    """Find routes for one trip, or for each trip in a file."""
    if (start, end) != (None, None) if trips else None in (start, end):
        raise RefusalError("Give both --from and --to, or give --trips alone.")
    if as_gpx and (trips or as_json):
        raise RefusalError("--gpx prints one trip. Give it without --trips and --json.")

    from routing.answer import to_json
    from routing.geo import parse_position
    from routing.gpx import to_gpx
    from routing.plan import Trip
    from routing.stops import MOST_STOPS
    from routing.timetable import checked_time
    from wheelchair.cli.printing import to_text
    from wheelchair.maps.opened import no_map
    from wheelchair.maps.shelf import current_map
    from wheelchair.navigator import Navigator
    from wheelchair.settings.files import data_folder

    if via and (trips or len(via) > MOST_STOPS):
        raise RefusalError(f"--via takes up to {MOST_STOPS} stops, on one trip.")
    pairs, stops, texts = list(_read_trips(trips)) if trips else [], [], [start or "", *(via or ()), end or ""]
    for text in () if trips else texts:
        if not any(map(str.isalpha, text)):
            parse_position(text)
    changes = {name.strip(): value.strip() for name, _, value in (each.partition("=") for each in limit or [])}
    if current_map(folder := data_folder(data)) is None:
        raise no_map(folder)
    with closing(Navigator(folder, create=False)) as navigator:
        limits = navigator.limits(profile, changes)
        if not trips:
            first, *stops, last = _trip_named(navigator, limits, texts, at and checked_time(at))
            pairs = [(first, last)]
        if navigator.world.map and len(pairs) >= WORTH_PREPARING_FOR:
            navigator.world.map.planner.prepare(limits)
        refused, write = [], to_gpx if as_gpx else to_json if as_json else to_text
        when = checked_time(at) if at else navigator.world.clock.today()
        with open(sys.stdout.fileno(), "wb", OUTPUT_BUFFER_BYTES, closefd=False) as output:
            for number, pair in enumerate(pairs, 1):
                try:
                    answer = navigator.routes(Trip(*pair, limits, count, when, battery), stops)
                except OffMapError as error:
                    if not trips:
                        raise
                    refused.append(f"trip {number}: {error}")  # it still gets its line, so lines and trips stay paired
                    answer = {"type": "FeatureCollection", "features": [], "blocked_by": [], "error": str(error)}
                output.writelines((write(answer), b"\n"))
    if refused:
        raise RefusalError(f"{len(refused)} of {len(pairs)} trips could not be planned. First, {refused[0]}")


def _trip_named(navigator: "Navigator", limits: "Limits", texts: list[str], when: datetime | None) -> list["Position"]:
    """A name is looked for near the point before it or, for the start, near the first point that is given."""
    from routing.geo import Position, position_in

    points = [position_in(text) for text in texts]
    near, found = next(filter(None, points), None), []
    chosen = []
    for number, (text, point) in enumerate(zip(texts, points, strict=True)):
        if not point:
            place = navigator.places.named(text, near, limits, when)
            point = Position(place["lat"], place["lon"])  # noqa: PLW2901
            chosen.append(f"{'To' if number else 'From'} {place['name']!r}, at {point.lat},{point.lon}")
        found.append(near := point)
    for line in chosen:
        say(line)
    return found


def _read_trips(path: Path) -> Iterator[tuple["Position", "Position"]]:
    from routing.geo import checked_position
    from routing.tables import Columns

    table = Columns(path, TRIP_COLUMNS)
    for index, numbers in enumerate(zip(*map(table.numbers, TRIP_COLUMNS), strict=True)):
        try:
            yield checked_position(*numbers[:2]), checked_position(*numbers[2:])
        except OffMapError as error:
            row = table.row(index)
            for column in TRIP_COLUMNS:
                row.number(column)  # a blank is refused as such
            raise row.error(str(error)) from error
