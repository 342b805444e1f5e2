"""Reads the ground's height from GeoTIFF and SRTM files. Needs the extra `elevation`."""

import math
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import rasterio
from rasterio.errors import NotGeoreferencedWarning, RasterioError
from rasterio.warp import transform
from rasterio.windows import Window
from scipy.ndimage import map_coordinates

from routing.errors import MapError
from routing.geo import METRES_PER_DEGREE, Floats

DRIVERS = {".tif": "GTiff", ".tiff": "GTiff", ".hgt": "SRTMHGT", ".hgt.zip": "SRTMHGT", ".hgt.gz": "SRTMHGT"}
LAND_M = (-500.0, 9000.0)  # whatever lies outside is a void that the file did not declare
BLOCK = 2048  # cells; read a block at a time, so that a file of any size fits in memory
METRES_IN = {"m": 1.0, "metre": 1.0, "meter": 1.0, "metres": 1.0, "meters": 1.0}
METRES_IN |= dict.fromkeys(("ft", "foot", "feet", "us survey foot", "us-ft", "ftus"), 0.3048)


class Ground(NamedTuple):
    height_m: Floats  # NaN in a void, and outside every file
    cell_m: Floats  # of the file that each height came from


def read_ground(paths: Sequence[Path], lonlat: Floats) -> Ground:
    """The height at each point, from the finest file that has one."""
    ground = Ground(np.full(len(lonlat), np.nan), np.full(len(lonlat), np.inf))
    for path in paths:
        driver = next((driver for suffix, driver in DRIVERS.items() if path.name.lower().endswith(suffix)), None)
        if driver is None:
            raise MapError(f"{path} is not an elevation file. Give a GeoTIFF (.tif) or an SRTM tile (.hgt, .hgt.zip).")
        unpack = "/vsigzip/" if path.suffix.lower() == ".gz" else ""
        try:
            with (
                warnings.catch_warnings(action="ignore", category=NotGeoreferencedWarning),
                rasterio.Env(CPL_VSIL_GZIP_WRITE_PROPERTIES=False),
                rasterio.open(f"{unpack}{path.resolve()}", driver=driver) as raster,
            ):
                height_m, cell_m = _sample(raster, path, lonlat)
        except RasterioError as error:
            hint = (
                "An SRTM tile must keep its name, such as N43E007.hgt." if driver == "SRTMHGT" else "Download it again."
            )
            raise MapError(f"{path} cannot be read as elevation ({error}). {hint}") from error
        finer = ~np.isnan(height_m) & (cell_m < ground.cell_m)
        ground.height_m[finer], ground.cell_m[finer] = height_m[finer], cell_m
    if np.isnan(ground.height_m).all():
        raise MapError(
            f"No part of the map lies within {', '.join(map(str, paths))}. Give the elevation of the same area."
        )
    return ground


def _sample(raster: Any, path: Path, lonlat: Floats) -> tuple[Floats, float]:
    if not raster.crs:
        raise MapError(f"{path} does not say where on the earth it lies. Export it with its coordinate system.")
    if raster.count >= 3 and raster.dtypes[0] == "uint8":
        raise MapError(f"{path} is a picture and not a table of heights. Give the elevation model itself.")
    if raster.crs.is_geographic:
        (xs, ys), unit_m = lonlat.T, 1.0
        cell_m = abs(raster.res[1]) * METRES_PER_DEGREE
    else:
        xs, ys = map(np.array, transform("EPSG:4326", raster.crs, *lonlat.T))
        unit_m = raster.crs.linear_units_factor[1]
        stretch = math.cos(math.radians(lonlat[0, 1])) if raster.crs.to_epsg() == 3857 else 1.0
        cell_m = max(raster.res) * unit_m * stretch
    height_unit_m = METRES_IN.get((raster.units[0] or "").lower(), 1.0 if unit_m == 1 else None)
    if height_unit_m is None:
        raise MapError(
            f"{path} is mapped in feet and does not give its heights' unit. Set it: gdal_edit -units ft FILE"
        )

    a, b, c, d, e, f = (~raster.transform)[:6]
    cells = np.column_stack((d * xs + e * ys + f, a * xs + b * ys + c))  # row, column
    inside = np.flatnonzero(((cells >= 0) & (cells <= raster.shape)).all(axis=1))
    height_m = np.full(len(lonlat), np.nan)
    blocks = (cells[inside] // BLOCK).astype(np.int64)
    for block in np.unique(blocks, axis=0):
        members = inside[(blocks == block).all(axis=1)]
        top, left = corner = np.maximum(block * BLOCK - 1, 0)
        window = Window(left, top, min(BLOCK + 2, raster.width - left), min(BLOCK + 2, raster.height - top))
        values = raster.read(1, window=window, masked=True).astype(np.float64).filled(np.nan)
        values = (values * raster.scales[0] + raster.offsets[0]) * height_unit_m
        values[(values < LAND_M[0]) | (values > LAND_M[1])] = np.nan
        # A cell's value is the height at its centre.
        height_m[members] = map_coordinates(values, (cells[members] - corner - 0.5).T, order=1, mode="nearest")
    return height_m, cell_m
