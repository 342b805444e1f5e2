"""Map files become the chair's current map."""

from collections.abc import Callable, Sequence
from pathlib import Path

from routing.errors import MapError
from routing.importer.build import build
from routing.importer.draft import Draft
from routing.importer.osm import read_osm
from routing.importer.osm_files import OsmFiles
from routing.network import Network
from routing.planner import Planner, save_network
from routing.rider import Limits
from routing.warm_up import warm_up
from wheelchair.maps.shelf import new_map
from wheelchair.maps.tile_making import make_tiles
from wheelchair.maps.tiles import TILES_FILE

Report = Callable[[str, float], None]  # what is being done, and the share of the whole that is finished


def import_map(
    paths: Sequence[Path],
    data: Path,
    limits: Limits,
    report: Report = lambda *_: None,
    *,
    credited_to: list[str] | None = None,
) -> Network:
    """`credited_to` replaces the credits of the files' formats."""
    for path in paths:
        if not path.is_file():
            raise MapError(f"There is no file {path}. Check its name.")
        if not path.stat().st_size:
            raise MapError(f"{path} is empty. Download or export it again.")
    report("Reading ways", 0.0)
    files, draft = OsmFiles(paths), Draft()
    read_osm(files, draft)
    draft.credits = draft.credits if credited_to is None else credited_to
    report("Joining ways", 0.25)
    network = build(draft)
    with new_map(data) as folder:
        save_network(network, folder)
        make_tiles(files, folder / TILES_FILE, lambda done: report("Drawing tiles", 0.4 + 0.5 * done))
        report("Preparing routes", 0.9)
        Planner(folder).prepare(limits)
        warm_up(limits)
    report("Done", 1.0)
    return network
