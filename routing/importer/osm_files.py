"""OpenStreetMap files as streams of nodes, ways and areas, whatever their order and however they were clipped.

Asking osmium for each tag and vertex takes microseconds apiece. So it writes what is wanted as OPL, its text format of
one object a line, and numpy reads the vertices of thousands of ways at once.
"""

import ctypes
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import osmium
import shapely
from osmium.filter import EntityFilter, IdFilter, KeyFilter, TagFilter
from osmium.osm import NODE, RELATION, WAY, osm_entity_bits

from routing.errors import MapError
from routing.geo import Floats, Ints
from routing.importer.draft import UNITS_PER_DEGREE, Vertex
from routing.importer.osm_ground import Tags

CREDIT = "© OpenStreetMap contributors"
SUFFIXES = (".pbf", ".osm", ".xml", ".osm.gz", ".osm.bz2")
BATCH_BYTES = 1 << 20
TAGS_KEPT = 1 << 14

_OPL = "opl,locations_on_ways=true,add_metadata=version"
_ESCAPED = re.compile("%([0-9a-f]+)%")
_AS_NUMBERS = str.maketrans("Nnxy,\n", " " * 6)
_NOWHERE = 999  # degrees
_IDS_PER_FILE, _EXACT_BELOW = 1 << 40, 1 << 53

Fields = tuple[int, str, str]  # of a line: the id, the tags, and what follows them


@lru_cache(TAGS_KEPT)
def tags_in(text: str) -> Tags:
    return dict(map(_tag, filter(None, text.split(","))))


@lru_cache(TAGS_KEPT)
def _tag(text: str) -> tuple[str, str]:
    key, value = (_ESCAPED.sub(lambda code: chr(int(code[1], 16)), each) for each in text.split("="))
    return key, value


class Node(NamedTuple):
    id: int
    tag_text: str
    lon: float
    lat: float

    @property
    def tags(self) -> Tags:
        return tags_in(self.tag_text)


class Way(NamedTuple):
    id: int
    tag_text: str
    runs: list[Ints]  # each a row for each Vertex; several, where an extract's edge has cut nodes out of the way

    @property
    def tags(self) -> Tags:
        return tags_in(self.tag_text)


class Multipolygon(NamedTuple):
    tags: Tags
    runs: list[Ints]

    def shape(self) -> shapely.Geometry:
        """Its area: empty if too much of the outline is missing."""
        return shapely.build_area(shapely.MultiLineString([lonlat(run) for run in self.runs]))


def lonlat(run: Ints) -> Floats:
    return run[:, 1:] / UNITS_PER_DEGREE


def is_ring(run: Ints) -> bool:
    return len(run) > 3 and run.item(0) == run.item(-3)


