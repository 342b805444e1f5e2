"""Three routers behind one call: from two (lon, lat) points and a count, to a whole answer."""

import json
import subprocess
from pathlib import Path

import osrm
import valhalla

from routing.answer import to_json
from routing.geo import Position
from routing.importer.sources import Sources
from routing.plan import Trip
from wheelchair.maps.importing import import_map
from wheelchair.navigator import Navigator
from wheelchair.settings.profiles import Profiles


def _run(*command):
    subprocess.run([str(part) for part in command], check=True, capture_output=True)


def ours(map_file, folder):
    limits = Profiles(folder).limits("manual")
    import_map(Sources([map_file]), folder, limits)
    navigator = Navigator(folder)

    def answer(start, end, count):
        return to_json(navigator.routes(Trip(Position(start[1], start[0]), Position(end[1], end[0]), limits, count)))

    return answer


def by_valhalla(map_file, folder):
    config = valhalla.get_config(tile_extract="", tile_dir=folder, verbose=False)
    (folder / "config.json").write_text(json.dumps(config))
    _run(Path(valhalla.__file__).parent / "bin/valhalla_build_tiles", "-c", folder / "config.json", map_file)
    actor = valhalla.Actor(config)
    options = {"costing": "pedestrian", "costing_options": {"pedestrian": {"type": "wheelchair"}}}

    def answer(start, end, count):
        locations = [{"lon": lon, "lat": lat} for lon, lat in (start, end)]
        try:
            return actor.route(json.dumps({"locations": locations, "alternates": count - 1, **options}))
        except RuntimeError:  # no route
            return None

    return answer


def by_osrm(map_file, folder):
    package = Path(osrm.__file__).parent
    (folder / "map.osm.pbf").symlink_to(map_file)
    _run(package / "bin/osrm-extract", "-p", package / "share/profiles/foot.lua", folder / "map.osm.pbf")
    for tool in ("partition", "customize"):
        _run(package / f"bin/osrm-{tool}", folder / "map.osrm")
    engine = osrm.OSRM(storage_config=str(folder / "map.osrm"), algorithm="MLD", use_shared_memory=False)

    def answer(start, end, count):
        # Its answer stays a C++ object, so unlike the others it is not charged for writing JSON.
        wanted = {"steps": True, "overview": "full", "geometries": "geojson", "number_of_alternatives": count - 1}
        try:
            return engine.Route(osrm.RouteParameters(coordinates=[start, end], **wanted))
        except RuntimeError:  # no route
            return None

    return answer


ENGINES = {"ours": ours, "Valhalla": by_valhalla, "OSRM": by_osrm}
