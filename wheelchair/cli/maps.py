"""`wheelchair map ...`"""

from pathlib import Path
from typing import Annotated

import typer

from wheelchair.cli.shared import Data, progress_bar, say

app = typer.Typer(help="Look after the chair's map.")


@app.command("import")
def import_(files: Annotated[list[Path], typer.Argument(help=".osm.pbf or .osm files.")], data: Data = None) -> None:
    """Make one map of these files, and replace the current map with it."""
    from wheelchair.maps.importing import import_map
    from wheelchair.settings.files import data_folder
    from wheelchair.settings.options import load_settings
    from wheelchair.settings.profiles import Profiles

    folder = data_folder(data)
    limits = Profiles(folder).limits(load_settings(folder).profile)
    with progress_bar() as report:
        graph = import_map(files, folder, limits, report).graph
    say(f"Imported {graph.edges['length_m'].sum() / 1000:,.1f} km of ways into {folder}.")
