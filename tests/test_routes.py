"""What the map says, against a rider's limits."""

from itertools import permutations

import pytest

from routing.answer import Writer, to_json
from routing.errors import OffMapError
from routing.geo import Position
from routing.plan import Trip
from tests.drawing import DIRECT, MANUAL, ROUND, moved


@pytest.mark.parametrize(
    ("tags", "obstacle"),
    [
        ("", None),
        ("highway=steps", "steps"),
        ("highway=steps ramp=yes", "steps"),
        ("highway=steps ramp=separate", "steps"),
        ("highway=steps ramp:bicycle=yes ramp:stroller=yes", "steps"),
        ("highway=steps conveying=no", "steps"),
        ("highway=steps wheelchair=limited", "steps"),
        ("highway=steps ramp:wheelchair=yes", None),
        ("highway=steps ramp:wheelchair=yes wheelchair=no", "no_wheelchairs"),
        ("highway=steps conveying=yes", "escalator"),
        ("highway=steps conveying=yes wheelchair=yes", "escalator"),
        ("wheelchair=no", "no_wheelchairs"),
        ("wheelchair=No", "no_wheelchairs"),
        ("wheelchair=limited", None),
        ("foot=no", "no_entry"),
        ("access=no", "no_entry"),
        ("access=no foot=yes", None),
        ("ford=yes", "ford"),
        ("surface=wood", None),
        ("surface=cobblestone", None),
        ("surface=gravel", "surface"),
        ("surface=compacted;gravel", "surface"),
        ("surface=sand wheelchair=yes", "impassable_surface"),
        ("surface=asphalt smoothness=impassable", "impassable_surface"),
        ("highway=track tracktype=grade4", "impassable_surface"),
        ("highway=path sac_scale=mountain_hiking", "impassable_surface"),
        ("width=0.5", "narrow"),
        ("width=70cm", "narrow"),
        ("est_width=0,6", "narrow"),
        ("width=0.75", None),
        ("incline=8.33%", None),
        ("incline=9%", "uphill"),
        ("incline=-9%", None),
        ("incline=-11%", "downhill"),
        ("incline=6°", "uphill"),
        ("incline=steep", "uphill"),
        ("incline=up", None),
        ("incline:across=7%", "cross_slope"),
        ("footway=crossing kerb=raised", "kerb"),
        ("step_count=5", "steps"),
        ("highway=path surface=asphalt footway:surface=sand", "impassable_surface"),
        ("highway=residential sidewalk=left sidewalk:left:wheelchair=no", "no_wheelchairs"),
        ("highway=residential sidewalk=both sidewalk:left:wheelchair=no", None),
        ("highway=residential sidewalk=left sidewalk:left:incline=15% incline=2%", "uphill"),
        ("highway=residential sidewalk=both surface=cobblestone kerb=raised", None),
        ("oneway:foot=-1", "one_way"),
        ("highway=residential oneway=-1", None),
    ],
)
def test_way(short_cut, tags, obstacle):
    drawing = short_cut(way=tags, way_round=False)
    if obstacle is None:
        assert drawing.route() == DIRECT
    else:
        assert drawing.blocked_by()[0]["kind"] == obstacle
        assert short_cut(way=tags).routes() == [ROUND]


