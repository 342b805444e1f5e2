import gc
import gzip
import math
import re
import signal
import subprocess
from datetime import UTC, datetime

import mapbox_vector_tile
import numpy as np
import pytest
import shapely

from benchmarks.real_maps import MAPS
from routing.errors import MapError
from routing.importer.sources import Sources
from routing.plan import Trip
from routing.planner import Planner
from tests.drawing import MANUAL, TOP_LEFT, moved, osm_xml
from tests.running import COMMAND, eventually, refusal, run
from wheelchair.maps.importing import import_map
from wheelchair.maps.shelf import current_map
from wheelchair.maps.tile_encoding import encode
from wheelchair.maps.tile_features import Look
from wheelchair.maps.tiles import Tiles

WAY_BETWEEN = b"""<osm version="0.6"><node id="1" lat="%s" lon="1"/><node id="2" lat="%s" lon="1"/>
    <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="footway"/></way></osm>"""


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def route_on(data, block):
    (route,) = Planner(current_map(data)).plan(Trip(block["a"], block["x"], MANUAL, 1)).routes
    return route.line.tolist()


def reversed_lines(text):
    first, *objects, last = text.splitlines()
    return "\n".join([first, *reversed(objects), last])


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("ways-first.osm", lambda text: reversed_lines(text).encode()),
        ("from-an-editor.osm", lambda text: re.sub(r'(id|ref)="', r'\1="-', text).encode()),
        ("CAPITALS.OSM", str.encode),
        ("with-mark.osm", lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")),
        ("export.xml", str.encode),
        ("packed.osm.gz", lambda text: gzip.compress(text.encode())),
    ],
)
def test_a_file_saved_another_way_gives_the_same_map(block, data, tmp_path, name, save):
    (tmp_path / name).write_bytes(save(block.path.read_text()))
    import_map(Sources([tmp_path / name]), tmp_path / "other", MANUAL)
    assert route_on(tmp_path / "other", block) == route_on(data, block)


def test_overlapping_extracts_join(block, data, tmp_path):
    first, *objects, last = block.path.read_text().splitlines()
    nodes, ways = objects[: len(block.places)], objects[len(block.places) :]
    for name, kept in (("north.osm", nodes[:9]), ("south.osm", nodes[7:])):
        (tmp_path / name).write_text("\n".join([first, *kept, *ways, last]))
    whole = import_map(Sources([tmp_path / "north.osm", tmp_path / "south.osm"]), tmp_path / "other", MANUAL)
    assert len(whole.graph.edges) == len(block.planner.network.graph.edges)
    assert route_on(tmp_path / "other", block) == route_on(data, block)


def test_a_clipped_way_is_not_bridged(draw, tmp_path):
    drawing = draw("A--x--y--z--------B", {"AxyzB": ""})
    (tmp_path / "clipped.osm").write_text(re.sub(r'<node id="3".*', "", drawing.path.read_text()))
    import_map(Sources([tmp_path / "clipped.osm"]), tmp_path, MANUAL)
    assert not Planner(current_map(tmp_path)).plan(Trip(drawing["A"], drawing["B"], MANUAL)).routes


def test_a_lift_drawn_straight_up_has_no_length_and_still_carries(tmp_path):
    places = {"A": TOP_LEFT, "p": moved(TOP_LEFT, 50), "q": moved(TOP_LEFT, 50), "B": moved(TOP_LEFT, 100)}
    ways = {"Ap": "level=0", "pq": "highway=elevator level=0;1", "qB": "level=1", "BB": ""}
    (tmp_path / "lift.osm").write_text(osm_xml(places, ways, {}))
    import_map(Sources([tmp_path / "lift.osm"]), tmp_path, MANUAL)
    (route,) = Planner(current_map(tmp_path)).plan(Trip(places["A"], places["B"], MANUAL)).routes
    assert [lift.is_essential for lift in route.lifts] == [True]


def test_a_square_drawn_as_a_multipolygon_is_crossed_within_its_hours(draw, tmp_path):
    drawing = draw("A-P-----Q\n\n\n  S-----R-B", {"PQRSP": "highway=", "AP": "", "RB": ""})
    tags = {"type": "multipolygon", "highway": "pedestrian", "opening_hours": "08:00-20:00"}
    relation = '<relation id="1"><member type="way" ref="1" role="outer"/>'
    relation += "".join(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items()) + "</relation></osm>"
    (tmp_path / "square.osm").write_text(drawing.path.read_text().replace("</osm>", relation))
    import_map(Sources([tmp_path / "square.osm"]), tmp_path, MANUAL)
    trips = (Trip(drawing["A"], drawing["B"], MANUAL, when=datetime(2027, 1, 5, hour, tzinfo=UTC)) for hour in (12, 22))
    assert [len(Planner(current_map(tmp_path)).plan(trip).routes) for trip in trips] == [1, 0]


