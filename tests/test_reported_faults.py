"""Faults that people have reported in other routers. The rider manages 3 cm kerbs and 6% slopes."""

import numpy as np
import pytest

from routing.geo import Line
from tests.drawing import DIRECT, ROUND, moved
from wheelchair.errors import RefusalError

SIX = {"max_uphill_pct": 6, "max_downhill_pct": 6}
SQUARE = "highway=pedestrian area=yes"
CROSSING, SIDEWALK = "footway=crossing", "footway=sidewalk"


def test_stairs_inside_a_square_are_not_crossed(draw):
    picture = """
          P-------Q
          |       |
        A-a--s-t--b-B
          |       |
          S-------R
    """
    ways = {"Aa": "", "bB": "", "aPQbRSa": SQUARE}
    assert draw(picture, ways, metres=5).route() == "AabB"
    assert draw(picture, ways | {"st": "highway=steps"}, metres=5).route() in ("AaPQbB", "AaSRbB")


@pytest.mark.parametrize("near", [CROSSING, ""])
def test_a_raised_kerb_sends_the_rider_to_the_far_crossing(draw, near):
    picture = """
        A---------------C
        k               l
      m-x---------------y-n
        j               i
        B---------------D
    """
    ways = {"AC": SIDEWALK, "BD": SIDEWALK, "mxyn": "highway=residential", "AkxjB": near, "ClyiD": CROSSING}
    drawing = draw(picture, ways, {"k": "kerb=raised", "j": "kerb=raised", "l": "kerb=lowered", "i": "kerb=lowered"}, 5)
    assert (drawing.route(), drawing.route("B", "A")) == ("AClyiDB", "BDiylCA")


def test_an_unknown_kerb_is_announced_and_once_reported_is_avoided(draw):
    picture = """
        C-----------A----e
        k                |
        y----------------x----B
    """
    drawing = draw(picture, {"CAex": "", "Cky": "", "yxB": "highway=residential"}, {"k": "kerb=lowered"}, 5)
    assert drawing.route() == "AexB"
    assert "unknown_kerb" in drawing.warnings()
    drawing.report(moved(drawing["e"], 0, -3), kind="kerb")
    assert drawing.route() == "ACkyxB"
    assert "unknown_kerb" not in drawing.warnings()


def test_steps_are_excluded_however_far_it_is_round(draw):
    picture = "AB" + "\n" * 100 + "CD"
    drawing = draw(picture, {"AB": "highway=steps step_count=12", "ACDB": ""})
    assert drawing.route() == "ACDB"
    assert drawing.best()["avoids"]["text"] == "2000 m longer, to avoid 12 steps"
    only_steps = draw("A-xy-B", {"Ax": "", "xy": "highway=steps step_count=12", "yB": ""})
    assert [blocker["text"] for blocker in only_steps.blocked_by()] == ["12 steps"]
    assert only_steps.answer()["accept"] is None


def test_the_lift_and_not_the_escalator_with_no_setting_touched(draw):
    picture = """
        A---------x
        |         L
        B---------y
    """
    ways = {"AB": "highway=steps conveying=yes", "AxL": "level=0", "LyB": "level=-1"}
    assert draw(picture, ways, {"L": "highway=elevator"}).routes() == ["AxLyB"]


def test_the_known_way_beats_a_shorter_unsurveyed_one(draw):
    picture = """
                  m
        A---------x---------B
        |         |         |
        |         |         |
        C--------kyl--------D
                  n
    """
    road = {"mxyn": "highway=residential", "AxB": ""}
    both = draw(picture, road | {"ACkylDB": "surface=asphalt"}, {"k": "kerb=flush", "l": "kerb=flush"}, 5)
    assert both.route() == "ACkylDB"
    assert both.best()["unsurveyed_share"] == 0
    only = draw(picture, road, metres=5)
    assert "unknown_kerb" in only.warnings()
    assert only.best()["unsurveyed_share"] == 1


def test_a_misspelt_limit_is_refused(short_cut):
    drawing = short_cut(way="incline=10%")
    with pytest.raises(RefusalError, match="Did you mean max_uphill_pct"):
        drawing.route(profile="powered", maximum_uphill=6)
    assert drawing.route(profile="powered", max_uphill_pct=6) == ROUND


