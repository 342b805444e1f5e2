"""Where ways cross rails. Mappers often leave the crossing untagged, or draw no node there at all."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from routing.facts import Facts, Flag, Kind
from routing.geo import Floats, Geometries
from routing.importer import osm_tables as table
from routing.importer.draft import Draft, Vertex
from routing.importer.osm_tags import Tags, is_off_ground

ALONGSIDE = 0.85  # the cosine of about 30 degrees; at less, rails are only weaving about the road's centre line


class Track(NamedTuple):
    vertices: list[Vertex]
    is_tram: bool


def track_of(tags: Tags, run: list[Vertex]) -> Track | None:
    if tags["railway"] not in table.TRACKS or is_off_ground(tags) or tags.get("layer", "0") != "0":
        return None
    return Track(run, tags["railway"] in table.STREET_TRACKS)


def mark_rail_crossings(draft: Draft, tracks: Sequence[Track]) -> None:
    for point in {vertex[0] for track in tracks if track.is_tram for vertex in track.vertices} & draft.points.keys():
        if (facts := draft.points[point]).flags & Flag.RAIL_CROSSING:
            draft.points[point] = facts._replace(flags=facts.flags | Flag.TRAM)

    on_ground = [
        number
        for number, way in enumerate(draft.ways if tracks else [])
        if not way.facts.flags & Flag.OFF_GROUND and way.facts.kind not in (Kind.PLATFORM, Kind.STEPS, Kind.SQUARE)
    ]
    lines = draft.lines_m([draft.ways[number].vertices for number in on_ground])
    rails = draft.lines_m([track.vertices for track in tracks])
    track, line = shapely.STRtree(lines).query(rails, "intersects")
    parts, pair = shapely.get_parts(shapely.intersection(lines[line], rails[track]), return_index=True)
    is_point = shapely.get_dimensions(parts) == 0
    points, line, track = parts[is_point], line[pair[is_point]], track[pair[is_point]]
    # Where rails run along a street and share its nodes, a side street only touches them.
    keep = np.ones(len(points), np.bool_)
    keep[shapely.STRtree(parts[~is_point]).query(points, "dwithin", 0.1)[0]] = False
    keep &= np.abs((_direction(lines[line], points) * _direction(rails[track], points)).sum(axis=1)) < ALONGSIDE

    for point, way, rail in zip(points[keep], line[keep].tolist(), track[keep].tolist(), strict=True):
        id_ = draft.vertex_on(on_ground[way], point)[0]
        facts = draft.points.get(id_, Facts())
        draft.points[id_] = facts._replace(flags=facts.flags | Flag.RAIL_CROSSING | Flag.TRAM * tracks[rail].is_tram)


def _direction(lines: Geometries, points: Geometries) -> Floats:
    along_m = shapely.line_locate_point(lines, points)
    behind, ahead = (shapely.line_interpolate_point(lines, np.maximum(along_m + step_m, 0)) for step_m in (-1, 1))
    step = shapely.get_coordinates(ahead) - shapely.get_coordinates(behind)
    unit: Floats = step / np.maximum(np.hypot(*step.T), 1e-9)[:, None]
    return unit
