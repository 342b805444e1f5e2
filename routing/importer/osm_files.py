"""OpenStreetMap files as streams of nodes, ways and areas, whatever their order and however they were clipped."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import osmium
import shapely
from osmium.filter import EntityFilter, IdFilter, KeyFilter, TagFilter
from osmium.osm import NODE, RELATION, WAY, osm_entity_bits

from routing.errors import MapError
from routing.importer.draft import UNITS_PER_DEGREE, Vertex

CREDIT = "© OpenStreetMap contributors"
SUFFIXES = (".pbf", ".osm", ".xml", ".osm.gz", ".osm.bz2")

_NOWHERE = osmium.osm.Location().x
_MOST_X, _MOST_Y = 180 * UNITS_PER_DEGREE, 90 * UNITS_PER_DEGREE
_IDS_PER_FILE = 1 << 40


class Node(NamedTuple):
    id: int
    tags: dict[str, str]
    lon: float
    lat: float


class Way(NamedTuple):
    id: int
    tags: dict[str, str]
    runs: list[list[Vertex]]  # several, where an extract's edge has cut nodes out of it


class Multipolygon(NamedTuple):
    tags: dict[str, str]
    runs: list[list[Vertex]]

    def shape(self) -> shapely.Geometry:
        """Its area: empty if too much of the outline is missing."""
        return shapely.build_area(shapely.MultiLineString([lonlat(run) for run in self.runs]))


def lonlat(run: list[Vertex]) -> list[tuple[float, float]]:
    return [(x / UNITS_PER_DEGREE, y / UNITS_PER_DEGREE) for _, x, y in run]


class OsmFiles:
    """One or more extracts, read as one. An object that is in several of them appears once."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.paths = paths
        self._unsaved: dict[Path, dict[int, Vertex]] = {}

    def nodes(self, keys: Sequence[str]) -> Iterator[Node]:
        for path, node in self._objects(NODE, KeyFilter(*keys)):
            if node.location.valid():
                yield Node(self._id(path, node.id), dict(node.tags), node.lon, node.lat)

    def ways(self, keys: Sequence[str], starts_at: Callable[[int, int], bool] | None = None) -> Iterator[Way]:
        """`starts_at` passes over ways by their first place, before the work of reading them."""
        for path, way in self._objects(WAY, KeyFilter(*keys), self._locations):
            if (
                starts_at
                and len(way.nodes)
                and (first := way.nodes[0].location).valid()
                and not starts_at(first.x, first.y)
            ):
                continue
            yield Way(self._id(path, way.id), dict(way.tags), self._runs(path, way))

    def ways_tagged(self, tags: Sequence[tuple[str, str]]) -> Iterator[Way]:
        for path, way in self._objects(WAY, TagFilter(*tags), self._locations):
            yield Way(self._id(path, way.id), dict(way.tags), self._runs(path, way))

    def multipolygons(self, keys: Sequence[str]) -> Iterator[Multipolygon]:
        relations = [
            (dict(relation.tags), [self._id(path, member.ref) for member in relation.members if member.type == "w"])
            for path, relation in self._objects(RELATION, TagFilter(("type", "multipolygon")), KeyFilter(*keys))
        ]
        wanted = {way for _, members in relations for way in members}
        if not wanted:
            return
        only = IdFilter(wanted) if min(wanted) > 0 else EntityFilter(WAY)
        runs = {
            self._id(path, way.id): self._runs(path, way) for path, way in self._objects(WAY, only, self._locations)
        }
        for tags, members in relations:
            yield Multipolygon(tags, [run for way in members for run in runs.get(way, [])])

    @cached_property
    def _locations(self) -> osmium.NodeLocationsForWays:
        """Every node's place, read before any way is, since a file may list its ways first."""
        locations = osmium.NodeLocationsForWays(osmium.index.create_map("flex_mem"))
        locations.ignore_errors()
        for path in self.paths:
            with _reading(path) as file, osmium.io.Reader(file, NODE) as reader:
                osmium.apply(reader, locations)
        return locations

    def _objects(self, entities: osm_entity_bits, *filters: Any) -> Iterator[tuple[Path, Any]]:
        seen: set[int] = set()
        for path in self.paths:
            with _reading(path) as file:
                processor: Any = osmium.FileProcessor(file, entities)
                for each in filters:
                    processor.with_filter(each)
                for found in processor:
                    if (key := self._id(path, found.id)) not in seen and found.visible:
                        seen.add(key)
                        yield path, found

    def _id(self, path: Path, osm_id: int) -> int:
        """An editor numbers what it has not uploaded from -1 downwards, in each file anew."""
        return osm_id if osm_id > 0 else osm_id - _IDS_PER_FILE * self.paths.index(path)

    def _runs(self, path: Path, way: Any) -> list[list[Vertex]]:
        vertices = [(node.ref, (place := node.location).x, place.y) for node in way.nodes]
        if all(abs(x) <= _MOST_X and abs(y) <= _MOST_Y for _, x, y in vertices):
            return [vertices] if len(vertices) > 1 else []
        vertices = [self._unsaved_nodes(path).get(each[0], each) if each[0] < 0 else each for each in vertices]
        if astray := [id_ for id_, x, y in vertices if x != _NOWHERE and (abs(x) > _MOST_X or abs(y) > _MOST_Y)]:
            raise MapError(f"{path}: node {astray[0]} is not on the earth. Correct its latitude and longitude.")
        runs = [list(run) for present, run in groupby(vertices, lambda vertex: vertex[1] != _NOWHERE) if present]
        return [run for run in runs if len(run) > 1]

    def _unsaved_nodes(self, path: Path) -> dict[int, Vertex]:
        """Nodes with negative ids, which osmium's index does not keep."""
        if path not in self._unsaved:
            with _reading(path) as file:
                nodes: Iterator[Any] = iter(osmium.FileProcessor(file, NODE))
                self._unsaved[path] = {
                    node.id: (self._id(path, node.id), node.location.x, node.location.y)
                    for node in nodes
                    if node.id < 0
                }
        return self._unsaved[path]


@contextmanager
def _reading(path: Path) -> Iterator[osmium.io.File]:
    suffix = next(suffix for suffix in SUFFIXES if path.name.lower().endswith(suffix))
    try:
        # An absolute path, because osmium would hand a name that looks like a URL to curl.
        yield osmium.io.File(str(path.resolve()), suffix[1:])
    except (RuntimeError, ValueError, osmium.InvalidLocationError) as error:
        raise MapError(f"{path} is cut short or damaged ({error}). Download or export it again.") from error
