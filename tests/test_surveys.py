"""Surveyed sidewalk networks, alone and laid over OpenStreetMap."""

import json
from itertools import pairwise

import numpy as np
import pytest

from routing.errors import RoutingError
from routing.geo import Position
from routing.importer.sources import Sources
from routing.plan import Trip
from routing.planner import Planner
from tests.drawing import MANUAL
from wheelchair.maps.importing import import_map
from wheelchair.maps.shelf import current_map

PLAIN = {"rt_struct": 1, "route_type": 1, "direction": 1, "width": 3, "vtcl_slope": 1, "lev_diff": 1, "elevator": 1}
LINE = "A-------x---y-------B"


def collection(path, features):
    found = [{"type": "Feature", "geometry": geometry, "properties": said} for geometry, said in features]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": found}))
    return path


def line(places, names):
    return {"type": "LineString", "coordinates": [places[name][1::-1] for name in names]}


def mlit(links, form="geojson", encoding="utf-8", **everywhere):
    def write(folder, places):
        rows = {
            ends: {"start_id": ends[0], "end_id": ends[-1]} | PLAIN | everywhere | codes
            for ends, codes in links.items()
        }
        if form == "geojson":
            return [collection(folder / "link.geojson", [(line(places, ends), row) for ends, row in rows.items()])]
        table = [next(iter(rows.values())), *(row.values() for row in rows.values())]
        (folder / "link.csv").write_text("".join(",".join(map(str, row)) + "\r\n" for row in table), encoding)
        nodes = "".join(f"{name},{place.lat},{place.lon},0, \r\n" for name, place in places.items())
        (folder / "node.csv").write_text(f"node_id,lat,lon,floor,link1_id\r\n{nodes}", encoding)
        return [folder / "link.csv", folder / "node.csv"]

    return write


def opensidewalks(edges, nodes=None):
    def write(folder, places):
        lines = [
            (line(places, ends), {"highway": "footway", "_u_id": ends[0], "_v_id": ends[-1]} | said)
            for ends, said in edges.items()
        ]
        points = [
            ({"type": "Point", "coordinates": places[name][1::-1]}, {"_id": name} | said)
            for name, said in (nodes or {}).items()
        ]
        return [collection(folder / "edges.geojson", lines), collection(folder / "nodes.geojson", points)]

    return write


@pytest.mark.parametrize("form", ["geojson", "csv"])
@pytest.mark.parametrize(
    ("version", "codes", "obstacle"),
    [
        (2018, {}, None),
        (2018, {"lev_diff": 2}, "kerb"),
        (2024, {"lev_diff": 2}, None),
        (2024, {"lev_diff": 3}, "kerb"),
        (2018, {"vtcl_slope": 2}, "uphill"),
        (2024, {"vtcl_slope": 2}, None),
        (2024, {"vtcl_slope": 3}, None),
        (2024, {"vtcl_slope": 5}, "uphill"),
        (2024, {"vtcl_slope": 6}, "downhill"),
        (2018, {"width": 1}, "narrow"),
        (2018, {"route_type": 5}, "escalator"),
        (2018, {"route_type": 6}, "steps"),
        (2018, {"route_type": 4, "elevator": 3, "lev_diff": 2}, None),
        (2018, {"route_type": 4, "elevator": 2}, "no_wheelchairs"),
        (2018, {"direction": 3}, "one_way"),
        (2018, dict.fromkeys(PLAIN, 99), None),
    ],
)
def test_mlit_codes(draw, form, version, codes, obstacle):
    drawing = draw(
        LINE, {}, surveys=mlit({"Ax": {}, "xy": codes, "yB": {}}, form, **({"rank": "SAA"} if version == 2024 else {}))
    )
    assert [blocker["kind"] for blocker in drawing.answer()["blocked_by"]] == [obstacle] * bool(obstacle)


def test_mlit_in_shift_jis(draw):
    drawing = draw(
        LINE, {}, surveys=mlit({"Ax": {}, "xy": {"route_type": 3}, "yB": {}}, "csv", "cp932", st_name="青梅街道")
    )
    assert drawing.best()["via"] == "青梅街道"
    assert "rail_crossing" in drawing.warnings()


@pytest.mark.parametrize(
    ("survey", "cause"),
    [
        (mlit({"AB": {"width": 0}}), "not a code of 2018 or 2024"),
        (lambda *given: mlit({"AB": {}}, "csv")(*given)[:1], "Import the node file"),
        (lambda *given: mlit({"AB": {}}, "csv")(*given)[1:], "no ways"),
        (lambda folder, places: [collection(folder / "parks.json", [(line(places, "AB"), {})])], "neither"),
        (
            lambda folder, _: opensidewalks({"AB": {}})(folder, dict.fromkeys("AB", Position(221881, 1270173))),
            "in degrees",
        ),
    ],
)
def test_a_survey_that_cannot_be_used_names_the_cause(draw, survey, cause):
    with pytest.raises(RoutingError, match=cause):
        draw(LINE, {}, surveys=survey)


@pytest.mark.parametrize(
    ("edge", "node", "obstacle"),
    [
        ({"incline": 0.08, "width": 1.5, "surface": None}, {"kerb": "lowered"}, None),
        ({"incline": 0.09}, {}, "uphill"),
        ({"incline": -0.11}, {}, "downhill"),
        ({"width": 0.6}, {}, "narrow"),
        ({"highway": "steps", "climb": "up"}, {}, "steps"),
        ({}, {"barrier": "kerb", "kerb": "raised"}, "kerb"),
    ],
)
def test_opensidewalks(draw, edge, node, obstacle):
    drawing = draw(LINE, {}, surveys=opensidewalks({"Ax": {}, "xy": edge, "yB": {}}, {"x": node}))
    assert [blocker["kind"] for blocker in drawing.answer()["blocked_by"]] == [obstacle] * bool(obstacle)


