"""Reports change routes, with no rebuild."""

import pytest

from routing.plan import Trip
from tests.drawing import MANUAL, moved


def test_a_blocking_report_closes_its_way_until_it_is_removed(block):
    assert block.route() == "AawbB"
    block.report("w")
    assert all("w" not in route for route in block.routes() + block.routes("B", "A"))
    block.put("report", None)
    assert block.route() == "AawbB"


def test_whoever_reports_it_can_still_turn_back(block):
    block.report("w")
    assert block.route("a", "A") == "aA"
    assert block.route("a", "b").startswith("aA")
    assert block.route("A", "a") == "Aa"
    assert block.route("w", "A") == "waA"


def test_a_report_with_a_heading_lies_just_ahead_of_its_reporter(block):
    block.report("w", heading_deg=90)
    assert block.route("w", "B").startswith("waA")


def test_a_fix_that_wanders_past_ones_own_report_does_not_lead_through_it(block):
    block.report("w", heading_deg=90)
    assert block.route(moved(block["w"], 6)._replace(accuracy_m=5), "B").startswith("waA")


def test_a_report_on_a_junction_closes_every_way_through_it(block):
    block.report("B")
    assert "B" not in block.route("b", "D")


def test_the_stretch_ahead_beats_a_fix_that_is_nearer_to_the_other_sidewalk(block):
    stretch = tuple((point.lon, point.lat) for point in (block["w"], moved(block["w"], 14)))
    block.report(moved(block["w"], 0, -13)._replace(accuracy_m=10), stretch=stretch)
    assert "w" not in block.route()
    assert block.route("C", "D") == "CxD"


def test_a_stretch_closes_even_the_last_metres_before_a_junction(block):
    here = moved(block["B"], -2)
    block.report(here, stretch=tuple(point[1::-1] for point in (here, block["B"], moved(block["B"], 0, -12))))
    assert block.route(here, "Q").startswith("bwa")


def test_an_inexact_report_is_shared_among_the_ways_that_fit(block):
    block.report(moved(block["w"], 0, -8)._replace(accuracy_m=8), 0.06, blocks=False)
    north, south = (block.warnings(*ends)["report"]["probability"] for ends in ("ab", "Cx"))
    assert north == south == pytest.approx(0.06 / (2 + 1.65), abs=0.001)  # the road between fits better


def test_a_report_far_from_any_way_is_on_none(block):
    block.report(moved(block["x"], 0, -40))
    assert block.route("C", "D") == "CxD"


def test_a_report_on_another_floor_leaves_this_one_open(draw):
    drawing = draw("A--x--B\nC-----D", {"AxB": "", "CD": "level=-1"}, metres=5)
    drawing.report("x", level=-1)
    assert drawing.route() == "AxB"
    assert drawing.blocked_by("C", "D")[0]["post"] == "report"


@pytest.mark.parametrize(("kind", "fine", "too_much"), [("kerb", 2, 4), ("slope", 6, 11), ("narrow", 1.0, 0.6)])
def test_a_measure_is_held_against_the_riders_limits(block, kind, fine, too_much):
    block.report("w", kind=kind, size=fine)
    assert block.route() == "AawbB"
    block.report("w", kind=kind, size=too_much)
    assert "w" not in block.route()


@pytest.mark.parametrize(("rows_round", "avoided"), [(1, True), (15, False)])
def test_a_doubtful_report_is_avoided_when_the_way_round_is_short_and_announced_when_it_is_long(
    draw, rows_round, avoided
):
    drawing = draw("A-u-w-v-B" + "\n" * rows_round + "  C---D", {"AuwvB": "", "uCDv": ""})
    drawing.report("w", 0.3, blocks=False)
    assert ("w" not in drawing.route()) == avoided
    assert ("report" in drawing.warnings()) != avoided


def test_expected_time_counts_the_way_back_to_the_last_fork(draw):
    picture = """
        A-------------------w-B
        |                     |
        |                     |
        |                     |
        C---------------------D
    """
    drawing = draw(picture, {"AwB": "surface=asphalt", "ACDB": "surface=asphalt"}, metres=50)
    drawing.report("w", 0.05, blocks=False)
    assert drawing.routes() == ["AwB", "ACDB"]
    risky = drawing.best()
    # 1,000 m there, 1,000 m back, a way round that is 400 m longer, and half a minute to turn: at 1 m/s.
    assert risky["expected_s"] - risky["duration_s"] == pytest.approx(0.05 * (2000 + 400 + 30), rel=0.01)

    # The search's own estimate is bounded, so it still prefers the short way; the ranking overrules it.
    drawing.report("w", 0.3, blocks=False)
    assert drawing.routes() == ["ACDB", "AwB"]
    assert drawing.routes(count=1) == ["ACDB"]


def test_no_route_names_the_report(draw):
    drawing = draw("A---w-----------B", {"AwB": ""})
    drawing.report("w")
    (blocker,) = drawing.blocked_by()
    assert (blocker["text"], blocker["post"]) == ("Reported road works", "report")


def test_two_reports_of_one_thing_cost_and_warn_once(short_cut):
    drawing = short_cut(way_round=False)
    for name, chance in (("one", 0.5), ("other", 0.6)):
        drawing.report("y", chance, blocks=False, name=name, thing=1)
    (route,) = drawing.planner.plan(Trip(drawing["A"], drawing["B"], MANUAL)).routes
    assert [met.hazard.id for met in route.hazards] == ["other"]
