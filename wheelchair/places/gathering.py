"""A map's places, each with the entrances that a chair can use."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from routing.geo import METRES_PER_DEGREE, Ints, apart_m
from routing.importer.draft import UNITS_PER_DEGREE, Draft
from routing.importer.osm_files import OsmFiles, is_ring, lonlat
from routing.importer.osm_ground import Tags
from wheelchair.places.destination import Destination
from wheelchair.places.osm_places import KEYS, kind_of, places_in, yes_or_no

STATION_REACH_M = 350.0
DOOR_REACH_M = 60.0  # from a shop to a door of the building that it is in
OWN_DOOR_M = 5.0
ON_THE_WALL_DEGREES = 1e-5
STREET_CELL_DEGREES = 0.02  # a long street is listed once in each
_STREET_FURNITURE = ("toilet", "lift", "station-entrance", "parking", "charging", "bus_stop", "district", "atm")
_ONE_WHOLE = ("train_station", "hospital", "public", "civic", "university", "office", "mall")

Shaped = tuple[Destination, shapely.Geometry]


def gather(files: OsmFiles, draft: Draft) -> list[Destination]:
    shaped = [*_shaped(files)]
    _add_doors(
        files, [(place, shape) for place, shape in shaped if place.kind not in _STREET_FURNITURE or "-wc" in place.id]
    )
    places = [place for place, _ in shaped]
    _join_stations(places)
    return [*places, *_streets(draft)]


def _shaped(files: OsmFiles) -> Iterator[Shaped]:
    for node in files.nodes((*KEYS, "highway")):
        for place in places_in(f"n{node.id}", node.tags, node.lat, node.lon):
            yield place, shapely.Point(node.lon, node.lat)
    areas: list[tuple[str, Tags, Any]] = []
    for way in files.ways((*KEYS, "building")):
        if way.runs and kind_of(way.tags):
            run = max(way.runs, key=len)
            areas.append(
                (f"w{way.id}", way.tags, (shapely.polygons if is_ring(run) else shapely.linestrings)(lonlat(run)))
            )
    for number, area in enumerate(files.multipolygons((*KEYS, "building"))):
        if kind_of(area.tags) and not shapely.is_empty(shape := area.shape()):
            areas.append((f"r{number}", area.tags, shape))
    shapes = np.array([shape for _, _, shape in areas], object)
    middles = shapely.get_coordinates(shapely.point_on_surface(shapes))
    reaches_m = METRES_PER_DEGREE * np.sqrt(shapely.area(shapes) * np.cos(np.radians(middles[:, 1]))) / 2
    for (id_, tags, shape), (lon, lat), reach_m in zip(areas, middles.tolist(), reaches_m.tolist(), strict=True):
        for place in places_in(id_, tags, lat, lon):
            place.reach_m = round(reach_m)
            yield place, shape


def _add_doors(files: OsmFiles, shaped: list[Shaped]) -> None:
    """Those on its own outline or, for a point, on that of the building which it is in. A main door serves if the
    place is mapped as accessible."""
    doors = [
        door
        for door in files.nodes(["entrance"])
        if door.tags["entrance"] not in ("emergency", "exit", "no", "garage")
        and door.tags.get("access") not in ("private", "no")
        and (yes_or_no(door.tags, "wheelchair") or (door.tags["entrance"] == "main" and "wheelchair" not in door.tags))
    ]
    if not doors or not shaped:
        return
    tree, with_doors = (
        shapely.STRtree(shapely.points([(door.lon, door.lat) for door in doors])),
        {door.id for door in doors},
    )
    rings = [
        (way.tags["building"], run.copy())
        for way in files.ways(["building"])
        for run in way.runs
        if _has_one_of(run, with_doors)
    ]
    buildings = np.array([shapely.Polygon(lonlat(run)) for _, run in rings], object)
    outlines = np.array([shape for _, shape in shaped], object)
    points = np.flatnonzero(shapely.get_dimensions(outlines) == 0)
    inside, building = shapely.STRtree(buildings).query(outlines[points], "intersects")
    outlines[points[inside]] = buildings[building]
    # In a row of shops each has its own door, and a neighbour's is of no use.
    is_a_business = np.array([shaped[each][0].kind not in ("address", "toilet") for each in points[inside]], np.bool_)
    is_one_whole = np.isin([kind for kind, _ in rings], _ONE_WHOLE) | (
        np.bincount(building, is_a_business, len(rings)) <= 1
    )
    reach_m = np.full(len(shaped), OWN_DOOR_M)
    reach_m[points[inside][is_one_whole[building]]] = DOOR_REACH_M

    found: dict[int, list[tuple[bool, float, float]]] = {}
    for number, door in tree.query(outlines, "dwithin", ON_THE_WALL_DEGREES).T.tolist():
        (place, shape), (_, _, lon, lat), tags = shaped[number], doors[door], doors[door].tags
        is_on_its_wall = shapely.dwithin(shapely.boundary(outlines[number]), tree.geometries[door], ON_THE_WALL_DEGREES)
        is_point = isinstance(shape, shapely.Point)
        is_near = apart_m(place.position, place.position._replace(lat=lat, lon=lon)) <= reach_m[number]
        if is_near if is_point else is_on_its_wall:
            found.setdefault(number, []).append((bool(yes_or_no(tags, "wheelchair")), lat, lon))
    for number, own in found.items():
        place, shape = shaped[number]
        by_main_door = place.facilities.get("chair_fits") and not isinstance(shape, shapely.Point)
        place.entrances = [door[1:] for door in own if door[0]] or [door[1:] for door in own if by_main_door]


def _has_one_of(ring: Ints, nodes: set[int]) -> bool:
    return is_ring(ring) and not nodes.isdisjoint(ring[:, 0].tolist())


def _join_stations(places: list[Destination]) -> None:
    stations, ways_in = ([place for place in places if place.kind == kind] for kind in ("station", "station-entrance"))
    served = set()
    for way_in in ways_in:
        near = [
            (apart_m(each.position, way_in.position), each) for each in stations if abs(each.lat - way_in.lat) < 0.004
        ]
        if not (near := [each for each in near if each[0] <= STATION_REACH_M]):
            continue
        name = min(near, key=lambda each: each[0])[1].name
        way_in.name = way_in.name if name in way_in.name else f"{name} {way_in.name}".strip()
        for _, station in near:  # each line's platforms are mapped as a station of their own
            if station.name == name and way_in.facilities.get("chair_fits"):
                station.entrances.append((way_in.lat, way_in.lon))
                served.add(station.id)
    # An accessible station with no such entrance on the map stands for its own.
    places += [
        replace(station, id=f"{station.id}-in", kind="station-entrance", genre="entrance")
        for station in stations
        if station.id not in served and station.facilities.get("chair_fits")
    ]


def _streets(draft: Draft) -> Iterator[Destination]:
    by_name: dict[tuple[str, int, int], list[tuple[float, float]]] = {}
    for vertices, _, name in draft.ways:
        if name:
            lon, lat = (vertices[len(vertices) // 2, 1:] / UNITS_PER_DEGREE).tolist()
            by_name.setdefault((name, int(lat // STREET_CELL_DEGREES), int(lon // STREET_CELL_DEGREES)), []).append(
                (lat, lon)
            )
    for number, ((name, *_), points) in enumerate(by_name.items()):
        yield Destination(f"s{number}", "street", "", *sorted(points)[len(points) // 2], name)
