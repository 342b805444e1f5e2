"""The OpenStreetMap reader."""

import re
from functools import lru_cache

import numpy as np

from routing.errors import MapError
from routing.facts import Facts, Kind
from routing.importer.cross_lines import CrossLine, cross_line, mark_crossings
from routing.importer.draft import Draft
from routing.importer.osm_files import CREDIT, TAGS_KEPT, OsmFiles, tags_in
from routing.importer.osm_hours import opening_hours, without_conditions
from routing.importer.osm_tags import POINT_KEYS, WAY_KEYS, point_facts, way_facts
from routing.importer.squares import cross_squares

# Tags that differ from way to way and bear on no fact. Without them, most ways repeat another's tags.
_LABELS = re.compile(r"(?:^|,)(?:name|ref|source|wiki|tiger:|old_name|alt_name|loc_ref|note|addr:)[^,]*")


def read_osm(files: OsmFiles, draft: Draft) -> None:
    lines: list[CrossLine] = []
    for way in files.ways((*WAY_KEYS, "barrier")):
        facts, hours, name, is_a_line = _about_way(way.tag_text)
        for run in way.runs:
            if facts:
                draft.add_way(run, draft.timed(facts, hours), name)
            if is_a_line and (line := cross_line(way.tags, run)):
                lines.append(line)
    if not any(np.ptp(way.vertices[:, 1:], axis=0).any() for way in draft.ways):
        names = ", ".join(map(str, files.paths))
        raise MapError(f"There are no ways to ride on in {names}. Export the area again with its streets and paths.")
    for node in files.nodes(POINT_KEYS):
        facts, hours = _point_facts(node.tag_text)
        if facts:
            draft.points[node.id] = draft.timed(facts, hours)
    cross_squares(files, draft, [line.vertices for line in lines])
    mark_crossings(draft, lines)
    draft.credits.append(CREDIT)


@lru_cache(TAGS_KEPT)
def _about_way(tag_text: str) -> tuple[Facts | None, str, str, bool]:
    """Its facts, hours and name, and whether it may be a line that other ways cross."""
    tags = tags_in(tag_text)
    return *_way_facts(_LABELS.sub("", tag_text)), tags.get("name", ""), "railway" in tags or "barrier" in tags


@lru_cache(TAGS_KEPT)
def _way_facts(tag_text: str) -> tuple[Facts | None, str]:
    facts = way_facts(without_conditions(tags := tags_in(tag_text)))
    return facts, opening_hours(tags, on_road=bool(facts and facts.kind >= Kind.STREET))


@lru_cache(TAGS_KEPT)
def _point_facts(tag_text: str) -> tuple[Facts | None, str]:
    facts = point_facts(without_conditions(tags := tags_in(tag_text)))
    # A shop drawn on the way has hours too, but only a door, a gate or a lift closes the way.
    shuts = facts and (facts.kind == Kind.LIFT or any(key in tags for key in ("barrier", "entrance", "door")))
    return facts, opening_hours(tags) if shuts else ""
