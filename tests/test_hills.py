import numpy as np
import pytest
import rasterio
import shapely
from rasterio.warp import Resampling, calculate_default_transform, reproject
from scipy.ndimage import map_coordinates

from benchmarks.real_maps import map_file, referee
from routing.errors import MapError
from routing.facts import Flag
from routing.geo import Line, Position, metres_per_degree
from routing.importer.elevation import read_ground
from routing.importer.osm_files import OsmFiles, lonlat
from routing.importer.sources import Sources
from routing.plan import Trip
from routing.planner import Planner, save_network
from tests.drawing import MANUAL, TOP_LEFT, moved, write_ground

STRAIGHT = "A" + "-" * 29 + "B"


def hill(percent):
    """Level, then 100 m that climb eastwards, then level."""
    return lambda east_m, _: (east_m - 100).clip(0, 100) * percent / 100


def test_a_map_with_no_elevation_says_so_on_every_route(block):
    for route in block.answer()["features"]:
        assert "Hills are not known: this map has no elevation" in [
            each["text"] for each in route["properties"]["warnings"]
        ]


def test_a_hill_is_held_against_the_limit_for_its_direction(draw):
    drawing = draw(STRAIGHT, {"AB": ""}, ground=hill(9.5))
    (blocker,) = drawing.blocked_by()
    assert (blocker["kind"], blocker["needs"]) == ("uphill", pytest.approx(9.5, abs=0.11))
    assert moved(TOP_LEFT, 100).lon < blocker["lon"] < moved(TOP_LEFT, 200).lon
    assert drawing.route(**drawing.answer()["accept"])
    down = drawing.best("B", "A")
    assert min(grade for _, grade in down["slope_profile"]) == pytest.approx(-9.5, abs=0.5)
    assert [warning["kind"] for warning in down["warnings"]] == ["steep"]


def test_a_hill_drawn_in_short_ways_is_still_a_hill(draw):
    names = "A" + "".join(chr(0x4E00 + number) for number in range(29)) + "B"
    assert not draw(names, {names[at : at + 2]: "" for at in range(30)}, ground=hill(12)).routes()


def test_a_steep_way_shorter_than_the_base_is_still_steep(draw):
    drawing = draw(" " * 22 + "A--------B", {"AB": ""}, metres=5, ground=hill(20))
    assert drawing.blocked_by()[0]["kind"] == "uphill"


def test_a_bridge_between_very_different_heights_has_an_unknown_slope(draw):
    drawing = draw("A---------p---------q---------B", {"Ap": "", "pq": "bridge=yes", "qB": ""}, ground=hill(15))
    assert "unknown_slope" in drawing.warnings()


def test_a_level_street_at_the_foot_of_a_hill_stays_open(draw):
    picture = "         A\n" + "\n" * 8 + "         x---------T\n" + "\n" * 8 + "         B"
    drawing = draw(picture, {"AxB": "", "xT": ""}, ground=hill(20))
    assert drawing.best()["slope_profile"] == [[0, 0]]
    assert not drawing.routes("A", "T")


def test_a_coarse_model_warns_and_does_not_block(draw):
    assert "maybe_too_steep" in draw(STRAIGHT, {"AB": ""}, ground=hill(15), cell_m=30).warnings()


def test_a_void_is_unknown_and_no_cliff(draw):
    drawing = draw(STRAIGHT, {"AB": ""}, ground=lambda east_m, _: np.where(abs(east_m - 150) < 20, np.nan, 500.0))
    route = drawing.best()
    assert {grade for _, grade in route["slope_profile"]} == {0, None}
    ((from_m, to_m),) = drawing.warnings()["unknown_hills"]["spans_m"]
    assert 50 < from_m <= 130
    assert 170 <= to_m < 250


def test_a_climb_with_narrow_voids_in_it_is_not_shown_as_level(draw):
    def ground(east_m, south_m):
        return np.where(east_m % 30 == 15, np.nan, hill(8)(east_m, south_m))

    assert draw(" " * 10 + "A---------B", {"AB": ""}, ground=ground).best()["slope_profile"] == [[0, None]]