def test_a_broken_lift_is_avoided_until_it_is_repaired(draw):
    picture = "A-L-B" + "\n" * 13 + "C---D"
    drawing = draw(
        picture, {"AL": "level=0", "LB": "level=1", "ACDB": "level=0;1 incline=2%"}, {"L": "highway=elevator"}
    )
    assert drawing.route() == "ALB"
    drawing.report(moved(drawing["L"], -8, -9)._replace(accuracy_m=10), kind="lift-out")
    assert drawing.route() == "ACDB"
    drawing.put("report", None)
    assert drawing.route() == "ALB"


def test_a_route_does_not_jump_between_floors(draw):
    picture = """
        A-x-------p
          |       L
          B-------q
    """
    ways = {"AxpL": "", "xB": "highway=corridor level=-2"}
    assert draw(picture, ways | {"LqB": "highway=corridor level=-2"}, {"L": "highway=elevator"}).route() == "AxpLqB"
    assert "level_jump" in draw(picture, ways).warnings()


def test_a_terrace_that_only_steps_reach(draw):
    picture = """
        A-------------------s-------------------------------E





                            t-----------T-------u
    """
    drawing = draw(picture, {"AsE": SIDEWALK, "st": "highway=steps", "tTu": ""}, metres=2)
    near_terrace = moved(drawing["T"], 0, 2)
    (route,) = drawing.answer("A", near_terrace)["features"]
    assert route["geometry"]["coordinates"][-1][1] == drawing["E"].lat
    assert drawing.warnings("A", near_terrace)["last_metres"]["text"] == "The last 10 m are not step-free: steps"
    assert drawing.blocked_by("T", "A")[0]["kind"] == "steps"  # a rider who is on it is not moved


def test_a_platform_is_reached_by_an_unbroken_line_through_the_lift(draw):
    picture = """
        A-s-----------p
          |           L
          t-B---------q
    """
    ways = {"AspL": "level=0", "st": "highway=steps level=-1;0", "tBqL": "highway= railway=platform level=-1"}
    drawing = draw(picture, ways, {"L": "highway=elevator"})
    (route,) = drawing.answer()["features"]
    assert route["geometry"]["coordinates"] == [[drawing[name].lon, drawing[name].lat] for name in "AspLqB"]


@pytest.mark.parametrize("cell_m", [2, 10, 30])
def test_noise_on_one_short_edge_blocks_nothing(draw, cell_m):
    picture = "A" + "-" * 24 + "xy" + "-" * 24 + "B"
    drawing = draw(
        picture, {"Ax": "", "xy": "", "yB": ""}, metres=4, cell_m=cell_m, ground=lambda east, _: 1.0 * (east > 102)
    )
    assert drawing.route(**SIX) == "AxyB"


def test_a_tunnel_in_two_parts_is_level(draw):
    def hill(east_m, _):
        return 10 + (40 - 0.5 * np.abs(east_m - 200)).clip(0)

    drawing = draw(
        "A---------p---------j---------q---------B",
        {"Ap": "", "pj": "tunnel=yes", "jq": "tunnel=yes", "qB": ""},
        ground=hill,
    )
    assert drawing.best(**SIX)["slope_profile"] == [[0, 0]]
    assert not draw("A---------p---------j---------q---------B", {"ApjqB": ""}, ground=hill).routes(**SIX)


@pytest.mark.parametrize("drop_m", [1.7, 9])
def test_a_bridge_approach_is_not_a_cliff(draw, drop_m):
    def valley(east_m, _):
        return 20 - drop_m * ((59 - np.abs(east_m - 150)) / 9).clip(0, 1)

    picture = "A" + "-" * 40 + "a" + "-" * 8 + "p" + "-" * 49 + "q" + "-" * 49 + "B"
    drawing = draw(picture, {"Aa": "", "ap": "", "pq": "bridge=yes", "qB": ""}, metres=2, ground=valley)
    for ends in ("AB", "BA"):
        assert drawing.route(*ends, **SIX)
        assert max(abs(grade) for _, grade in drawing.best(*ends)["slope_profile"]) <= 3


