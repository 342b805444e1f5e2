"""Maps drawn in ASCII, which go through the real importer.

Letters and digits are nodes; everything else is decoration. A way is named by its nodes, and is a footway unless its
tags say otherwise. Tags are written `key=value`, with `_` for a space in a name.
"""

import zlib
from pathlib import Path
from xml.sax.saxutils import quoteattr

import numpy as np
import orjson
import rasterio
from rasterio.transform import from_origin

from routing.answer import Writer, to_json
from routing.geo import Position, metres_per_degree
from routing.hazards import Hazard, Place
from routing.importer.sources import Sources
from routing.plan import Trip
from routing.planner import Planner, save_network
from wheelchair.settings.profiles import Profiles

PROFILES = Profiles(Path(__file__).parent)
MANUAL = PROFILES.limits("manual")
TOP_LEFT = Position(48.0, 11.0)
DIRECT, ROUND = "AxyzB", "ACDB"  # the two ways of the `short_cut` fixture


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


def write_ground(path, height_at, cell_m, size_m=1200):
    """A GeoTIFF that starts a few cells north-west of the picture. NaN is a void."""
    margin_m, count = 3 * cell_m, size_m // cell_m + 6
    centres_m = (np.arange(count) + 0.5) * cell_m - margin_m
    heights = np.broadcast_to(height_at(centres_m[None, :], centres_m[:, None]), (count, count))
    corner = moved(TOP_LEFT, -margin_m, margin_m)
    transform = from_origin(corner.lon, corner.lat, *(cell_m / metres_per_degree(TOP_LEFT.lat)))
    with rasterio.open(path, "w", "GTiff", count, count, 1, "EPSG:4326", transform, "float32", nodata=-9999) as file:
        file.write(np.nan_to_num(heights, nan=-9999).astype("float32"), 1)
    return path


class Drawing:
    def __init__(self, folder, picture, ways, nodes=None, metres=10, ground=None, cell_m=10, surveys=None):
        """`ground` gives the height at (east_m, south_m). `surveys` writes more files, given the places."""
        self.places = {
            name: moved(TOP_LEFT, column * metres, -row * metres)
            for row, line in enumerate(picture.splitlines())
            for column, name in enumerate(line)
            if name.isalnum()
        }
        self.path = folder / "drawing.osm"
        self.path.write_text(osm_xml(self.places, ways, nodes or {}))
        files = [self.path] * bool(ways) + (surveys(folder, self.places) if surveys else [])
        sources = Sources(files, [write_ground(folder / "ground.tif", ground, cell_m)] if ground else [])
        save_network(sources.build(sources.read()), folder)
        self.planner = Planner(folder)

    def __getitem__(self, name):
        return self.places[name] if isinstance(name, str) else name

    def answer(self, start="A", end="B", profile="manual", count=3, when=None, battery_pct=None, **limits):
        plan = self.planner.plan(
            Trip(self[start], self[end], PROFILES.limits(profile, limits), count, when, battery_pct)
        )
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

    def report(
        self, where, probability=1.0, *, blocks=True, kind="works", size=None, name="report", thing=None, **place
    ):
        self.put(name, Hazard(name, kind, Place(self[where], **place), probability, blocks, size, thing))

    def put(self, name, hazard):
        layer = self.planner.layer
        layer.follow(layer.hazards.changed([(zlib.crc32(name.encode()), hazard)]))
