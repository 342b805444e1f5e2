import gpxpy
import pytest

from tests.running import refusal, run


def test_a_route_says_what_it_avoids(short_cut):
    assert short_cut("highway=steps step_count=12").best()["avoids"]["text"] == "80 m longer, to avoid 12 steps"
    both = short_cut("surface=sand", "kerb=raised").best()["avoids"]
    assert {thing["kind"] for thing in both["things"]} == {"impassable_surface", "kerb"}
    assert short_cut().best()["avoids"] is None

    (reported := short_cut()).report("y")
    assert reported.best()["avoids"]["text"] == "80 m longer, to avoid reported road works"


def test_the_worst_spot_and_the_slope_profile(draw):
    drawing = draw(
        "A--g--x---y--B", {"Agx": "surface=asphalt", "xy": "incline=8%", "yB": "incline=0"}, {"g": "barrier=gate"}
    )
    route = drawing.best()
    assert (route["worst_spot"]["text"], route["worst_spot"]["at_m"]) == ("A climb of 8%", 80)
    assert route["slope_profile"] == [[0, None], [60, 8], [100, 0]]
    assert route["unsurveyed_share"] == round(70 / 130, 2)
    assert drawing.best("B", "A")["slope_profile"] == [[0, 0], [30, -8], [70, None]]
    assert drawing.best("A", "x")["worst_spot"]["kind"] == "gate"


def test_a_lift_is_essential_only_when_there_is_no_other_way(draw):
    picture = "A-L-x-M-B" + "\n" * 20 + "C---D"
    ways = {"AL": "level=0", "LxM": "level=1", "MB": "level=2", "ACDx": "level=0;1 incline=1%"}
    drawing = draw(picture, ways, dict.fromkeys("LM", "highway=elevator"))
    assert [(lift["at_m"], lift["essential"]) for lift in drawing.best()["lifts"]] == [(20, False), (60, True)]
    assert drawing.warnings()["essential_lift"]["spans_m"] == [[60, 60]]
    drawing.report("C")
    assert [lift["essential"] for lift in drawing.best()["lifts"]] == [True, True]


def test_an_alternative_says_how_it_differs(draw):
    picture = "A--------------g--------------B" + "\n" * 6 + "C-----------------------------D"
    drawing = draw(picture, {"AgB": "name=Park_Walk", "ACDB": "name=Elm_Path"}, {"g": "barrier=gate"})
    best, other = (route["properties"] for route in drawing.answer()["features"])
    assert (best["via"], best["differs"]) == ("Park Walk", [])
    assert (other["via"], other["differs"]) == ("Elm Path", ["avoids a gate", "2 min slower"])


def test_no_route_names_the_fewest_barriers(draw):
    picture = """
        A--p--q--r--------B
        |                 |
        C--------k--------D
    """
    drawing = draw(
        picture, {"ApqrB": "", "ACkDB": ""}, dict.fromkeys("pqr", "kerb=raised") | {"k": "kerb:height=0.05"}, 30
    )
    answer = drawing.answer()
    assert [blocker["text"] for blocker in answer["blocked_by"]] == ["A kerb of about 5 cm"]
    assert drawing.route(**answer["accept"]) == "ACkDB"


def test_one_barrier_is_named_once_however_it_is_cut_up(short_cut):
    assert len(short_cut("width=0.6", "kerb=lowered", way_round=False).blocked_by()) == 1


def test_accepting_opens_the_whole_way(draw):
    ways = {"Ap": "incline=9%", "pq": "incline=11% width=0.7", "qr": "width=0.6", "rs": "surface=gravel", "sB": ""}
    drawing = draw("A--p--q--r--s------B", ways)
    changes = drawing.answer()["accept"]
    assert changes == {"max_uphill_pct": 11, "min_width_m": 0.6, "worst_surface": "loose"}
    assert drawing.route(**changes) == "ApqrsB"


def test_a_rider_on_bad_ground_is_told_where_good_ground_begins(draw):
    drawing = draw("A--x---------B", {"Ax": "surface=gravel", "xB": ""})
    assert drawing.warnings()["first_metres"]["text"] == "The first 30 m are beyond your limits: loose ground"
    assert drawing.warnings("B", "A")["last_metres"]["text"] == "The last 30 m are beyond your limits: loose ground"


def test_gpx(block, data):
    ends = [f"{block[name].lat},{block[name].lon}" for name in "AB"]
    gpx = gpxpy.parse(run("route", "--from", ends[0], "--to", ends[1], "--gpx", data=data).stdout)
    routes = block.answer()["features"]
    assert len(gpx.tracks) == len(gpx.routes) == len(routes) == 2
    points = [(point.longitude, point.latitude) for point in gpx.tracks[0].segments[0].points]
    assert points == [pytest.approx(tuple(point), abs=1e-7) for point in routes[0]["geometry"]["coordinates"]]
    assert [point.name for point in gpx.routes[0].points] == [
        step["instruction"] for step in routes[0]["properties"]["steps"]
    ]
    assert "one trip" in refusal("route", "--from", ends[0], "--to", ends[1], "--gpx", "--json", data=data)
