"""Tells the files of surveyed sidewalk networks apart by what they hold, and hands each to its reader."""

from collections.abc import Sequence
from pathlib import Path

from routing.errors import MapError
from routing.importer import mlit
from routing.importer.draft import Draft
from routing.importer.geojson import Feature, place_of, read_features
from routing.importer.opensidewalks import read_opensidewalks
from routing.tables import read_rows

TABLE_SUFFIXES = (".csv", ".tsv", ".txt")
SUFFIXES = (*TABLE_SUFFIXES, ".geojson", ".json")


def read_surveys(paths: Sequence[Path], draft: Draft) -> None:
    link_files: list[list[Feature]] = []
    nodes: list[Feature] = []
    edges: list[Feature] = []
    points: list[Feature] = []
    for path in dict.fromkeys(path.resolve() for path in paths):
        features = _read_table(path) if path.suffix.lower() in TABLE_SUFFIXES else read_features(path)
        lines = [feature for feature in features if len(feature.places) != 1]
        spots = [feature for feature in features if len(feature.places) == 1]
        found = (
            [line for line in lines if "start_id" in line.row.cells],
            [spot for spot in spots if "node_id" in spot.row.cells],
            [line for line in lines if "_u_id" in line.row.cells and line.places],
            [spot for spot in spots if "_id" in spot.row.cells],
        )
        if features and not any(found):
            raise MapError(f"{path} is neither 歩行空間ネットワークデータ nor OpenSidewalks. Leave it out.")
        link_files += [found[0]] if found[0] else []
        for collected, more in zip((nodes, edges, points), found[1:], strict=True):
            collected.extend(more)
    if not (link_files or edges):
        raise MapError(
            f"There are no ways in {', '.join(map(str, paths))}. Give the survey's file of links or edges too."
        )
    if link_files:
        mlit.read_mlit(link_files, nodes, draft)
    if edges:
        read_opensidewalks(edges, points, draft)


def _read_table(path: Path) -> list[Feature]:
    return [
        Feature(row, [] if "start_id" in row.cells else [place_of(row.number("lon"), row.number("lat"), row)])
        for row in read_rows(path, mlit.LINK_COLUMNS, mlit.NODE_COLUMNS)
    ]
