"""A square is drawn as an outline. These are the straight lines on which it can be crossed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, compress
from typing import NamedTuple

import numpy as np
import shapely

from routing.facts import Barrier, Facts, Flag, Kind
from routing.geo import Geometries, Ints
from routing.importer import osm_tables as table
from routing.importer.draft import Draft, Vertex
from routing.importer.osm_files import Multipolygon, OsmFiles, Way, is_ring
from routing.importer.osm_ground import Tags
from routing.importer.osm_hours import opening_hours, without_conditions
from routing.importer.osm_tags import way_facts

MOST_CORNERS = 80
WORTH_A_LINE = 1.04  # the way round by the lines so far must be this much longer
SLACK_M = 0.05
NEIGHBOURHOOD = 20_000  # about 200 m, in the units of a vertex


class Square(NamedTuple):
    rings: list[Ints]  # runs of vertices
    facts: Facts
    name: str
    has_outline: bool  # as a way that can be ridden


def cross_squares(files: OsmFiles, draft: Draft, lines: Sequence[Ints]) -> None:
    squares = list(_squares(files, draft))
    if not squares:
        return
    uses, ways = _uses(draft, squares), draft.facts()
    stairs = [run for way in files.ways_tagged([("area:highway", "steps")]) for run in way.runs]
    steps = shapely.STRtree(draft.lines_m(stairs + draft.vertices_of(ways["kind"] == Kind.STEPS)))
    in_the_way = [*lines, *draft.vertices_of((ways["kind"] >= Kind.STREET) & (ways["flags"] & Flag.OFF_GROUND == 0))]
    obstacles = shapely.STRtree(draft.lines_m([*in_the_way, *_built_things(files, squares)]))

    for square in squares:
        area = shapely.build_area(shapely.multilinestrings(draft.lines_m(square.rings)))
        # Steps inside mean that the square has more than one level, and the map does not say where they part.
        if area.is_empty or not area.is_valid or len(steps.query(area.buffer(-0.5), "intersects")):
            continue
        vertices = {vertex[0]: vertex for ring in square.rings for vertex in map(tuple, ring.tolist())}
        usable = {point: vertex for point, vertex in vertices.items() if _is_open(draft.points.get(point))}
        doors = [vertex for point, vertex in usable.items() if uses[point] > square.has_outline]
        if not 2 <= len(doors) <= MOST_CORNERS:
            continue
        corners = [vertex for vertex in _inner_corners(draft, area, list(usable.values())) if vertex not in doors]
        ends = doors + corners if len(doors) + len(corners) <= MOST_CORNERS else doors
        slope_pct = np.fmax(square.facts.climb_pct, square.facts.descent_pct).item()  # it faces an unknown way
        facts = square.facts._replace(
            flags=square.facts.flags | Flag.NOT_DRAWN, climb_pct=slope_pct, descent_pct=slope_pct
        )
        for pair in _lines_across(draft, square, area, ends, obstacles):
            draft.add_way(pair, facts, square.name)


def _uses(draft: Draft, squares: list[Square]) -> Counter[int]:
    """How many ways each point of an outline is on."""
    points = np.concatenate([way.vertices for way in draft.ways])[:, 0]
    ways = np.repeat(np.arange(len(draft.ways)), [len(way.vertices) for way in draft.ways])
    matters = np.isin(points, np.concatenate([ring[:, 0] for square in squares for ring in square.rings]))
    return Counter(point for point, _ in set(zip(points[matters].tolist(), ways[matters].tolist(), strict=True)))


def _squares(files: OsmFiles, draft: Draft) -> Iterator[Square]:
    for vertices, facts, name in compress(draft.ways, (draft.facts()["kind"] == Kind.SQUARE).tolist()):
        if is_ring(vertices):
            yield Square([vertices], facts, name, has_outline=True)
    for tags, runs in files.multipolygons(["highway"]):
        if runs and (found := way_facts({**without_conditions(tags), "area": "yes"})) and found.kind == Kind.SQUARE:
            yield Square(runs, draft.timed(found, opening_hours(tags)), tags.get("name", ""), has_outline=False)


def _is_open(point: Facts | None) -> bool:
    return point is None or not (point.barrier >= Barrier.STEPS or point.kerb_up_cm >= table.LOWEST_RAISED_KERB_CM)


def _built_things(files: OsmFiles, squares: list[Square]) -> Iterator[Ints]:
    """Buildings, walls, water and lawns near the squares."""
    cells: set[tuple[int, int]] = set()
    for square in squares:
        points = np.concatenate(square.rings)[:, 1:] // NEIGHBOURHOOD
        (west, south), (east, north) = (points.min(axis=0) - 1).tolist(), (points.max(axis=0) + 2).tolist()
        cells.update((x, y) for x in range(west, min(east, west + 20)) for y in range(south, min(north, south + 20)))

    def is_near(run: Ints) -> bool:
        return (run.item(1) // NEIGHBOURHOOD, run.item(2) // NEIGHBOURHOOD) in cells

    keys = list(table.IN_THE_WAY)
    near = (way for way in files.ways(keys) if any(map(is_near, way.runs)))
    for thing in chain[Way | Multipolygon](near, files.multipolygons(keys)):
        if _stands_in_the_way(thing.tags):
            yield from map(np.copy, thing.runs)  # a view would keep its whole batch in memory


def _stands_in_the_way(tags: Tags) -> bool:
    if (
        tags.get("building") in ("roof", "no")
        or tags.get("location") == "underground"
        or tags.get("layer", "").startswith("-")
    ):
        return False
    return any(key in tags and (not values or tags[key] in values) for key, values in table.IN_THE_WAY.items())


def _inner_corners(draft: Draft, area: shapely.Geometry, vertices: list[Vertex]) -> list[Vertex]:
    """The corners that jut into the square, which a line may have to bend round."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(shapely.simplify(area, SLACK_M))))
    jutting = set()
    for ring in rings:
        points = shapely.get_coordinates(ring)[:-1]
        before, after = points - np.roll(points, 1, axis=0), np.roll(points, -1, axis=0) - points
        jutting |= set(map(tuple, points[before[:, 0] * after[:, 1] < before[:, 1] * after[:, 0]].tolist()))
    return [vertex for vertex, xy in zip(vertices, draft.xy_m(vertices).tolist(), strict=True) if tuple(xy) in jutting]


