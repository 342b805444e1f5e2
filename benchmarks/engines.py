"""Three routers behind one call: from two (lon, lat) points and a count, to a whole answer."""

import json
import subprocess
from pathlib import Path

import osrm
import valhalla

from benchmarks.figures import seconds
from routing.answer import to_json
from routing.geo import Position
from routing.plan import Trip


def _run(*command):
    subprocess.run([str(part) for part in command], check=True, capture_output=True)


def ours(navigator, limits):
    navigator.world.map.planner.prepare(limits)

    def answer(start, end, count):
        return to_json(navigator.routes(Trip(Position(start[1], start[0]), Position(end[1], end[0]), limits, count)))

    return answer


class Valhalla:
    def __init__(self, map_file, folder):
        folder.mkdir()
        config = valhalla.get_config(tile_extract="", tile_dir=folder, verbose=False)
        (path := folder / "config.json").write_text(json.dumps(config))
        self.build_s = seconds(_run, Path(valhalla.__file__).parent / "bin/valhalla_build_tiles", "-c", path, map_file)
        self._actor = valhalla.Actor(config)

    def __call__(self, start, end, count):
        options = {"costing": "pedestrian", "costing_options": {"pedestrian": {"type": "wheelchair"}}}
        locations = [{"lon": lon, "lat": lat} for lon, lat in (start, end)]
        try:
            return self._actor.route(json.dumps({"locations": locations, "alternates": count - 1, **options}))
        except RuntimeError:  # no route
            return None


class Osrm:
    def __init__(self, map_file, folder):
        folder.mkdir()
        package = Path(osrm.__file__).parent
        (folder / "map.osm.pbf").symlink_to(map_file)
        _run(package / "bin/osrm-extract", "-p", package / "share/profiles/foot.lua", folder / "map.osm.pbf")
        _run(package / "bin/osrm-partition", folder / "map.osrm")
        self.customise_s = seconds(_run, package / "bin/osrm-customize", folder / "map.osrm")
        self._engine = osrm.OSRM(storage_config=str(folder / "map.osrm"), algorithm="MLD", use_shared_memory=False)

    def __call__(self, start, end, count):
        # Its answer stays a C++ object, so unlike the others it is not charged for writing JSON.
        wanted = {"steps": True, "overview": "full", "geometries": "geojson", "number_of_alternatives": count - 1}
        try:
            return self._engine.Route(osrm.RouteParameters(coordinates=[start, end], **wanted))
        except RuntimeError:  # no route
            return None
