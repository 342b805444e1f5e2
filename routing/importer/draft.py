"""What every reader produces: lines through numbered points, with facts about both."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import compress, count
from typing import Any, NamedTuple

import numpy as np
import shapely

from routing.facts import FACTS, Facts
from routing.geo import Floats, Ints, Mask, Records, metres_per_degree
from routing.importer.pieces import spread

_CONTROL_CODES = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
UNITS_PER_DEGREE = 10_000_000
Vertex = tuple[int, int, int]  # point id, lon and lat in UNITS_PER_DEGREE


class Way(NamedTuple):
    vertices: Ints  # a row for each Vertex
    facts: Facts
    name: str = ""


class Draft:
    """Ways meet where they share a point id."""

    def __init__(self) -> None:
        self.ways: list[Way] = []
        self.points: dict[int, Facts] = {}
        self.texts: dict[str, int] = {"": 0}
        self.credits: list[str] = []
        self.ids = count(1 << 60)  # for points that OpenStreetMap has not numbered

    def add_way(self, vertices: Sequence[Vertex] | Ints, facts: Facts, name: str = "") -> None:
        self.ways.append(Way(np.asarray(vertices, np.int64), facts, name))

    def number(self, text: str) -> int:
        """A name or a set of opening hours, as the network refers to it."""
        # A stranger wrote it, and it will reach terminals and XML, where control codes are not text.
        known = self.texts.get(text)
        return self.texts.setdefault(_CONTROL_CODES.sub(" ", text), len(self.texts)) if known is None else known

    def timed(self, facts: Facts, hours: str) -> Facts:
        return facts._replace(hours=self.number(hours)) if hours else facts

    def facts(self) -> Records:
        """A row for each way. Most share theirs with many others."""
        facts = [way.facts for way in self.ways]
        _, firsts, rows = np.unique(np.fromiter(map(id, facts), np.int64), return_index=True, return_inverse=True)
        return np.array([facts[first] for first in firsts.tolist()], FACTS).take(rows)

    def vertices_of(self, chosen: Mask) -> list[Ints]:
        return [way.vertices for way in compress(self.ways, chosen.tolist())]

    @cached_property
    def _metres_per_unit(self) -> Floats:
        return metres_per_degree(self.ways[len(self.ways) // 2].vertices[0, 2] / UNITS_PER_DEGREE) / UNITS_PER_DEGREE

    def xy_m(self, vertices: Sequence[Vertex] | Ints) -> Floats:
        metres: Floats = np.asarray(vertices)[:, 1:] * self._metres_per_unit
        return metres

    def new_vertex(self, point: shapely.Point) -> Vertex:
        east, north = self._metres_per_unit.tolist()
        return next(self.ids), round(point.x / east), round(point.y / north)

    def lines_m(self, runs: Sequence[Any]) -> Any:
        """An array of shapely lines in metres, one for each run of vertices."""
        if not runs:
            return np.empty(0, object)
        owners = np.repeat(np.arange(len(runs)), [len(run) for run in runs])
        return shapely.linestrings(self.xy_m(np.concatenate(runs)), indices=owners)

    def vertex_on(self, number: int, point: shapely.Point, within_m: float = 0.3) -> Vertex:
        """A vertex of a way at a point on it: one that is there already, or a new one."""
        vertices = self.ways[number].vertices
        gaps_m = np.hypot(*(self.xy_m(vertices) - (point.x, point.y)).T)
        if gaps_m.min() > within_m:
            self.insert(number, vertex := self.new_vertex(point))
            return vertex
        id_, x, y = vertices[gaps_m.argmin()].tolist()
        return id_, x, y

    def insert(self, number: int, vertex: Vertex) -> None:
        way = self.ways[number]
        xy_m = self.xy_m(way.vertices)
        pieces = shapely.linestrings(np.stack((xy_m[:-1], xy_m[1:]), axis=1))
        nearest = np.argmin(shapely.distance(pieces, shapely.Point(self.xy_m([vertex])[0])))
        self.ways[number] = way._replace(vertices=np.insert(way.vertices, nearest + 1, vertex, axis=0))

    def subdivide(self, number: int, longest_m: float) -> None:
        way = self.ways[number]
        parts = (np.hypot(*np.diff(self.xy_m(way.vertices), axis=0).T) // longest_m).astype(np.int64) + 1
        if parts.max() > 1:
            piece, part = spread(parts)
            steps = np.diff(way.vertices[:, 1:], axis=0)[piece] * (part / parts[piece])[:, None]
            vertices = way.vertices[piece]
            vertices[:, 1:] += np.rint(steps).astype(np.int64)
            vertices[part > 0, 0] = [next(self.ids) for _ in range(np.count_nonzero(part))]
            self.ways[number] = way._replace(vertices=np.concatenate((vertices, way.vertices[-1:])))
