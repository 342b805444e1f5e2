"""Map files become the chair's current map."""

from collections.abc import Callable, Mapping
from pathlib import Path

from routing.importer.sources import Sources
from routing.memory import give_back_memory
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

    def begin(doing: str, done: float) -> None:
        give_back_memory()
        report(doing, done)

    begin("Reading ways", 0.0)
    draft = sources.read()
    draft.credits = draft.credits if credited_to is None else credited_to
    with new_map(data) as folder:
        begin("Drawing tiles", 0.25)
        make_tiles(sources.osm, draft, folder / TILES_FILE, lambda done: report("Drawing tiles", 0.25 + 0.3 * done))
        begin("Listing places", 0.55)
        write_places(folder / PLACES_FILE, gather(sources.osm, draft))
        sources.osm.forget()
        begin("Joining ways", 0.7)
        save_network(sources.build(draft), folder)
        for name, content in (kept_with_it or {}).items():
            (folder / name).write_bytes(content)
        begin("Preparing routes", 0.9)
        (planner := Planner(folder)).prepare(limits)
        warm_up(planner, limits)
    report("Done", 1.0)
    return planner.network