@pytest.mark.parametrize(
    ("tags", "obstacle"),
    [
        ("barrier=kerb kerb=raised", "kerb"),
        ("kerb=raised;lowered", "kerb"),
        ("kerb=rolled", "kerb"),
        ("kerb=raised kerb:height=0.02", "kerb"),
        ("kerb=lowered kerb:height=0.15", "kerb"),
        ("kerb:height=0.2", "kerb"),
        ("kerb:height=15cm", "kerb"),
        ("sloped_curb=no", "kerb"),
        ("kerb=lowered", None),
        ("kerb=no", None),
        ("kerb=yes", None),
        ("barrier=step", "steps"),
        ("barrier=stile", "stile"),
        ("barrier=turnstile", "turnstile"),
        ("barrier=full-height_turnstile", "turnstile"),
        ("barrier=kissing_gate", "kissing_gate"),
        ("barrier=turnstile wheelchair=yes", None),
        ("barrier=fence", "obstruction"),
        ("barrier=gate", None),
        ("barrier=gate locked=yes", "no_entry"),
        ("barrier=gate wheelchair=no", "no_wheelchairs"),
        ("barrier=bollard", None),
        ("barrier=bollard maxwidth:physical=0.6", "narrow"),
        ("entrance=yes wheelchair=no", "no_wheelchairs"),
        ("entrance=yes step_count=3", "steps"),
        ("entrance=yes step_count=0", None),
        ("wheelchair:step_height=0.15", "kerb"),
        ("highway=ladder", "steps"),
        ("shop=bakery wheelchair=limited wheelchair:step_height=0.15", None),
        ("door=revolving", "turnstile"),
        ("highway=elevator wheelchair=no", "no_wheelchairs"),
        ("shop=bakery wheelchair=no", None),
        ("highway=bus_stop kerb=raised", None),
    ],
)
def test_node(short_cut, tags, obstacle):
    drawing = short_cut(node=tags, way_round=False)
    for start, end in ("AB", "BA"):
        if obstacle is None:
            assert drawing.route(start, end)
        else:
            (blocker,) = drawing.blocked_by(start, end)
            assert (blocker["kind"], blocker["lat"], blocker["lon"]) == (obstacle, *drawing["y"][:2])


def test_each_profile_has_its_own_limits(short_cut):
    for height, passers in ((4, {"powered", "assisted"}), (6, {"assisted"}), (7, set())):
        drawing = short_cut(node=f"kerb:height={height}cm", way_round=False)
        assert {name for name in ("manual", "powered", "assisted") if drawing.route(profile=name)} == passers


def test_no_route_names_the_limit_that_would_have_to_change(short_cut):
    drawing = short_cut(way="incline=9.5%", way_round=False)
    (blocker,) = drawing.blocked_by()
    assert (blocker["limit"], blocker["needs"], blocker["text"]) == ("max_uphill_pct", 9.5, "A climb of 9.5%")
    assert drawing.route(max_uphill_pct=9.5) == DIRECT


def test_ways_that_do_not_meet_are_said_not_to(draw):
    assert draw("A--x        y--B", {"Ax": "", "yB": ""}).blocked_by()[0]["kind"] == "not_joined"


def test_ends_snap_to_a_point_on_a_way(draw):
    drawing = draw("A---------B", {"AB": ""})
    (route,) = drawing.answer(moved(drawing["A"], 25, 4), moved(drawing["A"], 65, -3))["features"]
    first, last = route["geometry"]["coordinates"]
    assert first == pytest.approx(moved(drawing["A"], 25)[1::-1], abs=2e-7)
    assert last == pytest.approx(moved(drawing["A"], 65)[1::-1], abs=2e-7)
    assert route["properties"]["distance_m"] == pytest.approx(40, abs=0.1)
    assert route["properties"]["duration_s"] == pytest.approx(40, abs=0.1)


def test_part_of_a_way_keeps_its_restrictions(short_cut):
    drawing = short_cut(way="incline=9%")
    low, high = moved(drawing["x"], 10), moved(drawing["z"], -10)
    assert drawing.route(high, low) == "y"
    assert drawing.route(low, high) == "xACDBz"


def test_a_trip_to_where_one_is(short_cut):
    (route,) = short_cut().answer("x", "x")["features"]
    assert route["properties"]["distance_m"] == 0
    assert len(route["geometry"]["coordinates"]) == 2


def test_a_point_off_the_map_or_swapped_is_refused(short_cut):
    drawing = short_cut()
    with pytest.raises(OffMapError, match=r"destination .* off the map"):
        drawing.answer("A", moved(drawing["B"], 400))
    with pytest.raises(OffMapError, match="start has latitude and longitude swapped"):
        drawing.answer(Position(drawing["A"].lon, drawing["A"].lat), "B")


def test_alternatives_take_other_streets_and_come_best_first(draw):
    picture = """
        C-------------------------------D
        |                               |
        |                               |
        |                               |
        A-------------------------------B
        a-------------------------------b
        |                               |
        |                               |
        |                               |
        E-------------------------------F
    """
    drawing = draw(picture, {"AB": "", "AabB": "", "ACDB": "", "aEFb": ""}, metres=12)
    assert drawing.routes() == ["AB", "ACDB", "AaEFbB"]  # and not the sidewalk opposite, AabB
    assert drawing.routes(count=1) == ["AB"]


