"""The OpenStreetMap reader."""

from functools import lru_cache

from routing.errors import MapError
from routing.facts import Facts
from routing.importer.draft import Draft
from routing.importer.osm_files import CREDIT, OsmFiles
from routing.importer.osm_tags import POINT_KEYS, WAY_KEYS, point_facts, way_facts

# Tags that differ from way to way and bear on no fact. Without them, most ways repeat another's tags.
_LABELS = ("name", "ref", "source", "wiki", "tiger:", "old_name", "alt_name", "loc_ref", "note", "addr:")


def read_osm(files: OsmFiles, draft: Draft) -> None:
    ways_before = len(draft.way_ends)
    for way in files.ways(WAY_KEYS):
        if facts := _way_facts(tuple(tag for tag in way.tags.items() if not tag[0].startswith(_LABELS))):
            for run in way.runs:
                draft.add_way(run, facts, way.tags.get("name", ""))
    if len(draft.way_ends) == ways_before:
        names = ", ".join(map(str, files.paths))
        raise MapError(f"There are no ways to ride on in {names}. Export the area again with its streets and paths.")
    for node in files.nodes(POINT_KEYS):
        if facts := point_facts(node.tags):
            draft.points[node.id] = facts
    draft.credits.append(CREDIT)


@lru_cache(maxsize=1 << 14)
def _way_facts(tags: tuple[tuple[str, str], ...]) -> Facts | None:
    return way_facts(dict(tags))
