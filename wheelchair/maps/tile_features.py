"""What the map shows. Each feature has a layer, a class that the page's style draws it by, and a first zoom."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import shapely

from routing.facts import Flag, Kind
from routing.importer.draft import UNITS_PER_DEGREE, Draft
from routing.importer.osm_files import OsmFiles, lonlat
from routing.importer.osm_ground import Tags
from routing.verdicts import is_underground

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


SQUARE = Look("areas", "square", 14)


def features(files: OsmFiles, draft: Draft) -> Iterator[tuple[Look, shapely.Geometry]]:
    """The ways that are ridden come from the draft, so that a survey's are drawn too."""
    for vertices, facts, name in draft.ways:
        if facts.kind == Kind.SQUARE and len(vertices) > 3 and vertices[0, 0] == vertices[-1, 0]:
            yield SQUARE, shapely.Polygon(vertices[:, 1:] / UNITS_PER_DEGREE)
        elif not facts.flags & Flag.NOT_DRAWN:
            class_, first_zoom = WAYS.get(Kind(facts.kind), FOOTWAY)
            is_hidden = is_underground(facts.flags, facts.highest_level)
            look = Look("ways", "underground" if is_hidden else class_, first_zoom, name)
            yield look, shapely.LineString(vertices[:, 1:] / UNITS_PER_DEGREE)
    for way in chain(files.ways(["building"]), files.ways_tagged([*AREAS, *LINES])):
        area = _area(way.tags)
        for run in way.runs:
            if area and len(run) > 3 and run[0] == run[-1]:
                yield area, shapely.polygons(lonlat(run))
            elif line := _line(way.tags):
                yield line, shapely.linestrings(lonlat(run))
    for multipolygon in files.multipolygons(AREA_KEYS):
        if area := _area(multipolygon.tags):
            yield area, multipolygon.shape()
    for node in files.nodes(PLACE_KEYS):
        if point := _point(node.tags):
            yield point, shapely.Point(node.lon, node.lat)


def _area(tags: Tags) -> Look | None:
    if tags.get("building", "no") != "no":
        return Look("areas", "building", 15)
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
