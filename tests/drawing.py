"""Maps drawn in ASCII, which go through the real importer.

Letters and digits are nodes; everything else is decoration. A way is named by its nodes, and is a footway unless its
tags say otherwise. Tags are written `key=value`, with `_` for a space in a name.
"""

from pathlib import Path
from xml.sax.saxutils import quoteattr

import numpy as np
import orjson

from routing.answer import Writer, to_json
from routing.geo import Position, metres_per_degree
from routing.hazards import Hazard, Place
from routing.importer.build import build
from routing.importer.draft import Draft
from routing.importer.osm import read_osm
from routing.importer.osm_files import OsmFiles
from routing.planner import Planner, save_network
from wheelchair.settings.profiles import Profiles

PROFILES = Profiles(Path(__file__).parent)
MANUAL = PROFILES.limits("manual")
TOP_LEFT = Position(48.0, 11.0)


def tags_of(text):
    if isinstance(text, dict):
        return text
    pairs = (each.split("=", 1) for each in text.split())
    return {key: value.replace("_", " ") if key == "name" else value for key, value in pairs}


def moved(position, east_m=0.0, north_m=0.0):
    east, north = metres_per_degree(position.lat).tolist()
    return Position(round(position.lat + north_m / north, 7), round(position.lon + east_m / east, 7))


def osm_xml(places, ways, nodes):
    def tags(found):
        return "".join(f"<tag k={quoteattr(key)} v={quoteattr(value)}/>" for key, value in found.items())

    ids = {name: number for number, name in enumerate(places, 1)}
    parts = [
        f'<node id="{ids[name]}" lat="{place.lat}" lon="{place.lon}">{tags(tags_of(nodes.get(name, "")))}</node>'
        for name, place in places.items()
    ]
    for number, (names, text) in enumerate(ways.items(), 1):
        refs = "".join(f'<nd ref="{ids[name]}"/>' for name in names)
        found = {key: value for key, value in ({"highway": "footway"} | tags_of(text)).items() if value}
        parts.append(f'<way id="{number}">{refs}{tags(found)}</way>')
    return '<osm version="0.6">\n' + "\n".join(parts) + "\n</osm>\n"


class Drawing:
    def __init__(self, folder, picture, ways, nodes=None, metres=10):
        self.places = {
            name: moved(TOP_LEFT, column * metres, -row * metres)
            for row, line in enumerate(picture.splitlines())
            for column, name in enumerate(line)
            if name.isalnum()
        }
        self.path = folder / "drawing.osm"
        self.path.write_text(osm_xml(self.places, ways, nodes or {}))
        read_osm(OsmFiles([self.path]), draft := Draft())
        save_network(build(draft), folder)
        self.planner = Planner(folder)

    def __getitem__(self, name):
        return self.places[name] if isinstance(name, str) else name

    def answer(self, start="A", end="B", profile="manual", count=3, **limits):
        plan = self.planner.plan(self[start], self[end], PROFILES.limits(profile, limits), count)
        return orjson.loads(to_json(Writer(self.planner.network).answer(plan)))

    def spell(self, feature):
        """The nodes that a route passes through."""
        names = {(place.lon, place.lat): name for name, place in self.places.items()}
        return "".join(
            names.get(tuple(point), "") for point in np.round(feature["geometry"]["coordinates"], 7).tolist()
        )

    def routes(self, *given, **named):
        return [self.spell(feature) for feature in self.answer(*given, **named)["features"]]

    def route(self, *given, **named):
        return next(iter(self.routes(*given, **named)), None)

    def best(self, *given, **named):
        return self.answer(*given, **named)["features"][0]["properties"]

    def warnings(self, *given, **named):
        return {warning["kind"]: warning for warning in self.best(*given, **named)["warnings"]}

    def blocked_by(self, *given, **named):
        answer = self.answer(*given, **named)
        assert not answer["features"]
        return answer["blocked_by"]

    def report(self, where, probability=1.0, *, blocks=True, kind="works", size=None, name="report", **place):
        hazard = Hazard(name, kind, Place(self[where], **place), probability, blocks, size)
        self.planner.layer.update({name: hazard})
