"""Rails, walls, kerbs and main roads are drawn as lines. Mappers often leave out the point where a way crosses one."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely

from routing.facts import Barrier, Facts, Flag, Kind
from routing.geo import Floats, Geometries, Ints
from routing.importer import osm_tables as table
from routing.importer.draft import Draft
from routing.importer.osm_ground import Tags
from routing.importer.osm_tags import is_off_ground, point_facts

ALONGSIDE = 0.85  # the cosine of about 30 degrees
OPENING_WITHIN_M = 3.0  # a gate or a dropped kerb that is mapped this close is the one meant


class CrossLine(NamedTuple):
    vertices: Ints
    facts: Facts  # of a point on it


class Meeting(NamedTuple):
    way: int
    line: CrossLine
    point: shapely.Point
    shares_node: bool
    is_glancing: bool


def cross_line(tags: Tags, run: Ints) -> CrossLine | None:
    if is_off_ground(tags) or tags.get("layer", "0") != "0":
        return None
    if tags.get("railway") in table.TRACKS:
        return CrossLine(run, Facts(flags=Flag.RAIL_CROSSING | Flag.TRAM * (tags["railway"] in table.STREET_TRACKS)))
    if tags.get("barrier") == "kerb":
        return CrossLine(run, point_facts(tags) or Facts())
    # A way through a fence has some opening, but nobody has said what it is like.
    is_fence = table.BARRIERS.get(tags.get("barrier", "")) == Barrier.OBSTRUCTION and tags["barrier"] != "handrail"
    return CrossLine(run, Facts(barrier=Barrier.UNKNOWN)) if is_fence and "highway" not in tags else None


def mark_crossings(draft: Draft, lines: Sequence[CrossLine]) -> None:
    tram_points = {id_ for line in lines if line.facts.flags & Flag.TRAM for id_ in line.vertices[:, 0].tolist()}
    for point in tram_points & draft.points.keys():
        if (facts := draft.points[point]).flags & Flag.RAIL_CROSSING:
            draft.points[point] = facts._replace(flags=facts.flags | Flag.TRAM)

    known = draft.facts()
    kind, flags = known["kind"], known["flags"]
    is_on_ground = (flags & (Flag.OFF_GROUND | Flag.NOT_DRAWN) == 0) & ~np.isin(kind, (Kind.PLATFORM, Kind.STEPS))
    on_ground = np.flatnonzero(is_on_ground).tolist()
    ways = shapely.STRtree(draft.lines_m(draft.vertices_of(is_on_ground)))
    main_road = Facts(flags=Flag.MAIN_ROAD_CROSSING)
    roads = [CrossLine(each, main_road) for each in draft.vertices_of(is_on_ground & (kind == Kind.MAIN_ROAD))]
    meetings = [
        *_meetings(draft, ways, on_ground, lines, "intersects"),
        *_meetings(draft, ways, on_ground, roads, "crosses"),
    ]
    for meeting in meetings:
        if added := _what_is_crossed(draft, meeting):
            point = draft.vertex_on(meeting.way, meeting.point)[0]
            mapped = draft.points.get(point, added)
            draft.points[point] = mapped._replace(flags=mapped.flags | added.flags)


def _what_is_crossed(draft: Draft, meeting: Meeting) -> Facts | None:
    way, facts = draft.ways[meeting.way], meeting.line.facts
    if facts.flags & Flag.RAIL_CROSSING:
        # Tram rails weave about the centre line of their street, and a rider on its sidewalk does not cross them.
        return None if facts.flags & Flag.TRAM and meeting.is_glancing and way.facts.kind >= Kind.STREET else facts
    if facts.flags & Flag.MAIN_ROAD_CROSSING:
        is_unjoined = not (meeting.shares_node or meeting.is_glancing or way.facts.flags & Flag.SIGNALS)
        return facts if is_unjoined and way.facts.kind not in (Kind.SQUARE, Kind.MAIN_ROAD) else None
    gaps_m = np.hypot(*(draft.xy_m(way.vertices) - (meeting.point.x, meeting.point.y)).T)
    if meeting.is_glancing or any(
        point in draft.points for point in way.vertices[gaps_m < OPENING_WITHIN_M, 0].tolist()
    ):
        return None
    # A kerb line is often drawn straight past its drops, so only a shared node says that this height holds here.
    return facts if meeting.shares_node or not facts.kerb_up_cm > 0 else Facts(flags=Flag.KERB_UNKNOWN)


def _meetings(
    draft: Draft, ways: shapely.STRtree, numbers: list[int], lines: Sequence[CrossLine], how: Any
) -> Iterator[Meeting]:
    drawn = draft.lines_m([line.vertices for line in lines])
    line, way = ways.query(drawn, how)
    parts, pair = shapely.get_parts(shapely.intersection(ways.geometries[way], drawn[line]), return_index=True)
    is_point = shapely.get_dimensions(parts) == 0
    points, way, line = parts[is_point], way[pair[is_point]], line[pair[is_point]]
    # Where a line runs along a street and shares its nodes, a side street only touches it.
    keep = np.ones(len(points), np.bool_)
    keep[shapely.STRtree(parts[~is_point]).query(points, "dwithin", 0.1)[0]] = False
    points, way, line = points[keep], way[keep], line[keep]
    glancing = (
        np.abs((_direction(ways.geometries[way], points) * _direction(drawn[line], points)).sum(axis=1)) > ALONGSIDE
    )
    at_vertex = [
        shapely.dwithin(shapely.extract_unique_points(each), points, 0.001)
        for each in (ways.geometries[way], drawn[line])
    ]
    columns = way.tolist(), line.tolist(), points, (at_vertex[0] & at_vertex[1]).tolist(), glancing.tolist()
    return (Meeting(numbers[way], lines[line], *rest) for way, line, *rest in zip(*columns, strict=True))


def _direction(lines: Geometries, points: Geometries) -> Floats:
    along_m = shapely.line_locate_point(lines, points)
    behind, ahead = (shapely.line_interpolate_point(lines, np.maximum(along_m + step_m, 0)) for step_m in (-1, 1))
    step = shapely.get_coordinates(ahead) - shapely.get_coordinates(behind)
    unit: Floats = step / np.maximum(np.hypot(*step.T), 1e-9)[:, None]
    return unit