def _lines_across(
    draft: Draft, square: Square, area: shapely.Geometry, ends: list[Vertex], obstacles: shapely.STRtree
) -> Iterator[tuple[Vertex, Vertex]]:
    pairs = np.array(list(combinations(range(len(ends)), 2)))
    lines: Geometries = np.asarray(shapely.linestrings(draft.xy_m(ends)[pairs]))
    shapely.prepare(roomy := shapely.buffer(area, SLACK_M))
    # Walls and fronts along the edge are in nobody's way.
    inside = shapely.intersection(
        obstacles.geometries[obstacles.query(area, "intersects")], shapely.buffer(area, -2 * SLACK_M)
    )
    is_clear = shapely.covers(roomy, lines) & (shapely.length(lines) > 0)
    is_clear[shapely.STRtree(inside).query(lines, "intersects")[0]] = False

    known_m = np.where(np.eye(len(ends), dtype=np.bool_), 0.0, np.inf)
    if square.has_outline:
        (outline,) = draft.lines_m(square.rings)
        along_m = shapely.line_locate_point(outline, shapely.points(draft.xy_m(ends)))
        known_m = np.abs(along_m[:, None] - along_m)
        known_m = np.minimum(known_m, outline.length - known_m)
    for length_m, (one, other) in sorted(
        zip(shapely.length(lines[is_clear]).tolist(), pairs[is_clear].tolist(), strict=True)
    ):
        if known_m[one, other] > WORTH_A_LINE * length_m:
            through_m = known_m[:, one, None] + length_m + known_m[other]
            known_m = np.minimum(known_m, np.minimum(through_m, through_m.T))
            yield ends[one], ends[other]
