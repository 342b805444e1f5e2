"""Lays a survey over OpenStreetMap: it replaces the ways that it describes, and joins those around it."""

import math
from collections import Counter, defaultdict
from itertools import groupby

import numpy as np
import shapely

from routing.facts import Barrier, Facts, Flag, Kind, Surface
from routing.geo import Ints
from routing.importer.draft import Draft, Vertex, Way
from routing.importer.twins import NOT_MATCHED, SAME_WAY_M, find_twins, is_street_level

PIECE_M = 8.0
LOOSE_END_M = 10.0
# Nobody has looked at the few metres that join two maps.
JOIN = Facts(flags=Flag.NOT_DRAWN | Flag.KERB_UNKNOWN)
_KEPT_FLAGS = Flag.COVERED | Flag.OFF_GROUND | Flag.RAIL_CROSSING | Flag.SIGNALS | Flag.PRIVATE | Flag.LIMITED


def join_survey(draft: Draft, first_surveyed: int) -> None:
    """The draft's ways from `first_surveyed` on are the survey's."""
    _Joiner(draft, first_surveyed).join()


class _Joiner:
    def __init__(self, draft: Draft, first: int) -> None:
        self._draft, self._first = draft, first
        self._survey = shapely.STRtree(draft.lines_m([way.vertices for way in draft.ways[first:]]))
        self._joins: list[tuple[Vertex, Vertex]] = []

    def join(self) -> None:
        draft, first = self._draft, self._first
        mapped = draft.lines_m([way.vertices for way in draft.ways[:first]])
        near = np.unique(self._survey.query(mapped, "dwithin", LOOSE_END_M)[0]).tolist()
        ends = Counter(point for way in draft.ways[first:] for point in way.vertices[:, 0].tolist())
        for number in near:
            draft.subdivide(number, PIECE_M)
        pieces = {number: (draft.xy_m(draft.ways[number].vertices), draft.ways[number].facts) for number in near}
        matches = find_twins(pieces, self._survey, draft.ways[first:])
        self._inherit(matches)

        # What is left of the ways near the survey goes to the end of the list, where it can still be edited.
        replaced: dict[Vertex, int] = {}
        first_left = len(draft.ways)
        for number, twins in matches.items():
            way, at = draft.ways[number], 0
            for twin, group in groupby(twins.tolist()):
                run = way.vertices[at : (at := at + len(list(group))) + 1]
                if twin == NOT_MATCHED:
                    draft.ways.append(way._replace(vertices=run))
                else:
                    replaced |= dict.fromkeys(map(tuple, run.tolist()), twin)
        left = range(first_left, len(draft.ways))
        self._carry_points(replaced)
        on_crossed_roads = self._join_crossings(left)
        still_used = {point for number in left for point in draft.ways[number].vertices[:, 0].tolist()}
        for vertex, twin in replaced.items():
            if vertex[0] in still_used and (vertex[0], twin) not in on_crossed_roads:
                self._joins.append((vertex, self._onto_survey(vertex, twin)))
        self._join_loose_ends(ends, left, list(replaced))

        for pair in self._joins:
            draft.add_way(pair, JOIN)
        draft.ways = [way for number, way in enumerate(draft.ways) if number not in matches]

    def _surveyed(self, twin: int) -> Way:
        return self._draft.ways[self._first + twin]

    def _inherit(self, matches: dict[int, Ints]) -> None:
        """Where the survey is silent, what the map said of the same way still holds."""
        shared_m: dict[int, Counter[int]] = defaultdict(Counter)
        for number, twins in matches.items():
            lengths_m = np.hypot(*np.diff(self._draft.xy_m(self._draft.ways[number].vertices), axis=0).T)
            for twin, length_m in zip(twins.tolist(), lengths_m.tolist(), strict=True):
                shared_m[twin][number] += length_m
        shared_m.pop(NOT_MATCHED, None)
        for twin, lengths in shared_m.items():
            way = self._surveyed(twin)
            has_own_surface = bool(way.facts.surface)
            for number, length_m in lengths.most_common():
                _, facts, name = self._draft.ways[number]
                if length_m < min(PIECE_M, self._survey.geometries[twin].length / 2):
                    facts, name = (
                        Facts(facts.kind, facts.barrier, facts.surface),
                        "",
                    )  # too short to count, unless it closes
                filled = _filled(way.facts, facts)
                if facts.surface >= Surface.LOOSE and not has_own_surface:
                    filled = filled._replace(surface=max(filled.surface, facts.surface))
                way = way._replace(facts=filled, name=way.name or name)
            self._draft.ways[self._first + twin] = way

    def _carry_points(self, replaced: dict[Vertex, int]) -> None:
        """Gates, lifts and kerbs on a replaced way move onto the survey's, unless it has its own word on them."""
        points = self._draft.points
        for vertex, twin in replaced.items():
            if vertex[0] not in points or (facts := points[vertex[0]]).flags & Flag.CROSSING_POINT:
                continue
            near = self._survey.query(shapely.Point(self._draft.xy_m([vertex])[0]), "dwithin", SAME_WAY_M).tolist()
            if facts.kind == Kind.LIFT and any(self._surveyed(each).facts.kind == Kind.LIFT for each in near):
                continue
            way = self._surveyed(twin)
            gaps_m = np.hypot(*(self._draft.xy_m(way.vertices) - self._draft.xy_m([vertex])).T)
            beside = [points[point] for point in way.vertices[gaps_m < SAME_WAY_M, 0].tolist() if point in points]
            if any(each.kerb_up_cm >= 0 for each in (way.facts, *beside)):
                facts = facts._replace(
                    kerb_up_cm=math.nan, kerb_down_cm=math.nan, flags=facts.flags & ~Flag.KERB_UNKNOWN
                )
            if facts.kind or facts.barrier or facts.kerb_up_cm >= 0 or facts.hours or facts.flags & _KEPT_FLAGS:
                point = self._onto_survey(vertex, twin)[0]
                points[point] = _filled(points[point], facts) if point in points else facts

    def _onto_survey(self, vertex: Vertex, twin: int) -> Vertex:
        line, place = self._survey.geometries[twin], shapely.Point(self._draft.xy_m([vertex])[0])
        # Steps and lifts are entered at their ends only.
        within_m = math.inf if self._surveyed(twin).facts.kind in (Kind.STEPS, Kind.LIFT) else 1.0
        return self._draft.vertex_on(self._first + twin, line.interpolate(line.project(place)), within_m)

    def _join_crossings(self, left: range) -> set[tuple[int, int]]:
        """A surveyed crossing meets the road that it crosses. Returns each such road's points, with the crossing."""
        draft, joined = self._draft, set()
        roads = [number for number in left if draft.ways[number].facts.kind >= Kind.SERVICE_ROAD]
        lines = draft.lines_m([draft.ways[number].vertices for number in roads])
        for road, twin in self._survey.query(lines, "intersects").T.tolist():
            facts, road_facts = self._surveyed(twin).facts, draft.ways[roads[road]].facts
            meeting = lines[road].intersection(self._survey.geometries[twin])
            if facts.kind == Kind.CROSSING and not road_facts.flags & Flag.OFF_GROUND and meeting.geom_type == "Point":
                shared = draft.vertex_on(roads[road], meeting)
                if shared[0] not in self._surveyed(twin).vertices[:, 0]:
                    draft.insert(self._first + twin, shared)
                joined |= {(point, twin) for point in draft.ways[roads[road]].vertices[:, 0].tolist()}
        return joined

    def _join_loose_ends(self, uses: Counter[int], left: range, replaced: list[Vertex]) -> None:
        """Only where the map had not drawn the way: where it had, it has also said what the way leads to."""
        draft = self._draft
        described = shapely.STRtree(np.asarray(shapely.points(draft.xy_m(np.reshape(replaced, (-1, 3))))))
        level = [number for number in left if is_street_level(draft.ways[number].facts)]
        around = shapely.STRtree(draft.lines_m([draft.ways[number].vertices for number in level]))
        for way in draft.ways[self._first : left.start]:
            for end in map(tuple, way.vertices[[0, -1]].tolist()):
                place = shapely.Point(draft.xy_m([end])[0])
                if (
                    uses[end[0]] == 1
                    and is_street_level(way.facts)
                    and not len(described.query(place, "dwithin", SAME_WAY_M))
                ):
                    for nearest in around.query_nearest(place, LOOSE_END_M, all_matches=False).tolist():
                        line = around.geometries[nearest]
                        self._joins.append(
                            (draft.vertex_on(level[nearest], line.interpolate(line.project(place))), end)
                        )


def _filled(surveyed: Facts, mapped: Facts) -> Facts:
    """The survey's facts, with its gaps filled from the map's. Those that have a direction count in both."""
    slope_pct = float(np.fmax(mapped.climb_pct, mapped.descent_pct))
    mapped = mapped._replace(climb_pct=slope_pct, descent_pct=slope_pct, mean_pct=math.nan)
    gaps = {name: other for name, own, other in zip(Facts._fields, surveyed, mapped, strict=True) if own != own}
    # Whether there are steps is the survey's to say, if it has looked. Who may pass is not.
    overruled = (
        mapped.kind == Kind.STEPS and mapped.barrier <= Barrier.ESCALATOR and not surveyed.flags & Flag.KERB_UNKNOWN
    )
    barrier = max(surveyed.barrier, Barrier.NONE if overruled else mapped.barrier)
    return surveyed._replace(**gaps)._replace(  # type: ignore[arg-type]
        barrier=barrier,
        surface=surveyed.surface or mapped.surface,
        hours=surveyed.hours or mapped.hours,
        flags=surveyed.flags | mapped.flags & _KEPT_FLAGS,
    )
