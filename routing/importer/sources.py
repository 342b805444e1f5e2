"""From files of any supported kind to a network."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from routing.errors import MapError
from routing.importer import osm_files, surveys
from routing.importer.build import build
from routing.importer.draft import Draft
from routing.importer.joining import join_survey
from routing.importer.osm import read_osm
from routing.importer.osm_files import OsmFiles
from routing.network import Network

EDGE_ON_HILLS_M = 50.0  # so that one steep part closes little more than itself


def check_elevation_is_installed(otherwise: str = "or leave --elevation out") -> None:
    if not find_spec("rasterio"):
        raise MapError(f"Reading elevation needs an extra. Install it with pip install '.[elevation]', {otherwise}.")


class Sources:
    """Checks at once what can be checked without reading."""

    def __init__(self, paths: Sequence[Path], elevation: Sequence[Path] = ()) -> None:
        for path in (*paths, *elevation):
            if not path.is_file():
                raise MapError(f"There is no file {path}. Check its name.")
            if not path.stat().st_size:
                raise MapError(f"{path} is empty. Download or export it again.")
        for path in paths:
            if not path.name.lower().endswith(osm_files.SUFFIXES + surveys.SUFFIXES):
                raise MapError(
                    f"{path} is not a map. Give .osm.pbf, .osm, .csv or .geojson files, and heights after --elevation."
                )
        if elevation:
            check_elevation_is_installed()
        self.osm = OsmFiles([path for path in paths if path.name.lower().endswith(osm_files.SUFFIXES)])
        self._surveys, self._elevation = [path for path in paths if path not in self.osm.paths], elevation

    def read(self) -> Draft:
        draft = Draft()
        if self.osm.paths:
            read_osm(self.osm, draft)
        if self._surveys:
            mapped = len(draft.ways)
            surveys.read_surveys(self._surveys, draft)
            if mapped < len(draft.ways) and mapped:
                join_survey(draft, mapped)
        if not draft.ways:
            raise MapError(
                f"There are no ways to ride on in {', '.join(map(str, self._surveys))}. Give another survey."
            )
        return draft

    def build(self, draft: Draft) -> Network:
        if not self._elevation:
            return build(draft)
        from routing.importer.hills import add_hills

        for number in range(len(draft.ways)):
            draft.subdivide(number, EDGE_ON_HILLS_M)
        network = build(draft, EDGE_ON_HILLS_M)
        add_hills(network.graph, self._elevation)
        return replace(network, has_elevation=True)
