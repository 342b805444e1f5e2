"""One vector tile, as version 2.1 of the specification has it. The geometry is written by numpy, for speed."""

from itertools import groupby, pairwise
from typing import Any

import numpy as np
import shapely
from mapbox_vector_tile.Mapbox.vector_tile_pb2 import tile as Tile  # noqa: N812

from routing.geo import Geometries, Ints
from wheelchair.maps.tile_features import Look

EXTENT = 8192  # about 15 cm a step at the last zoom
_DIMENSIONS = {"points": 0, "ways": 1, "areas": 2}
_MOVE, _LINE, _CLOSE = 1, 2, 7


def encode(looks: list[Look], numbers: Ints, shapes: Geometries) -> bytes:
    """Each shape has the number of its look, in order. Those that look alike become one feature, quicker to draw."""
    tile = Tile()
    for name, group in groupby(np.unique(numbers).tolist(), lambda number: looks[number].layer):
        own, dimensions = [*group], _DIMENSIONS[name]
        first, end = np.searchsorted(numbers, (own[0], own[-1] + 1))
        paths, owners = _paths(shapes[first:end], numbers[first:end], dimensions)
        commands, owners = _commands(paths, owners, dimensions)
        if not len(commands):
            continue
        layer = tile.layers.add(version=2, name=name, extent=EXTENT, keys=("class", "name"))
        values: dict[str, int] = {}
        for low, high in pairwise([*np.flatnonzero(np.diff(owners, prepend=-1)).tolist(), len(owners)]):
            look = looks[owners[low]]
            texts = (look.class_, look.name) if look.name else (look.class_,)
            tags = [each for key, text in enumerate(texts) for each in (key, values.setdefault(text, len(values)))]
            layer.features.add(type=dimensions + 1, tags=tags, geometry=commands[low:high].tolist())
        for text in values:
            layer.values.add(string_value=text)
    encoded: bytes = tile.SerializeToString()
    return encoded


def _paths(shapes: Geometries, owners: Ints, dimensions: int) -> tuple[Any, Ints]:
    """Rings, lines or sets of points, each with its look's number."""
    parts, whole = shapely.get_parts(shapes, return_index=True)
    is_kept = (shapely.get_dimensions(parts) == dimensions) & ~shapely.is_empty(parts)
    parts, owners = parts[is_kept], owners[whole[is_kept]]
    if dimensions == 2:
        rings, whole = shapely.get_rings(shapely.orient_polygons(parts), return_index=True)
        return rings, owners[whole]
    owners, groups = np.unique(owners, return_inverse=True)
    if dimensions == 0 or not len(parts):
        return shapely.multipoints(parts, indices=groups) if len(parts) else parts, owners
    lines, whole = shapely.get_parts(
        shapely.line_merge(shapely.multilinestrings(parts, indices=groups)), return_index=True
    )
    return lines, owners[whole]


def _commands(paths: Any, owners: Ints, dimensions: int) -> tuple[Ints, Ints]:
    """The geometries of all features, one after another, and the owner of each integer."""
    exact, path = shapely.get_coordinates(paths, return_index=True)
    points = np.rint(exact).astype(np.int64)
    is_kept = (np.diff(path, prepend=-1) > 0) | np.diff(points, axis=0, prepend=points[:1]).any(axis=1)
    points, path = points[is_kept], path[is_kept]
    if dimensions == 2:  # the closing is a command, and rounding may have flattened a ring or turned it over
        goes_on, (x, y) = np.diff(path, append=len(paths)) == 0, points.T
        areas = np.bincount(path, (x * np.roll(y, -1) - y * np.roll(x, -1)) * goes_on, len(paths))
        is_kept = goes_on & (np.where(shapely.is_ccw(paths), areas, -areas) > 0)[path]
        points, path = points[is_kept], path[is_kept]
    counts = np.bincount(path, minlength=len(paths))
    points, path = (each[counts[path] > dimensions] for each in (points, path))

    is_first = np.diff(path, prepend=-1) > 0
    steps = np.where(
        (np.diff(owners[path], prepend=-1) > 0)[:, None], points, np.diff(points, axis=0, prepend=points[:1])
    )
    rows = np.full((len(points), 4), -1)  # the command before a point, the point, and the command after it
    rows[:, 1:3] = steps << 1 ^ steps >> 63
    rows[is_first, 0] = _MOVE | (1 if dimensions else counts[path[is_first]]) << 3
    if dimensions:
        rows[is_first, 3] = _LINE | (counts[path[is_first]] - 1) << 3
    if dimensions == 2:
        rows[np.roll(is_first, -1), 3] = _CLOSE | 1 << 3
    return rows[rows >= 0], np.repeat(owners[path], (rows >= 0).sum(axis=1))
