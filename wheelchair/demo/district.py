"""Draws the made-up district as an OpenStreetMap file. Places are in metres east and north of its corner."""

import random
from itertools import pairwise, product
from pathlib import Path

import osmium

from routing.geo import Position, metres_per_degree

CORNER = Position(35.0, -40.0)  # in the open Atlantic, so that nobody takes it for a real town
BLOCK_M = 110
AVENUES = ("Mill Lane", "Station Road", "Market Street", "Bridge Street", "Orchard Road", "Hill Rise")
STREETS = ("Meadow Way", "South Quay", "North Quay", "Library Street", "Park View")
SIDEWALK_M, KERB_M = 9, 5  # from the centre line
RIVER_ROW = 1  # the river runs between this street and the next
ROAD_BRIDGES = (0, 3)
HILL = {(4, 3): "7%", (5, 2): "12%", (5, 3): "14%"}  # the blocks of avenues that climb northwards
RISE = ("-2%", "0%", "4%", "3%")  # and the others, by their row
RAISED_KERBS = {(1, 2), (2, 3), (4, 1)}  # junctions
UNSURVEYED = {(3, 0), (3, 3), (0, 3)}
PARK = (2, 3)
PLACES = {
    (135, 35): {"railway": "station", "name": "Riverside Station"},
    (250, 90): {"amenity": "cafe", "name": "Quay Café"},
    (360, 305): {"amenity": "library", "name": "Library"},
    (195, 245): {"shop": "supermarket", "name": "Market Hall"},
    (240, 350): {"amenity": "toilets", "wheelchair": "yes"},
    (500, 410): {"tourism": "viewpoint", "name": "Hilltop"},
    (415, 85): {"amenity": "pharmacy", "name": "Pharmacy"},
}

Point = tuple[float, float]


def position(x_m: float, y_m: float) -> Position:
    east, north = metres_per_degree(CORNER.lat).tolist()
    return Position(round(CORNER.lat + y_m / north, 7), round(CORNER.lon + x_m / east, 7))


class _Sheet:
    """Ways join wherever they pass through the same point."""

    def __init__(self) -> None:
        self.nodes: dict[Point, dict[str, str]] = {}
        self.ways: list[tuple[list[Point], dict[str, str]]] = []

    def node(self, point: Point, **tags: str) -> Point:
        self.nodes.setdefault(point, {}).update(tags)
        return point

    def way(self, *points: Point, **tags: str) -> None:
        self.ways.append(([self.node(point) for point in points], tags))

    def box(self, west: float, south: float, east: float, north: float, **tags: str) -> None:
        self.way((west, south), (east, south), (east, north), (west, north), (west, south), **tags)

    def write(self, path: Path) -> None:
        ids = {point: number for number, point in enumerate(self.nodes, 1)}
        with osmium.SimpleWriter(path) as writer:
            for point, tags in self.nodes.items():
                lat, lon, _ = position(*point)
                writer.add_node(osmium.osm.mutable.Node(id=ids[point], location=(lon, lat), tags=tags))
            for number, (points, tags) in enumerate(self.ways, 1):
                writer.add_way(osmium.osm.mutable.Way(id=number, nodes=[ids[point] for point in points], tags=tags))


def write_district(path: Path) -> None:
    sheet = _Sheet()
    for column, row in product(range(len(AVENUES)), range(len(STREETS))):
        for step in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            _draw_arm(sheet, column, row, step)
    _draw_river(sheet)
    _draw_blocks(sheet)
    for point, tags in PLACES.items():
        sheet.node(point, **tags)
    sheet.write(path)


