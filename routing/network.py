"""The network of facts: arrays that are written once and memory-mapped from then on.

An *edge* joins two nodes along a run of vertices. Something at one point (a kerb, a gate, a lift) is a *spot*: an
edge of no length. An *arc* is an edge in one direction: `2 * edge` as drawn, `2 * edge + 1` against it.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import orjson

from routing.errors import MapError
from routing.facts import FACTS
from routing.geo import Box, Floats, Ints, Records

FORMAT = 2
CELL_M = 40.0  # of the grid that finds ways near a point
PATCH_M = 15.0  # of the grid that tells one route's surroundings from another's
PATCHES_ACROSS = 512  # both grids wrap around, so their size does not depend on the map's extent

EDGE = np.dtype(
    [
        ("tail", "i4"),
        ("head", "i4"),
        ("first_vertex", "i4"),
        ("last_vertex", "i4"),
        ("length_m", "f4"),
        ("street", "i4"),  # its own name, or that of the street which it follows or crosses
        ("side", "u1"),
        *FACTS.descr,
        ("way", "i4"),
        ("share", "f4"),  # how much of one mapped thing this is, so that a lift in two edges is waited for once
        ("slope_run_m", "f4"),  # the length of the whole slope that this is part of
        # From the elevation model: the steepest stretch each way, and how far from the tail it is.
        *((name, "f4") for name in ("hill_up_pct", "hill_down_pct", "hill_up_at_m", "hill_down_at_m")),
    ],
    align=True,
)
# The busiest road that runs through a node: whoever arrives and leaves on lesser ways crosses it.
NODE = np.dtype([("street", "i4"), ("road", "u1"), ("signals", "u1")], align=True)


class Graph(NamedTuple):
    """The arrays that the kernels read."""

    edges: Records
    nodes: Records
    first_exit: Ints  # node -> its rows of `exits`
    exits: Ints  # arc, the node that it leads to, the patch that it lies in
    vertices: Floats  # lon, lat, running metres
    first_piece: Ints  # grid cell -> its rows of `pieces`
    pieces: Ints  # edge, vertex at which a straight piece of it starts
    metres_per_degree: Floats  # east and north, at the middle of the map


@dataclass(frozen=True)
class Network:
    graph: Graph
    texts: list[str]  # names and opening hours; the first is empty
    bounds: Box
    centre: tuple[float, float]  # lon, lat of a point among the ways
    credits: list[str]
    timezone: str
    has_elevation: bool = False

    def save(self, folder: Path) -> None:
        for name, array in self.graph._asdict().items():
            np.save(folder / f"{name}.npy", array)
        about = {name: value for name, value in vars(self).items() if name != "graph"}
        (folder / "network.json").write_bytes(orjson.dumps({"format": FORMAT, **about}))

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            about = orjson.loads((folder / "network.json").read_bytes())
            if about.pop("format") != FORMAT:
                raise ValueError("another release wrote it")
            edges, nodes, *others = (map_array(folder / f"{name}.npy") for name in Graph._fields)
            # numba knows a record type by its object. An equal one read from a file costs it 0.4 ms on every call.
            return cls(Graph(edges.view(EDGE), nodes.view(NODE), *others), **about)
        except (OSError, ValueError, EOFError) as error:
            raise MapError(f"The map in {folder} cannot be opened ({error}). Import it again.") from error


def map_array(path: Path) -> Records:
    # Copy-on-write and a plain ndarray: numba compiles anew for a read-only array, and is slow to accept a subclass.
    return np.asarray(np.load(path, mmap_mode="c"))