@pytest.mark.parametrize(("incline", "out"), [("8%", ROUND), ("4.5°", ROUND), ("3°", DIRECT), ("up", DIRECT)])
def test_up_and_down_are_told_apart(draw, incline, out):
    drawing = draw(
        "A--x--y--z--B" + "\n" * 20 + "C-----------D", {"Ax": "", "xyz": f"incline={incline}", "zB": "", "ACDB": ""}
    )
    limits = {"max_uphill_pct": 6, "max_downhill_pct": 10}
    assert (drawing.route(**limits), drawing.route("B", "A", **limits)) == (out, DIRECT[::-1])
    assert ("unknown_slope" in drawing.warnings(**limits)) == (incline == "up")


def test_a_road_with_no_sidewalk_tag_is_used_and_announced(draw):
    drawing = draw("A--x---y--B", {"Ax": "", "xy": "highway=tertiary", "yB": ""})
    assert drawing.warnings()["unknown_sidewalk"]["spans_m"] == [[30, 70]]


def test_the_only_way_is_named_and_offered_but_never_taken_silently(draw):
    drawing = draw("A-----x--y-----B", {"Ax": "", "xy": "incline=7%", "yB": ""}, metres=5)
    answer = drawing.answer(**SIX)
    assert (answer["features"], answer["blocked_by"][0]["text"]) == ([], "A climb of 7%")
    assert answer["accept"] == {"max_uphill_pct": 7}
    assert drawing.route(**SIX | answer["accept"]) == "AxyB"


@pytest.mark.parametrize("tags", ["sidewalk=separate", "sidewalk:both=separate", "foot=use_sidepath", ""])
def test_the_sidewalk_and_not_the_carriageway(draw, tags):
    picture = """
        C-------------------D

        A-------------------B
    """
    road = {"AB": f"highway=primary {tags}"}
    drawing = draw(picture, road | {"AC": CROSSING, "CD": SIDEWALK, "DB": CROSSING}, metres=5)
    assert drawing.routes() == ["ACDB"]
    drawing.report(moved(drawing["C"], 50))
    assert drawing.warnings()["carriageway"]["text"] == "100 m on the road, beside its sidewalk"


def test_a_sidewalk_on_one_side_has_that_sides_attributes(short_cut):
    tags = "highway=primary surface=asphalt sidewalk:left:width=0.5 sidewalk:right:width=2 "
    assert short_cut(tags + "sidewalk=left", way_round=False).blocked_by()[0]["kind"] == "narrow"
    assert short_cut(tags + "sidewalk=both", way_round=False).route() == DIRECT
    step = short_cut(tags + "sidewalk=right name=Elm_Road", way_round=False).best("B", "A")["steps"][1]
    assert step["instruction"] == "Continue on the left sidewalk of Elm Road"


@pytest.mark.parametrize(("through", "branch"), [(SIDEWALK, CROSSING), ("", CROSSING), (SIDEWALK, ""), ("", "")])
def test_a_kerb_on_a_shared_node_stops_only_those_who_cross_it(draw, through, branch):
    picture = """
        A---------k---------B

        m---------x---------n

                  C
    """
    drawing = draw(picture, {"AkB": through, "kxC": branch, "mxn": "highway=residential"}, {"k": "kerb=raised"}, 4)
    assert drawing.route() == "AkB"
    assert drawing.blocked_by("A", moved(drawing["C"], 0, 0))[0]["kind"] == "kerb"


def test_a_kerb_on_the_road_stands_for_both_sides_of_the_crossing_and_not_for_the_road(draw):
    picture = "    A\n\n\n\nm---x---n\n\n\n\n    B"
    drawing = draw(picture, {"AxB": CROSSING, "mxn": "highway=residential"}, {"x": "highway=crossing kerb=raised"}, 15)
    assert not drawing.routes()
    assert Line(np.array(drawing.answer("m", "n")["features"][0]["geometry"]["coordinates"])).length_m == pytest.approx(
        120, 0.01
    )
