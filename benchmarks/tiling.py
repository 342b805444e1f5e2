"""A map the size of Tokyo: copies of a real one in a grid, with footways across the seams."""

import re
from itertools import product

import numpy as np
import osmium

from routing.importer.osm_files import OsmFiles

COPY_IDS = 10**11
LINKS_A_SEAM = 60
_IDS = re.compile(r"(?<![^\s,NM])([nwr])(\d+)(?=[\s,@])")
_PLACES = re.compile(r" x([-\d.]+) y([-\d.]+)$", re.MULTILINE)


def _convert(source, target):
    with osmium.io.Reader(source) as reader, osmium.SimpleWriter(target) as writer:
        osmium.apply(reader, writer)


def _moved(text, east, north):
    return _PLACES.sub(lambda at: f" x{float(at[1]) + east:.7f} y{float(at[2]) + north:.7f}", text)


def _seam(streets, axis):
    """Pairs of nodes: the last of each band along an axis, and its first."""
    bands = np.array_split(streets[np.argsort(streets[:, 2 - axis])], LINKS_A_SEAM)
    return [(band[band[:, 1 + axis].argmax(), 0], band[band[:, 1 + axis].argmin(), 0]) for band in bands]


def write_tiled(source, across, target):
    """Returns the degrees east and north from one copy to the next."""
    ways = OsmFiles([source]).ways_tagged([("highway", kind) for kind in ("residential", "tertiary")])
    streets = np.concatenate([run for way in ways for run in way.runs])
    pitch = np.ptp(streets[:, 1:], axis=0) / 1e7
    _convert(source, osmium.io.File(str(one := target.with_name("one.opl")), "opl,add_metadata=false"))
    first_way = (text := one.read_text()).index("\nw") + 1
    kinds = text[:first_way], text[first_way:]  # all nodes come before any way
    pieces, spots = [_IDS.split(each) for each in kinds], list(product(range(across), repeat=2))

    with (tiled := target.with_suffix(".opl")).open("w") as file:
        for split, (copy, spot) in product(pieces, enumerate(spots)):
            renumbered = [*split]
            renumbered[2::3] = [str(int(id_) + copy * COPY_IDS) for id_ in split[2::3]]
            file.write(_moved("".join(renumbered), *(pitch * spot).tolist()))
        links = (
            f"Thighway=footway Nn{last + copy * COPY_IDS},n{first + (copy + step) * COPY_IDS}"
            for axis, step in ((0, across), (1, 1))
            for last, first in _seam(streets, axis)
            for copy, spot in enumerate(spots)
            if spot[axis] < across - 1
        )
        file.writelines(f"w{number} {link}\n" for number, link in enumerate(links, len(spots) * COPY_IDS))
    _convert(tiled, target)
    tiled.unlink()
    return pitch
