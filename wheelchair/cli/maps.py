"""`wheelchair map ...`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wheelchair.cli.shared import Data, progress_bar, say
from wheelchair.errors import RefusalError

if TYPE_CHECKING:
    from routing.network import Network
    from routing.rider import Limits
    from wheelchair.settings.options import Settings

app = typer.Typer(help="Look after the chair's map.")


@app.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(help="OpenStreetMap files, and surveys of sidewalks.")],
    elevation: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="GeoTIFF or SRTM; repeatable.")] = None,
    data: Data = None,
) -> None:
    """Make one map of these files, and replace the current map with it."""
    from routing.importer.sources import Sources
    from wheelchair.maps.importing import import_map

    folder, _, limits = _set_up(data)
    with progress_bar() as report:
        network = import_map(Sources(files, elevation or []), folder, limits, report)
    _sum_up(network, folder)


@app.command()
def download(
    place: Annotated[list[str] | None, typer.Argument(help="A town, a district or a landmark.")] = None,
    bbox: Annotated[str | None, typer.Option(metavar="W,S,E,N", help="A box instead of a place.")] = None,
    elevation: Annotated[bool, typer.Option(help="Fetch the area's elevation too.")] = True,
    data: Data = None,
) -> None:
    """Fetch an area from OpenStreetMap, and replace the current map with it."""
    if bool(place) == bool(bbox):
        raise RefusalError("Give either a place or --bbox W,S,E,N.")
    from routing.geo import parse_box
    from wheelchair.maps.areas import Area
    from wheelchair.maps.downloading import download_map, find_area

    folder, settings, limits = _set_up(data)
    if bbox:
        area = Area(name=f"The box {bbox}", box=parse_box(bbox), with_elevation=elevation)
    else:
        area = find_area(" ".join(place or []), settings, with_elevation=elevation)
    with progress_bar() as report:
        network = download_map(area, folder, settings, limits, report)
    _sum_up(network, folder, f"{area.name}: ")


@app.command()
def update(data: Data = None) -> None:
    """Fetch the downloaded area again."""
    from wheelchair.maps.areas import last_area
    from wheelchair.maps.downloading import download_map

    folder, settings, limits = _set_up(data)
    with progress_bar() as report:
        network = download_map(area := last_area(folder), folder, settings, limits, report)
    _sum_up(network, folder, f"{area.name}: ")


def _set_up(data: Path | None) -> tuple[Path, "Settings", "Limits"]:
    from wheelchair.settings.files import data_folder
    from wheelchair.settings.options import load_settings
    from wheelchair.settings.profiles import riders_limits

    return (folder := data_folder(data)), load_settings(folder), riders_limits(folder)


def _sum_up(network: "Network", folder: Path, title: str = "") -> None:
    from routing.facts import Flag

    edges = network.graph.edges
    total_m, with_hills_m = edges["length_m"].sum(), edges["length_m"][edges["flags"] & Flag.HILLS_KNOWN > 0].sum()
    hills = (
        f"Hills are known on {with_hills_m / total_m:.0%} of them." if network.has_elevation else "It has no elevation."
    )
    say(f"{title}{total_m / 1000:,.1f} km of ways are now the map in {folder}. {hills}")