def test_tiles_hold_the_ways_and_their_names(block, data):
    lat, lon, _ = block["w"]
    x, y = (lon / 360 + 0.5) * 2**15, (0.5 - math.asinh(math.tan(math.radians(lat))) / math.tau) * 2**15
    tile = mapbox_vector_tile.decode(gzip.decompress(Tiles(current_map(data)).get(15, int(x), int(y))))
    assert {"class": "street", "name": "High Street"} in [way["properties"] for way in tile["ways"]["features"]]


def test_shapes_come_back_from_a_tile_as_they_went_in():
    looks = [Look("areas", "water", 12), Look("points", "place", 12, "渋谷"), Look("ways", "rail", 12)]
    drawn = {
        "areas": [
            "POLYGON ((0 0, 90 0, 90 90, 0 90, 0 0), (9 9, 20 9, 20 20, 9 9))",
            "POLYGON ((99 0, 99 9, 120 9, 99 0))",
        ],
        "points": ["POINT (5 -6)", "POINT (8000 7)"],
        "ways": ["LINESTRING (0 0, 5 9, 5 9, -3 40)", "LINESTRING (70 70, 60 80)"],
    }
    encoded = encode(looks, np.repeat([0, 1, 2], 2), shapely.from_wkt([*drawn.values()]).ravel())
    tile = mapbox_vector_tile.decode(encoded, default_options={"y_coord_down": True})
    for layer, parts in drawn.items():
        (feature,) = tile[layer]["features"]
        assert shapely.geometry.shape(feature["geometry"]).equals(shapely.union_all(shapely.from_wkt(parts)))
    assert tile["points"]["features"][0]["properties"] == {"class": "place", "name": "渋谷"}


def test_a_ring_that_rounding_flattens_is_left_out():
    assert not encode(
        [Look("areas", "water", 12)], np.array([0]), shapely.from_wkt(["POLYGON ((0 0, 10 0.3, 20 0, 0 0))"])
    )


def test_the_middle_of_a_large_lake_is_drawn(draw, tmp_path):
    drawing = draw("P-AB-Q\n\n\n\n\nS----R", {"AB": "", "PQRSP": "highway= natural=water"}, metres=900)
    import_map(Sources([drawing.path]), tmp_path, MANUAL)
    lat, lon, _ = moved(drawing["A"], 0, -1500)
    x, y = (lon / 360 + 0.5) * 2**15, (0.5 - math.asinh(math.tan(math.radians(lat))) / math.tau) * 2**15
    assert "areas" in mapbox_vector_tile.decode(gzip.decompress(Tiles(current_map(tmp_path)).get(15, int(x), int(y))))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.osm.pbf", b"", "is empty"),
        ("noise.osm.pbf", b"\x00\x00\x00\x0dnot a map at all", "cut short or damaged"),
        ("cut.osm", b'<osm version="0.6"><node id="1" lat="1" lon="1"/><way id="1"><nd', "cut short or damaged"),
        ("page.osm", b"<html><body>429 Too Many Requests</body></html>", "cut short or damaged"),
        ("nothing.osm", b'<osm version="0.6"/>', "no ways"),
        ("dot.osm", WAY_BETWEEN % (b"1", b"1"), "no ways"),
        ("space.osm", WAY_BETWEEN % (b"48", b"148"), "not on the earth"),
        ("notes.docx", b"PK", "not a map"),
        ("missing.osm", None, "no file"),
    ],
)
def test_a_bad_file_is_named_and_leaves_the_old_map(data, tmp_path, name, content, cause):
    before = contents(data)
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(MapError, match=cause) as refused:
        import_map(Sources([tmp_path / name]), data, MANUAL)
    assert name in str(refused.value)
    assert contents(data) == before
    del refused
    gc.collect()  # which would abort, if it freed a writer that has failed


@pytest.mark.usefixtures("shared")
def test_real_files_that_cannot_be_imported(tmp_path):
    assert "no ways" in refusal("map", "import", MAPS / "tokyo-centre-nodes-only.osm.pbf", data=tmp_path / "data")
    (tmp_path / "cut.osm.pbf").write_bytes((MAPS / "shibuya.osm.pbf").read_bytes()[:-1000])
    assert "cut short" in refusal("map", "import", tmp_path / "cut.osm.pbf", data=tmp_path / "data")
    assert not (tmp_path / "data").exists()


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_import_leaves_the_old_map(block, data, how):
    before = route_on(data, block)
    command = [*COMMAND, "map", "import", MAPS / "monaco.osm.pbf", "--data", data]
    # A shell's background jobs ignore SIGINT, and would pass that on.
    with subprocess.Popen(["env", "--default-signal=INT", *command], stderr=subprocess.PIPE) as process:
        eventually(lambda: len(list(data.glob("maps/map-*/tiles.*"))) == 2, 120)
        process.send_signal(how)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode != 0
    assert route_on(data, block) == before
    assert run("map", "import", block.path, data=data).returncode == 0
    assert len(list(data.glob("maps/map-*"))) == 1
