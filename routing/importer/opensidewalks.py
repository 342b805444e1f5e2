"""The OpenSidewalks reader. Its properties are OpenStreetMap's tags, but for `incline`, which is a fraction."""

from collections.abc import Sequence

from routing.facts import Flag
from routing.importer.draft import Draft, Vertex
from routing.importer.geojson import Feature, Place
from routing.importer.osm_tags import point_facts, way_facts

CREDIT = "Sidewalk survey in the OpenSidewalks format"


def read_opensidewalks(edges: Sequence[Feature], points: Sequence[Feature], draft: Draft) -> None:
    vertices: dict[Place, Vertex] = {}
    places = {point.row.cells["_id"]: point.places[0] for point in points}

    def vertex(place: Place) -> Vertex:
        if place not in vertices:
            vertices[place] = (next(draft.ids), *place)
        return vertices[place]

    for row, line in edges:
        tags = {key: value for key, value in row.cells.items() if value}
        if tags.get("incline", "up") not in ("up", "down") and not tags["incline"].endswith("%"):
            tags["incline"] = f"{100 * row.number('incline'):.2f}%"
        if facts := way_facts({"highway": "footway"} | tags):
            # The ids say what is joined, even where two edges round a node's place differently.
            start, end = (
                places.setdefault(tags[key], at) if key in tags else at
                for key, at in (("_u_id", line[0]), ("_v_id", line[-1]))
            )
            joined = [vertex(place) for place in (start, *line[1:-1], end)]
            draft.add_way(joined, facts._replace(flags=facts.flags | Flag.SURVEYED), tags.get("name", ""))
    for row, (place,) in points:
        if place in vertices and (facts := point_facts({key: value for key, value in row.cells.items() if value})):
            draft.points[vertices[place][0]] = facts
    draft.credits.append(CREDIT)
