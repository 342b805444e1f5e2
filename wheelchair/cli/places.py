"""`wheelchair places`"""

import sys
from contextlib import closing
from typing import Annotated

import typer

from wheelchair.cli.shared import Data, say


def places(
    words: Annotated[
        list[str] | None, typer.Argument(help="A name, a kind or an address. With none, recommendations.")
    ] = None,
    near: Annotated[str | None, typer.Option(metavar="LAT,LON", help="Where the rider is.")] = None,
    profile: Annotated[str | None, typer.Option(help="manual, powered, assisted, or one of your own.")] = None,
    top: Annotated[int, typer.Option(min=1, max=50, help="How many.")] = 10,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON list.")] = False,
    data: Data = None,
) -> None:
    """Search for places, find the nearest usable toilet, or get recommendations."""
    from routing.answer import to_json
    from routing.geo import parse_position
    from wheelchair.cli.printing import places_text
    from wheelchair.errors import RefusalError
    from wheelchair.navigator import Navigator
    from wheelchair.settings.files import data_folder

    if not words and not near:
        raise RefusalError("Give words to search for, or --near LAT,LON for recommendations.")
    start = parse_position(near) if near else None
    with closing(Navigator(data_folder(data), create=False)) as navigator:
        if start:
            navigator.world.opened().planner.refuse_if_off_map(start, "position")
        found = navigator.places.look_for(" ".join(words or ()), start, navigator.limits(profile), top, routed=True)
    sys.stdout.buffer.write(to_json(found) + b"\n" if as_json else places_text(found))
    if not found:
        say("No place was found.")
