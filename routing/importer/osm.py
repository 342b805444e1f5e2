"""The OpenStreetMap reader."""

from functools import lru_cache

from routing.errors import MapError
from routing.facts import Facts, Kind
from routing.importer.draft import Draft
from routing.importer.osm_files import CREDIT, OsmFiles
from routing.importer.osm_hours import opening_hours, without_conditions
from routing.importer.osm_tags import POINT_KEYS, WAY_KEYS, point_facts, way_facts
from routing.importer.rails import Track, mark_rail_crossings, track_of
from routing.importer.squares import cross_squares

# Tags that differ from way to way and bear on no fact. Without them, most ways repeat another's tags.
_LABELS = ("name", "ref", "source", "wiki", "tiger:", "old_name", "alt_name", "loc_ref", "note", "addr:")


def read_osm(files: OsmFiles, draft: Draft) -> None:
    tracks: list[Track] = []
    for way in files.ways(WAY_KEYS):
        facts, hours = _way_facts(tuple(tag for tag in way.tags.items() if not tag[0].startswith(_LABELS)))
        for run in way.runs:
            if facts:
                draft.add_way(run, _timed(facts, hours, draft), way.tags.get("name", ""))
            if "railway" in way.tags and (track := track_of(way.tags, run)):
                tracks.append(track)
    if not draft.ways:
        names = ", ".join(map(str, files.paths))
        raise MapError(f"There are no ways to ride on in {names}. Export the area again with its streets and paths.")
    for node in files.nodes(POINT_KEYS):
        if facts := point_facts(without_conditions(node.tags)):
            # A shop drawn on the way has hours too, but only a door, a gate or a lift closes the way.
            shuts = facts.kind == Kind.LIFT or any(key in node.tags for key in ("barrier", "entrance", "door"))
            draft.points[node.id] = _timed(facts, opening_hours(node.tags) if shuts else "", draft)
    cross_squares(files, draft, [track.vertices for track in tracks])
    mark_rail_crossings(draft, tracks)
    draft.credits.append(CREDIT)


@lru_cache(maxsize=1 << 14)
def _way_facts(pairs: tuple[tuple[str, str], ...]) -> tuple[Facts | None, str]:
    tags = dict(pairs)
    facts = way_facts(without_conditions(tags))
    return facts, opening_hours(tags, on_road=bool(facts and facts.kind >= Kind.STREET))


def _timed(facts: Facts, hours: str, draft: Draft) -> Facts:
    return facts._replace(hours=draft.number(hours)) if hours else facts