# The survey's pqrs lies 3 m from the map's AxyB.
BESIDE = """
    A-------------------------x----k----y-------------------------B
               p--------------q---------r--------------s
"""


PQRS = {"pq": {}, "qr": {}, "rs": {}}


def overlaid(draw, survey, way="", node=""):
    return draw(BESIDE, {"Ax": "", "xky": way, "yB": ""}, {"k": node}, metres=3, surveys=survey)


def test_a_survey_joins_the_map_and_replaces_the_way_that_it_describes(draw):
    route = overlaid(draw, mlit(PQRS)).route()
    assert (route[0], route[-1], "qr" in route, "k" in route) == ("A", "B", True, False)


def test_a_survey_wins_both_ways(draw):
    assert overlaid(draw, mlit({"pq": {}, "qr": {"route_type": 6}, "rs": {}})).blocked_by()[0]["kind"] == "steps"
    level = mlit(PQRS)
    assert overlaid(draw, level, way="incline=15%", node="kerb=raised").route()


@pytest.mark.parametrize(
    ("way", "node", "obstacle"),
    [
        ("", "kerb=raised", "kerb"),
        ("", "barrier=stile", "stile"),
        ("surface=sand", "", "impassable_surface"),
        ("foot=no", "", "no_entry"),
    ],
)
def test_what_a_survey_is_silent_on_still_holds(draw, way, node, obstacle):
    silent = opensidewalks(PQRS)
    assert overlaid(draw, silent, way, node).blocked_by()[0]["kind"] == obstacle


def test_a_short_closed_way_and_a_closed_lift_are_not_lost(draw):
    picture = "A-------------------------x--y-------------------------B\n           p--------------------------------s"
    level = mlit({"ps": {}})
    assert not draw(picture, {"Ax": "", "xy": "wheelchair=no", "yB": ""}, metres=2, surveys=level).routes()
    assert not draw(
        picture, {"Ax": "surface=asphalt", "xy": "surface=sand", "yB": ""}, metres=2, surveys=level
    ).routes()
    assert not draw(picture, {"AxyB": ""}, {"x": "highway=elevator wheelchair=no"}, metres=2, surveys=level).routes()


def test_only_a_survey_that_has_looked_overrules_mapped_steps(draw):
    assert overlaid(draw, mlit(PQRS), way="highway=steps").route()
    assert not overlaid(draw, mlit(PQRS, route_type=99, lev_diff=99), way="highway=steps").routes()


@pytest.mark.parametrize("beside", ["highway=steps", "access=no"])
def test_a_way_beside_the_surveyed_one_stays_its_own(draw, beside):
    picture = (
        "A-------------------------x-------------------------B\n                           s---t\n"
        + "\n" * 20
        + " " * 31
        + "T"
    )
    drawing = draw(picture, {"AxB": "", "xs": "", "st": beside, "tT": ""}, metres=3, surveys=mlit({"AB": {}}))
    assert drawing.route()
    assert not drawing.routes("A", "T")


@pytest.mark.parametrize(("way", "structure"), [("highway=pedestrian", 2), ("highway=residential", 8)])
def test_a_survey_wins_though_it_classes_the_way_otherwise(draw, way, structure):
    drawing = draw(
        LINE, {"Ax": "", "xy": way, "yB": ""}, surveys=mlit({"xy": {"rt_struct": structure, "vtcl_slope": 7}})
    )
    assert drawing.blocked_by()[0]["kind"] == "uphill"


def test_a_survey_joins_streets_that_have_no_sidewalks_drawn(draw):
    picture = """
                              m
        A---------e           |
                   p--------q-|-r--------B
                              |
                              n
    """
    survey = mlit({"pq": {}, "qr": {"rt_struct": 3}, "rB": {}})
    drawing = draw(
        picture, {"Ae": "highway=residential", "mn": "highway=primary name=Ring_Road"}, metres=5, surveys=survey
    )
    assert drawing.route() == "AepqrB"
    assert "Cross Ring Road" in [step["instruction"] for step in drawing.best()["steps"]]
    assert "main_road_crossing" in drawing.warnings()


@pytest.mark.parametrize(
    "patterns",
    [["sidewalk-networks/" + name] for name in ("mlit-2018-*", "mlit-2024-*", "osw-redmond.*", "osw-with-incline.*")]
    + [["sidewalk-networks/osw-redmond.*", "maps/redmond-*"]],
)
def test_each_real_survey_imports_and_routes(shared, tmp_path, patterns):
    graph = import_map(Sources([path for each in patterns for path in shared.glob(each)]), tmp_path, MANUAL).graph
    planner = Planner(current_map(tmp_path))
    points = np.random.default_rng(1).choice(graph.vertices[:, 1::-1], 101).tolist()
    plans = [planner.plan(Trip(Position(*start), Position(*end), MANUAL)) for start, end in pairwise(points)]
    assert all(plan.routes or plan.blocked_by for plan in plans)
    assert (
        sum(bool(plan.routes) and plan.routes[0].distance_m > 100 for plan in plans) >= 20
    )  # some surveys are in pieces