def test_a_projected_file_and_an_srtm_tile_give_the_same_heights(tmp_path):
    point = np.array([moved(TOP_LEFT, 150, -50)[1::-1]])
    with rasterio.open(write_ground(tmp_path / "degrees.tif", hill(10), 10)) as source:
        transform, width, height = calculate_default_transform(source.crs, "EPSG:25832", *source.shape, *source.bounds)
        profile = source.profile | {"crs": "EPSG:25832", "transform": transform, "width": width, "height": height}
        with rasterio.open(tmp_path / "UTM.TIFF", "w", **profile) as target:
            reproject(rasterio.band(source, 1), rasterio.band(target, 1), resampling=Resampling.bilinear)
    tile = np.broadcast_to(np.arange(1201), (1201, 1201)).astype(">i2")  # a metre higher with each column
    (tmp_path / "N47E011.hgt").write_bytes(tile.tobytes())
    assert read_ground([tmp_path / "UTM.TIFF"], point).height_m == pytest.approx([5], abs=0.1)
    assert read_ground([tmp_path / "N47E011.hgt"], point).height_m == pytest.approx([(point[0, 0] - 11) * 1200])
    assert read_ground([tmp_path / "N47E011.hgt", tmp_path / "degrees.tif"], point).height_m == pytest.approx(
        [5], abs=0.01
    )


@pytest.mark.parametrize(
    ("name", "cause"), [("cut.tif", "cannot be read"), ("heights.hgt", "keep its name"), ("a.png", "not an elevation")]
)
def test_a_bad_elevation_file_names_the_cause(tmp_path, name, cause):
    (tmp_path / name).write_bytes(write_ground(tmp_path / "whole.tif", hill(1), 10).read_bytes()[:3000])
    with pytest.raises(MapError, match=cause):
        read_ground([tmp_path / name], np.array([TOP_LEFT[1::-1]]))


def test_elevation_of_somewhere_else_is_refused(tmp_path):
    with pytest.raises(MapError, match="No part of the map"):
        read_ground([write_ground(tmp_path / "ground.tif", hill(1), 10)], np.array([[0.0, 0.0]]))


def imported(folder, name, elevation):
    sources = Sources([map_file(name)], [elevation])
    save_network(sources.build(sources.read()), folder)
    return Planner(folder)


def test_portland_read_straight_from_its_elevation_file(shared, tmp_path):
    planner = imported(tmp_path, "portland-central", shared / "elevation/portland-ned.tif")
    with rasterio.open(shared / "elevation/portland-ned.tif") as file:
        cells, (west, _, _, north), size = file.read(1), file.bounds, file.res[0]

    def height_m(points):
        at = [(north - points[:, 1]) / size - 0.5, (points[:, 0] - west) / size - 0.5]
        return map_coordinates(cells, at, order=1, cval=np.nan)

    scale = metres_per_degree(north)
    decks = shapely.STRtree([
        shapely.LineString(lonlat(run) * scale)
        for way in OsmFiles([map_file("portland-central")]).ways(["bridge", "tunnel"])
        for run in way.runs if "highway" in way.tags
    ])  # fmt: skip
    around = np.array([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, np.pi, 36)]) * 25 / scale
    routed = differing = 0
    for ends in referee(map_file("portland-central")).trips(300, seed=1):
        start, end = (Position(*point[::-1]) for point in ends)
        plan = planner.plan(Trip(start, end, MANUAL))
        for route in plan.routes:
            points = (line := Line(route.line)).sample(np.arange(0, line.length_m, 2.0))
            on_deck = np.zeros(len(points))
            on_deck[decks.query(shapely.points(points * scale), "dwithin", 10)[0]] = 1  # the abutment's cell too
            grades = (
                2 * (height_m(points)[25:] - height_m(points)[:-25])[np.convolve(on_deck, np.ones(26), "valid") == 0]
            )
            assert not ((grades > MANUAL.max_uphill_pct + 1) | (-grades > MANUAL.max_downhill_pct + 1)).any(), ends
        if plan.routes:
            routed += 1
            back = planner.plan(Trip(end, start, MANUAL, 1)).routes
            differing += not back or abs(back[0].distance_m - plan.routes[0].distance_m) > 20
        elif hills := [
            np.array(each.position[1::-1]) for each in plan.blocked_by if each.kind in ("uphill", "downhill")
        ]:
            assert (
                max(2 * np.nanmax(abs(height_m(at + around) - height_m(at - around))) for at in hills)
                > MANUAL.max_uphill_pct
            )
        else:
            assert {each.kind for each in plan.blocked_by} == {"surface"}, ends
    assert routed > 200
    assert differing > 20
    edges = planner.network.graph.edges
    assert np.nanmax(abs(edges["mean_pct"][(edges["flags"] & Flag.OFF_GROUND > 0) & np.isnan(edges["climb_pct"])])) <= 5


@pytest.mark.parametrize(
    ("name", "file"), [("portland-central", "portland-ned-nodata.tif"), ("monaco", "N43E007.hgt.zip")]
)
def test_real_voids_are_unknown_and_no_cliff(shared, tmp_path, name, file):
    edges = imported(tmp_path, name, shared / "elevation" / file).network.graph.edges
    assert 0.3 < (edges["flags"] & Flag.HILLS_KNOWN > 0).mean() < 1
    assert edges["hill_up_pct"].max() < 100
