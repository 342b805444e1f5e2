"""What the map shows. Each feature has a layer, a class that the page's style draws it by, and a first zoom."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
import shapely

from routing.facts import Facts, Flag, Kind
from routing.geo import Floats, Geometries, Ints
from routing.importer.draft import Draft
from routing.importer.osm_files import TAGS_KEPT, OsmFiles, is_ring, lonlat
from routing.importer.osm_ground import Tags
from routing.verdicts import is_underground

BATCH = 20_000
AREAS = {
    ("natural", "water"): "water",
    ("waterway", "riverbank"): "water",
    **dict.fromkeys((("leisure", value) for value in ("park", "garden", "pitch", "playground")), "green"),
    **dict.fromkeys((("landuse", value) for value in ("grass", "forest", "meadow", "cemetery")), "green"),
    **dict.fromkeys((("natural", value) for value in ("wood", "scrub", "grassland")), "green"),
}
LINES = {
    **dict.fromkeys((("waterway", value) for value in ("river", "canal", "stream")), ("river", 12)),
    **dict.fromkeys((("railway", value) for value in ("rail", "light_rail", "tram", "narrow_gauge")), ("rail", 13)),
    **dict.fromkeys((("highway", value) for value in ("motorway", "motorway_link")), ("motorway", 12)),
    ("natural", "coastline"): ("river", 12),
}
WAYS = {
    Kind.MAIN_ROAD: ("main", 12),
    Kind.ROAD: ("road", 12),
    Kind.STREET: ("street", 13),
    Kind.PEDESTRIAN_STREET: ("street", 13),
    Kind.SERVICE_ROAD: ("service", 14),
    Kind.CROSSING: ("crossing", 15),
    Kind.STEPS: ("steps", 15),
}
FOOTWAY = ("footway", 14)
AREA_KEYS = ("building", "natural", "waterway", "leisure", "landuse", "highway")
PLACE_KEYS = ("amenity", "shop", "tourism", "railway")


class Look(NamedTuple):
    layer: str
    class_: str
    first_zoom: int
    name: str = ""


SQUARE, BUILDING = Look("areas", "square", 14), Look("areas", "building", 15)


def features(files: OsmFiles, draft: Draft) -> Iterator[tuple[list[Look], Geometries]]:
    """In batches, as shapely makes them many times faster so."""
    runs = _runs(files, draft)
    while batch := [*islice(runs, BATCH)]:
        for layer, make in (("ways", shapely.linestrings), ("areas", _polygons)):
            if chosen := [(look, run) for look, run in batch if look.layer == layer]:
                owners = np.repeat(np.arange(len(chosen)), [len(run) for _, run in chosen])
                points = lonlat(np.concatenate([run for _, run in chosen]))
                yield [look for look, _ in chosen], np.asarray(make(points, indices=owners))
    areas = [(area, each.shape()) for each in files.multipolygons(AREA_KEYS) if (area := _area(each.tags))]
    yield [area for area, _ in areas], np.array([shape for _, shape in areas], object)
    places = [(point, node) for node in files.nodes(PLACE_KEYS) if (point := _point(node.tags))]
    points = np.array([(node.lon, node.lat) for _, node in places]).reshape(-1, 2)
    yield [point for point, _ in places], np.asarray(shapely.points(points))


def _polygons(points: Floats, indices: Ints) -> Geometries:
    return np.asarray(shapely.polygons(shapely.linearrings(points, indices=indices)))


def _runs(files: OsmFiles, draft: Draft) -> Iterator[tuple[Look, Ints]]:
    """The ways that are ridden come from the draft, so that a survey's are drawn too."""
    for vertices, facts, name in draft.ways:
        if facts.kind == Kind.SQUARE and is_ring(vertices):
            yield SQUARE, vertices
        elif look := _way(facts, name):
            yield look, vertices
    for way in chain(files.ways(["building"]), files.ways_tagged([*AREAS, *LINES])):
        area = _area(way.tags)
        for run in way.runs:
            if area and is_ring(run):
                yield area, run
            elif line := _line(way.tags):
                yield line, run


@lru_cache(TAGS_KEPT)
def _way(facts: Facts, name: str) -> Look | None:
    class_, first_zoom = WAYS.get(Kind(facts.kind), FOOTWAY)
    look = Look("ways", "underground" if is_underground(facts.flags, facts.highest_level) else class_, first_zoom, name)
    return None if facts.flags & Flag.NOT_DRAWN else look


def _area(tags: Tags) -> Look | None:
    if tags.get("building", "no") != "no":
        return BUILDING
    if tags.get("highway") in ("pedestrian", "footway"):
        return SQUARE
    return next((Look("areas", AREAS[tag], 12) for tag in tags.items() if tag in AREAS), None)


def _line(tags: Tags) -> Look | None:
    underground = tags.get("tunnel") == "yes" or tags.get("level", "").startswith("-")
    return None if underground else next((Look("ways", *LINES[tag]) for tag in tags.items() if tag in LINES), None)


def _point(tags: Tags) -> Look | None:
    if tags.get("railway") in ("station", "halt"):
        return Look("points", "station", 13, tags.get("name", ""))
    if tags.get("amenity") == "toilets":
        return Look("points", "toilet", 15)
    if "name" in tags and any(key in tags for key in ("amenity", "shop", "tourism")):
        return Look("points", "place", 15, tags["name"])
    return None
