"""Cuts the map's features into vector tiles."""

import gzip
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import product
from pathlib import Path

import numpy as np
import orjson
import shapely
from numpy.typing import NDArray
from sqlite_utils import Database

from routing.geo import Floats, Geometries, Ints
from routing.importer.draft import Draft
from routing.importer.osm_files import OsmFiles, lonlat
from wheelchair.maps.tile_encoding import EXTENT, encode
from wheelchair.maps.tile_features import BATCH, Look, features
from wheelchair.maps.tiles import ZOOMS, tile_row

FILLED_TILES = 2  # how far from a way the inside of an area is drawn
MARGIN = 128  # lines run this far past a tile's edge, so that wide ones join up
MERCATOR_LIMIT_DEG = 85.05


def make_tiles(files: OsmFiles, draft: Draft, path: Path, report: Callable[[float], None]) -> None:
    looks, numbers, shapes = _drawn(files, draft)
    first_zooms = np.array([look.first_zoom for look in looks])[numbers]
    tree, work = shapely.STRtree(shapes), sum(int((first_zooms <= zoom).sum()) for zoom in ZOOMS)
    of_ways = _to_unit_square(lonlat(np.concatenate([way.vertices[:1] for way in draft.ways])))

    def rows() -> Iterator[tuple[int, int, int, bytes]]:
        done = 0
        for zoom in ZOOMS:
            shown, size = first_zooms <= zoom, EXTENT << zoom
            for x, y in _tiles(shapes[shown], of_ways, zoom):
                corner = np.array([x, y]) * EXTENT
                members = np.sort(
                    tree.query(shapely.box(*(corner - MARGIN) / size, *(corner + EXTENT + MARGIN) / size))
                )
                members = members[shown[members]]
                cut = shapely.transform(shapes[members], lambda points: points * size - corner)  # noqa: B023
                cut = shapely.simplify(cut, 1.0 if zoom == ZOOMS[-1] else 8.0)
                cut = shapely.clip_by_rect(cut, -MARGIN, -MARGIN, EXTENT + MARGIN, EXTENT + MARGIN)
                if tile := encode(looks, numbers[members], cut):
                    yield zoom, x, tile_row(zoom, y), gzip.compress(tile, 6, mtime=0)
                done += len(members)
                report(min(1.0, done / work))

    layers = [{"id": layer, "fields": {"class": "String", "name": "String"}} for layer in ("areas", "ways", "points")]
    about = {
        "name": "wheelchair",
        "format": "pbf",
        "attribution": "; ".join(draft.credits),
        "minzoom": ZOOMS[0],
        "maxzoom": ZOOMS[-1],
    }
    about["json"] = orjson.dumps({"vector_layers": layers}).decode()
    with closing(Database(path)) as database, database.atomic():
        database.table("metadata").insert_all({"name": name, "value": str(value)} for name, value in about.items())
        columns = {"zoom_level": int, "tile_column": int, "tile_row": int, "tile_data": bytes}
        database.table("tiles").create(columns, pk=("zoom_level", "tile_column", "tile_row"))
        database.conn.executemany("insert into tiles values (?, ?, ?, ?)", rows())


def _to_unit_square(points: Floats) -> NDArray[np.float64]:
    lat = np.radians(np.clip(points[:, 1], -MERCATOR_LIMIT_DEG, MERCATOR_LIMIT_DEG))
    return np.column_stack((points[:, 0] / 360 + 0.5, 0.5 - np.arcsinh(np.tan(lat)) / (2 * np.pi)))


def _drawn(files: OsmFiles, draft: Draft) -> tuple[list[Look], Ints, Geometries]:
    """The looks in order, and each shape with the number of its look, in the same order."""
    known: dict[Look, int] = {}
    found, batches = [], []
    for looks, batch in features(files, draft):
        shapes = shapely.transform(batch, _to_unit_square)
        broken = (shapely.get_dimensions(shapes) == 2) & ~shapely.is_valid(shapes)
        shapes[broken] = shapely.make_valid(shapes[broken], method="structure", keep_collapsed=False)
        has_extent = (shapely.length(shapes) > 0) | (shapely.get_dimensions(shapes) == 0) & ~shapely.is_empty(shapes)
        found.append(np.array([known.setdefault(look, len(known)) for look in looks], np.int64)[has_extent])
        batches.append(shapes[has_extent])
    looks = sorted(known)
    numbers = np.argsort([known[look] for look in looks])[np.concatenate(found)]
    order = np.argsort(numbers, kind="stable")
    return looks, numbers[order], np.concatenate(batches)[order]


def _tiles(shapes: Geometries, of_ways: Floats, zoom: int) -> list[list[int]]:
    """Those that an outline passes through, and those of a lake or a forest that lie near a way."""
    found = []
    for first in range(0, len(shapes), BATCH):
        points = shapely.get_coordinates(shapely.segmentize(shapes[first : first + BATCH], 0.25 / (1 << zoom)))
        found.append(_tiles_of(points, zoom))
    near = _tiles_of(of_ways, zoom)
    found += [near + (east << 32) + south for east, south in product(range(-FILLED_TILES, FILLED_TILES + 1), repeat=2)]
    tiles = np.column_stack(np.divmod(np.unique(np.concatenate(found)), 1 << 32))
    return tiles[((tiles >= 0) & (tiles < 1 << zoom)).all(axis=1)].tolist()  # type: ignore[no-any-return]


def _tiles_of(points: Floats, zoom: int) -> Ints:
    x, y = (points * (1 << zoom)).astype(np.int64).T
    return np.unique(x << 32 | y)