class OsmFiles:
    """One or more extracts, read as one. An object that is in several of them appears once."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.paths = paths
        self._unsaved: dict[Path, dict[int, Vertex]] = {}

    def nodes(self, keys: Sequence[str]) -> Iterator[Node]:
        for _, batch in self._batches(NODE, KeyFilter(*keys)):
            for id_, tag_text, place in batch:
                lon, lat = (float(each or _NOWHERE) for each in place[1:-1].split(" y"))
                if abs(lon) <= 180 and abs(lat) <= 90:
                    yield Node(id_, tag_text, lon, lat)

    def ways(self, keys: Sequence[str]) -> Iterator[Way]:
        return self._ways(KeyFilter(*keys))

    def ways_tagged(self, tags: Sequence[tuple[str, str]]) -> Iterator[Way]:
        return self._ways(TagFilter(*tags))

    def multipolygons(self, keys: Sequence[str]) -> Iterator[Multipolygon]:
        return (each for each in self._multipolygons if any(key in each.tags for key in keys))

    def forget(self) -> None:
        """Frees what is kept from one reading to the next."""
        for name in ("_multipolygons", "_locations"):
            vars(self).pop(name, None)

    @cached_property
    def _multipolygons(self) -> list[Multipolygon]:
        relations = [
            (tags_in(tag_text), [self._id(path, int(id_)) for id_ in re.findall(r"[M,]w(-?\d+)@", members)])
            for path, batch in self._batches(RELATION, TagFilter(("type", "multipolygon")))
            for _, tag_text, members in batch
        ]
        if not (wanted := {way for _, members in relations for way in members}):
            return []
        runs = {way.id: way.runs for way in self._ways(IdFilter(wanted) if min(wanted) > 0 else EntityFilter(WAY))}
        return [Multipolygon(tags, [run for way in ways for run in runs.get(way, [])]) for tags, ways in relations]

    @cached_property
    def _locations(self) -> osmium.NodeLocationsForWays:
        """Every node's place, read before any way is, since a file may list its ways first."""
        locations = osmium.NodeLocationsForWays(osmium.index.create_map("flex_mem"))
        locations.ignore_errors()
        for path in self.paths:
            with _reading(path) as file, osmium.io.Reader(file, NODE) as reader:
                osmium.apply(reader, locations)
        return locations

    def _batches(self, entities: osm_entity_bits, *handlers: Any) -> Iterator[tuple[Path, list[Fields]]]:
        seen: set[int] = set()
        for path in self.paths:
            with tempfile.NamedTemporaryFile("r", encoding="utf-8", newline="\n") as text:
                with _reading(path) as file, osmium.io.Reader(file, entities) as reader, _writing(text.name) as writer:
                    osmium.apply(reader, *handlers, writer)
                while lines := text.readlines(BATCH_BYTES):
                    batch = []
                    for line in lines:
                        name, _, state, tag_text, rest = line.split(" ", 4)
                        if (id_ := self._id(path, int(name[1:]))) not in seen and state == "dV":
                            seen.add(id_)
                            batch.append((id_, tag_text[1:], rest))
                    yield path, batch

    def _id(self, path: Path, osm_id: int) -> int:
        """An editor numbers what it has not uploaded from -1 downwards, in each file anew."""
        return osm_id if osm_id > 0 else osm_id - _IDS_PER_FILE * self.paths.index(path)

    def _ways(self, wanted: Any) -> Iterator[Way]:
        for path, batch in self._batches(WAY, wanted, self._locations):
            vertices = self._vertices(path, "".join(nodes for _, _, nodes in batch))
            ends = np.cumsum([0, *(nodes.count("n") for _, _, nodes in batch)])
            gaps = np.flatnonzero(vertices[:, 1] == _NOWHERE * UNITS_PER_DEGREE)
            first_gaps = np.searchsorted(gaps, ends).tolist()
            for (id_, tag_text, _), (first, end), (gap, last_gap) in zip(
                batch, pairwise(ends.tolist()), pairwise(first_gaps), strict=True
            ):
                cuts = pairwise((first - 1, *gaps[gap:last_gap], end)) if gap < last_gap else [(first - 1, end)]
                yield Way(id_, tag_text, [vertices[cut + 1 : until] for cut, until in cuts if until - cut > 2])

    def _vertices(self, path: Path, text: str) -> Ints:
        """From the likes of `n5x9.1y45.2,n6xy`, the second of which is a node with no known place."""
        spaced = text.replace("xy", f" {_NOWHERE} 0").translate(_AS_NUMBERS).strip()
        numbers = np.fromstring(spaced, sep=" ").reshape(-1, 3) * (1, UNITS_PER_DEGREE, UNITS_PER_DEGREE)
        if np.abs(numbers[:, 0]).max(initial=0) >= _EXACT_BELOW:
            raise MapError(f"{path} has node ids of over 15 digits. Shorten them with: osmium renumber")
        vertices: Ints = np.rint(numbers).astype(np.int64)
        for row in np.flatnonzero(vertices[:, 0] < 0).tolist():
            if unsaved := self._unsaved_nodes(path).get(id_ := vertices.item(row, 0)):
                if abs(unsaved[1]) > 180 * UNITS_PER_DEGREE or abs(unsaved[2]) > 90 * UNITS_PER_DEGREE:
                    raise _not_on_earth(path, id_)
                vertices[row] = unsaved
        return vertices

    def _unsaved_nodes(self, path: Path) -> dict[int, Vertex]:
        """Nodes with negative ids, which osmium's index does not keep."""
        if path not in self._unsaved:
            with _reading(path) as file:
                nodes: Iterator[Any] = iter(osmium.FileProcessor(file, NODE))
                self._unsaved[path] = {
                    node.id: (self._id(path, node.id), node.location.x, node.location.y)
                    for node in nodes
                    if node.id < 0 and node.location.x != osmium.osm.Location().x
                }
        return self._unsaved[path]


def _not_on_earth(path: Path, node: int) -> MapError:
    return MapError(f"{path}: node {node} is not on the earth. Correct its latitude and longitude.")


@contextmanager
def _writing(name: str) -> Iterator[osmium.SimpleWriter]:
    writer = osmium.SimpleWriter(osmium.io.File(name, _OPL), overwrite=True)
    # One that has failed aborts the program when it is freed, so it can be freed only once it has closed well.
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(writer))
    with writer:
        yield writer
    ctypes.pythonapi.Py_DecRef(ctypes.py_object(writer))


@contextmanager
def _reading(path: Path) -> Iterator[osmium.io.File]:
    suffix = next(suffix for suffix in SUFFIXES if path.name.lower().endswith(suffix))
    # An absolute path, because osmium would hand a name that looks like a URL to curl.
    file = osmium.io.File(str(path.resolve()), suffix[1:])
    try:
        yield file
    except (RuntimeError, ValueError, IndexError, osmium.InvalidLocationError) as error:
        causes = f"{error} {error.__context__}"  # a writer that has failed fails again as it is closed
        if "Write failed" in causes:
            raise MapError(f"{tempfile.gettempdir()} is full. Free some space, or set TMPDIR.") from error
        if "invalid location" in causes:
            nodes: Iterator[Any] = iter(osmium.FileProcessor(file, NODE))
            for node in (node for node in nodes if node.visible and not node.location.valid()):
                raise _not_on_earth(path, node.id) from error
        raise MapError(f"{path} is cut short or damaged ({error}). Download or export it again.") from error
