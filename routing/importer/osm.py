"""The OpenStreetMap reader."""

from functools import lru_cache

import numpy as np

from routing.errors import MapError
from routing.facts import Facts, Kind
from routing.importer.cross_lines import CrossLine, cross_line, mark_crossings
from routing.importer.draft import Draft
from routing.importer.osm_files import CREDIT, OsmFiles
from routing.importer.osm_hours import opening_hours, without_conditions
from routing.importer.osm_tags import POINT_KEYS, WAY_KEYS, point_facts, way_facts
from routing.importer.squares import cross_squares

# Tags that differ from way to way and bear on no fact. Without them, most ways repeat another's tags.
_LABELS = ("name", "ref", "source", "wiki", "tiger:", "old_name", "alt_name", "loc_ref", "note", "addr:")


def read_osm(files: OsmFiles, draft: Draft) -> None:
    lines: list[CrossLine] = []
    for way in files.ways((*WAY_KEYS, "barrier")):
        facts, hours = _way_facts(tuple(tag for tag in way.tags.items() if not tag[0].startswith(_LABELS)))
        for run in way.runs:
            if facts:
                draft.add_way(run, draft.timed(facts, hours), way.tags.get("name", ""))
            if ("railway" in way.tags or "barrier" in way.tags) and (line := cross_line(way.tags, run)):
                lines.append(line)
    if not any(np.ptp(way.vertices[:, 1:], axis=0).any() for way in draft.ways):
        names = ", ".join(map(str, files.paths))
        raise MapError(f"There are no ways to ride on in {names}. Export the area again with its streets and paths.")
    for node in files.nodes(POINT_KEYS):
        if facts := point_facts(without_conditions(node.tags)):
            # A shop drawn on the way has hours too, but only a door, a gate or a lift closes the way.
            shuts = facts.kind == Kind.LIFT or any(key in node.tags for key in ("barrier", "entrance", "door"))
            draft.points[node.id] = draft.timed(facts, opening_hours(node.tags) if shuts else "")
    cross_squares(files, draft, [line.vertices for line in lines])
    mark_crossings(draft, lines)
    draft.credits.append(CREDIT)


@lru_cache(maxsize=1 << 14)
def _way_facts(pairs: tuple[tuple[str, str], ...]) -> tuple[Facts | None, str]:
    tags = dict(pairs)
    facts = way_facts(without_conditions(tags))
    return facts, opening_hours(tags, on_road=bool(facts and facts.kind >= Kind.STREET))