def test_steps_name_the_street_beside_the_sidewalk_its_side_and_the_street_crossed(block):
    def instructions(start, end):
        return [step["instruction"] for step in block.best(start, end)["steps"]]

    assert instructions("a", "x") == [
        "Head west on the right sidewalk of High Street",
        "Turn left and cross High Street",
        "Turn left onto the right sidewalk of High Street",
        "Arrive at your destination",
    ]
    assert instructions("A", "B")[0] == "Head east on the left sidewalk of High Street"


def test_a_turn_just_after_the_start_is_told(draw):
    drawing = draw("A-----x-----C\n\n\n      B", {"AxC": "", "xB": ""})
    steps = drawing.best(moved(drawing["x"], -4))["steps"]
    assert [step["instruction"] for step in steps[:2]] == ["Head east on the path", "Turn right onto the path"]


def test_steps_add_up_to_the_route(block):
    route = block.best("P", "x")
    assert sum(step["distance_m"] for step in route["steps"]) == round(route["distance_m"])
    assert sum(step["duration_s"] for step in route["steps"]) == round(route["duration_s"])


def test_an_untagged_footway_over_a_road_is_a_crossing_too(draw):
    picture = """
           m
        A--x--B
           n
    """
    route = draw(picture, {"AxB": "", "mxn": "highway=residential name=Elm_Road"}).best()
    assert route["steps"][1]["instruction"] == "Cross Elm Road and continue on the path"
    assert [warning["text"] for warning in route["warnings"] if warning["kind"] == "unknown_kerb"] == [
        "Kerb height unknown at 1 place"
    ]


@pytest.mark.parametrize("level", ["level=0", ""])
def test_passing_a_lifts_door_is_not_using_it(draw, level):
    drawing = draw("A---L---B\n\n\n\n\n\n    C", {"ALB": level, "LC": "level=-1"}, {"L": "highway=elevator"})
    assert drawing.route(lifts="never") == "ALB"
    assert drawing.warnings("A", "C")["lift"]["text"] == "Uses a lift"
    assert not drawing.routes("A", "C", lifts="never")


FORK = "A-------x-------B\n\n\n\n\n\n        C"


def test_a_locked_gate_on_a_junction_shuts_a_lane_and_is_announced_on_a_street(draw):
    gate = {"x": "barrier=gate locked=yes"}
    assert not draw(FORK, {"AxB": "highway=service", "xC": ""}, gate).routes()
    street = draw(FORK, {"AxB": "highway=residential", "xC": ""}, gate)
    assert "unknown_barrier" in street.warnings()
    assert not street.routes("A", "C")


@pytest.mark.parametrize(
    "ways", [{"AxB": "", "xC": "footway=crossing"}, {"Ax": "footway=sidewalk", "xB": "footway=sidewalk", "xC": ""}]
)
def test_a_kerb_at_a_fork_finds_its_arm_with_no_road_drawn(draw, ways):
    drawing = draw(FORK, ways, {"x": "kerb=raised"})
    assert (drawing.route(), drawing.route("A", "C")) == ("AxB", None)


def test_a_lift_is_one_step_and_names_the_floor(draw):
    drawing = draw("A---L---B", {"AL": "level=0", "LB": "level=-2"}, {"L": "highway=elevator"})
    assert [step["instruction"] for step in drawing.best()["steps"]][1:3] == [
        "Take the lift to level -2",
        "Continue on the path",
    ]
    assert drawing.warnings()["lift"]["text"] == "Uses a lift"


def test_steps_written_from_forms_are_those_that_a_reader_gets(draw):
    picture = """
              m
        A--x--y--z--L--B
              n
    """
    name = {"name": 'Rue "987652" \\ <é> {n} 渋谷'}
    ways = {"Ax": {"footway": "sidewalk"} | name, "xyz": "", "zL": "level=0", "LB": "level=-2"}
    drawing = draw(picture, ways | {"myn": {"highway": "residential"} | name}, {"L": "highway=elevator"})
    writer = Writer(drawing.planner.network)
    for start, end in permutations("ABmn", 2):
        answer = writer.answer(drawing.planner.plan(Trip(drawing[start], drawing[end], MANUAL)))
        assert answer["features"]
        assert to_json(answer) == to_json(answer, str)
