"""Map files become the chair's current map."""

from collections.abc import Callable, Mapping
from pathlib import Path

from routing.importer.sources import Sources
from routing.network import Network
from routing.planner import Planner, save_network
from routing.rider import Limits
from routing.warm_up import warm_up
from wheelchair.maps.shelf import new_map
from wheelchair.maps.tile_making import make_tiles
from wheelchair.maps.tiles import TILES_FILE
from wheelchair.places.gathering import gather
from wheelchair.places.shelf import PLACES_FILE, write_places

Report = Callable[[str, float], None]  # what is being done, and the share of the whole that is finished


def import_map(
    sources: Sources,
    data: Path,
    limits: Limits,
    report: Report = lambda *_: None,
    *,
    credited_to: list[str] | None = None,
    kept_with_it: Mapping[str, bytes] | None = None,
) -> Network:
    """`credited_to` replaces the credits of the files' formats."""
    report("Reading ways", 0.0)
    draft = sources.read()
    draft.credits = draft.credits if credited_to is None else credited_to
    report("Joining ways", 0.25)
    network = sources.build(draft)
    with new_map(data) as folder:
        save_network(network, folder)
        make_tiles(sources.osm, draft, folder / TILES_FILE, lambda done: report("Drawing tiles", 0.4 + 0.4 * done))
        report("Listing places", 0.8)
        write_places(folder / PLACES_FILE, gather(sources.osm, draft))
        for name, content in (kept_with_it or {}).items():
            (folder / name).write_bytes(content)
        report("Preparing routes", 0.9)
        (planner := Planner(folder)).prepare(limits)
        warm_up(planner, limits)
    report("Done", 1.0)
    return network