def _draw_arm(sheet: _Sheet, column: int, row: int, step: tuple[int, int]) -> None:
    """One of a junction's four arms: its crossing and, eastwards and northwards, the street to the next junction."""
    east, north = step

    def at(along_m: float, left_m: float) -> Point:
        return column * BLOCK_M + east * along_m - north * left_m, row * BLOCK_M + north * along_m + east * left_m

    footway = {"highway": "footway", "surface": "paving_stones"}
    over_river = {row, row + north} == {RIVER_ROW, RIVER_ROW + 1}
    in_town = 0 <= column + east < len(AVENUES) and 0 <= row + north < len(STREETS)
    if not in_town or (over_river and column not in ROAD_BRIDGES):
        sheet.way(*(at(SIDEWALK_M, left_m) for left_m in (-SIDEWALK_M, 0, SIDEWALK_M)), **footway, footway="sidewalk")
        return
    sheet.node(at(SIDEWALK_M, 0), highway="crossing", crossing="traffic_signals" if column == 3 else "marked")
    crossing = (at(SIDEWALK_M, left_m) for left_m in (-SIDEWALK_M, -KERB_M, 0, KERB_M, SIDEWALK_M))
    sheet.way(*crossing, **footway, footway="crossing")
    if (column, row) not in UNSURVEYED:
        for left_m in (-KERB_M, KERB_M):
            raised = (column, row) in RAISED_KERBS and east + north > 0
            sheet.node(at(SIDEWALK_M, left_m), barrier="kerb", kerb="raised" if raised else "lowered")
    if east + north < 0:
        return
    shared = {"incline": HILL.get((column, row), RISE[row]) if north else "0%"}
    shared |= {"bridge": "yes"} if over_river else {}
    road = {"highway": "secondary" if north and column == 3 else "residential", "sidewalk": "separate"}
    line = (at(along_m, 0) for along_m in (0, SIDEWALK_M, BLOCK_M - SIDEWALK_M, BLOCK_M))
    sheet.way(*line, **road, **shared, name=AVENUES[column] if north else STREETS[row], surface="asphalt")
    for left_m in (-SIDEWALK_M, SIDEWALK_M):
        sheet.way(at(SIDEWALK_M, left_m), at(BLOCK_M - SIDEWALK_M, left_m), **footway, **shared, footway="sidewalk")


def _draw_river(sheet: _Sheet) -> None:
    south, north = RIVER_ROW * BLOCK_M + SIDEWALK_M, (RIVER_ROW + 1) * BLOCK_M - SIDEWALK_M
    sheet.box(-250, south + 22, len(AVENUES) * BLOCK_M + 150, north - 22, natural="water")
    for column, name in ((1, "Station Footbridge"), (2, "Market Footbridge")):
        x = column * BLOCK_M
        ends = ((x, south), (x, south + 14)), ((x, north), (x, north - 14))
        sheet.way(ends[0][1], ends[1][1], highway="footway", bridge="yes", level="1", name=name, surface="asphalt")
        for (foot, top), inwards in zip(ends, (1, -1), strict=True):
            sheet.way(foot, top, highway="steps", step_count="18", incline="up")
            if column == 1:  # only this one has lifts
                lift = sheet.node((x + SIDEWALK_M, foot[1] + 14 * inwards), highway="elevator", wheelchair="yes")
                sheet.way((x + SIDEWALK_M, foot[1]), lift, highway="footway", level="0")
                sheet.way(lift, top, highway="footway", level="1", bridge="yes")


def _draw_blocks(sheet: _Sheet) -> None:
    sizes = random.Random(1)
    near, far = SIDEWALK_M, BLOCK_M - SIDEWALK_M
    for column, row in product(range(len(AVENUES) - 1), range(len(STREETS) - 1)):
        x, y = column * BLOCK_M, row * BLOCK_M
        if (column, row) == PARK:
            sheet.box(x + near + 3, y + near + 3, x + far - 3, y + far - 3, leisure="park")
            sheet.way(
                (x + near, y + near), (x + 45, y + 62), (x + far, y + far), highway="footway", surface="compacted"
            )
            sheet.way((x + far, y + near), (x + 45, y + 62), (x + near, y + far), highway="path", surface="grass")
        elif row != RIVER_ROW:
            for (west, east), (south, north) in product(pairwise((15, 43, 70, 98)), ((15, 52), (60, 96))):
                sheet.box(x + west, y + south, x + east - 4, y + north - sizes.randrange(10), building="yes")
