"""Cuts the map's features into vector tiles."""

import gzip
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Any

import mapbox_vector_tile
import numpy as np
import orjson
import shapely
from numpy.typing import NDArray
from sqlite_utils import Database

from routing.geo import Floats
from routing.importer.draft import Draft
from routing.importer.osm_files import OsmFiles
from wheelchair.maps.tile_features import Look, features
from wheelchair.maps.tiles import ZOOMS, tile_row

EXTENT = 8192  # about 15 cm a step at the last zoom
MARGIN = 128  # lines run this far past a tile's edge, so that wide ones join up
MERCATOR_LIMIT_DEG = 85.05


def make_tiles(files: OsmFiles, draft: Draft, path: Path, report: Callable[[float], None]) -> None:
    found = sorted(features(files, draft), key=lambda feature: feature[0])
    looks = [look for look, _ in found]
    shapes = shapely.transform(np.array([shape for _, shape in found], object), _to_unit_square)
    broken = ~shapely.is_valid(shapes) & (shapely.get_dimensions(shapes) == 2)
    shapes[broken] = shapely.make_valid(shapes[broken], method="structure", keep_collapsed=False)
    has_extent = (shapely.length(shapes) > 0) | (shapely.get_dimensions(shapes) == 0) & ~shapely.is_empty(shapes)
    first_zooms = np.array([look.first_zoom for look in looks])
    work = sum(int((first_zooms <= zoom).sum()) for zoom in ZOOMS)

    def rows() -> Iterator[tuple[int, int, int, bytes]]:
        done = 0
        for zoom in ZOOMS:
            shown = np.flatnonzero((first_zooms <= zoom) & has_extent)
            scaled = shapely.transform(shapes[shown], lambda points, zoom=zoom: points * (EXTENT << zoom))  # type: ignore[misc]
            scaled = shapely.simplify(scaled, 1.0 if zoom == ZOOMS[-1] else 8.0)
            for (x, y), members in _by_tile(scaled).items():
                tile = _encode([looks[each] for each in shown[members]], scaled[members], x * EXTENT, y * EXTENT)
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


def _to_unit_square(lonlat: Floats) -> NDArray[np.float64]:
    lat = np.radians(np.clip(lonlat[:, 1], -MERCATOR_LIMIT_DEG, MERCATOR_LIMIT_DEG))
    return np.column_stack((lonlat[:, 0] / 360 + 0.5, 0.5 - np.arcsinh(np.tan(lat)) / (2 * np.pi)))


def _by_tile(shapes: Any) -> dict[tuple[int, int], list[int]]:
    """The shapes that may touch each tile, for tiles in which some shape has a vertex or passes close by one."""
    points = shapely.get_coordinates(shapely.segmentize(shapes, EXTENT / 4))
    tiles = np.unique((points // EXTENT).astype(np.int64), axis=0)
    boxes = shapely.box(*(tiles * EXTENT - MARGIN).T, *((tiles + 1) * EXTENT + MARGIN).T)
    tile, member = shapely.STRtree(shapes).query(boxes)
    groups = np.split(member, np.flatnonzero(np.diff(tile)) + 1)
    return {
        (x, y): sorted(group.tolist()) for (x, y), group in zip(tiles[np.unique(tile)].tolist(), groups, strict=False)
    }


def _encode(looks: list[Look], shapes: Any, west: int, north: int) -> bytes:
    shapes = shapely.transform(shapes, lambda points: points - (west, north))
    shapes = shapely.clip_by_rect(shapes, -MARGIN, -MARGIN, EXTENT + MARGIN, EXTENT + MARGIN)
    layers: dict[str, list[dict[str, Any]]] = {}
    # Features that look alike become one, which is several times quicker to encode and to draw.
    for look, group in groupby(zip(looks, shapes, strict=True), lambda pair: pair[0]):
        parts = shapely.get_parts([shape for _, shape in group])
        if len(parts := parts[~shapely.is_empty(parts)]):
            properties = {"class": look.class_, "name": look.name} if look.name else {"class": look.class_}
            layers.setdefault(look.layer, []).append({"geometry": _joined(look.layer, parts), "properties": properties})
    options = {"extents": EXTENT, "y_coord_down": True, "check_winding_order": False}
    encoded: bytes = mapbox_vector_tile.encode(
        [{"name": name, "features": found} for name, found in layers.items()], default_options=options
    )
    return encoded


def _joined(layer: str, parts: Any) -> Any:
    if layer == "areas":
        return shapely.multipolygons(shapely.orient_polygons(parts[shapely.get_dimensions(parts) == 2]))
    if layer == "ways":
        return shapely.line_merge(shapely.multilinestrings(parts))
    return shapely.multipoints(parts)
