"""Each of a rider's limits changes a route, with no new import."""

from datetime import UTC, datetime

import pytest

from routing.rider import Limits
from tests.drawing import DIRECT, ROUND

# The short cut's way and node tags, a setting that takes it, and one that goes round.
CASES = {
    "max_uphill_pct": ("incline=4%", "", 8, 3),
    "max_downhill_pct": ("incline=-4%", "", 8, 3),
    "max_cross_slope_pct": ("incline:across=4%", "", 5, 3),
    "max_kerb_up_cm": ("", "kerb:height=0.02", 3, 1),
    "max_kerb_down_cm": ("", "kerb:height=0.02", 3, 1),
    "min_width_m": ("width=1.2", "", 0.9, 1.3),
    "worst_surface": ("surface=sett", "", "uneven", "smooth"),
    "roads_without_sidewalk": ("highway=primary sidewalk=no", "", "allow", "avoid"),
    "lifts": ("", "highway=elevator", "allow", "avoid"),
    "rail_crossings": ("", "railway=crossing", "allow", "avoid"),
    "caution": ("incline=up", "", 0, 5),
    "uphill_slowdown": ("incline=4%", "", 0, 0.5),
    "speed_kmh": ("", "barrier=gate", 3, 12),
}
ELSEWHERE = {"short_ramp_m", "max_short_ramp_pct", "prefer_cover"}
ENERGY = {"battery_wh", "battery_reserve_pct", "mass_kg", "rolling_resistance", "drive_efficiency", "idle_w"}


def test_every_limit_has_a_case():
    assert set(CASES) | ELSEWHERE | ENERGY == set(Limits.model_fields)


@pytest.mark.parametrize("name", CASES)
def test_it_changes_the_route(short_cut, name):
    way, node, takes_it, goes_round = CASES[name]
    drawing = short_cut(way, node)
    assert [drawing.route(**{"speed_kmh": 3} | {name: value}) for value in (takes_it, goes_round)] == [DIRECT, ROUND]


@pytest.mark.parametrize("name", ["roads_without_sidewalk", "lifts", "rail_crossings"])
def test_never_means_never(short_cut, name):
    drawing = short_cut(*CASES[name][:2], way_round=False)
    assert drawing.route(**{name: "avoid"}) == DIRECT
    assert drawing.answer(**{name: "never"})["accept"] == {name: "avoid"}


def test_cover_is_preferred_in_rain(draw):
    drawing = draw("A-----------B\n\n\n\nC-----------D", {"AB": "", "ACDB": "covered=arcade"})
    assert (drawing.route(), drawing.route(prefer_cover=True)) == ("AB", "ACDB")


def test_a_short_ramp_may_be_steeper_but_not_a_long_one_drawn_in_short_parts(draw):
    ramp = draw("A---xy---B", {"Ax": "", "xy": "incline=12%", "yB": ""}, metres=1.5)
    assert ramp.route() == "AxyB"
    assert not ramp.routes(short_ramp_m=1)
    assert not ramp.routes(max_short_ramp_pct=11)
    assert not draw("A---xyz---B", {"Ax": "", "xy": "incline=12%", "yz": "incline=12%", "zB": ""}, metres=1.5).routes()


def test_a_kerb_is_down_towards_the_road_and_up_from_it(draw):
    picture = "     A\n\n\n\n     k\nB----x----n"
    drawing = draw(
        picture, {"Ak": "", "kx": "footway=crossing", "Bxn": "highway=residential"}, {"k": "kerb:height=0.06"}
    )
    assert drawing.route("A", "B", max_kerb_down_cm=6) == "AkxB"
    assert drawing.blocked_by("B", "A", max_kerb_down_cm=6)[0]["limit"] == "max_kerb_up_cm"


def test_time_follows_slope_and_surface(short_cut):
    def seconds(tags):
        return short_cut(tags, way_round=False).best()["duration_s"]

    assert seconds("surface=asphalt") == pytest.approx(120, abs=0.1)
    assert seconds("surface=cobblestone") == pytest.approx(60 + 60 * 1.5, abs=0.1)
    assert seconds("incline=4%") == pytest.approx(60 + 60 * (1 + 4 * 0.15), abs=0.1)
    assert seconds("incline=-8%") == pytest.approx(60 + 60 * 1.2, abs=0.1)


def test_energy_follows_the_physical_model(draw):
    drawing = draw("A---------B", {"AB": "incline=5%"}, metres=100)
    chair = {"mass_kg": 100, "rolling_resistance": 0.01, "drive_efficiency": 0.5, "idle_w": 36, "uphill_slowdown": 0}
    route = drawing.best(profile="powered", speed_kmh=3.6, **chair)
    assert route["energy_wh"] == pytest.approx(100 * 9.81 * 0.06 * 1000 / 0.5 / 3600 + 10, abs=0.1)
    assert route["return_energy_wh"] == pytest.approx(10.5, abs=0.1)  # it rolls down, and only the controller draws
    assert "energy_wh" not in drawing.best()


def test_a_warning_when_there_and_back_exceeds_what_is_left(draw):
    drawing = draw("A---------B", {"AB": ""}, metres=200)  # about 29 Wh each way

    def warning(**given):
        return drawing.warnings(profile="powered", **given).get("battery", {}).get("text", "")

    assert warning() == warning(battery_pct=45) == warning(battery_pct=40, battery_reserve_pct=10) == ""
    assert "may not get you back" in warning(battery_pct=40)
    assert "may not get you there" in warning(battery_pct=25)
    assert "may not get you back" in warning(battery_wh=60)


NOON, NIGHT = datetime(2027, 1, 5, 12), datetime(2027, 1, 5, 23)  # noqa: DTZ001 - local to the map; a Tuesday


@pytest.mark.parametrize(
    ("way", "node"),
    [
        ({"opening_hours": "08:00-20:00"}, ""),
        ({"access:conditional": "no @ (22:00-06:00)"}, ""),
        ({"foot": "no", "foot:conditional": "yes @ (Mo-Fr 08:00-20:00)"}, ""),
        ({"access": "conditional=yes @ (Mo-Fr 08:00-20:00, Sa 08:00-16:00)"}, ""),
        ({"foot": "no", "foot:conditional": "yes @ (08:00-13:00); yes @ (14:00-18:00)"}, ""),
        ({"highway": "residential", "access": "no", "access:conditional": "yes @ (08:00-18:00)"}, ""),
        ({"wheelchair:conditional": "no @ (20:00-06:00)"}, ""),
        ("", {"barrier": "gate", "opening_hours": "sunrise-sunset"}),
        ("", {"highway": "elevator", "opening_hours": "05:00-22:00"}),
        ("", {"entrance": "yes", "opening_hours": "Mo-Fr 09:00-18:00"}),
    ],
)
def test_what_is_shut_is_not_used(short_cut, way, node):
    drawing = short_cut(way, node, way_round=False)
    assert "hours" in drawing.warnings(when=NOON)
    assert drawing.blocked_by(when=NIGHT)[0]["kind"] == "closed"
    assert short_cut(way, node).routes(when=NIGHT) == [ROUND]


def test_a_rule_for_people_on_foot_beats_the_general_conditions(short_cut):
    tags = {"highway": "primary", "foot": "no", "access:conditional": "yes @ (08:00-18:00)"}
    assert short_cut(tags, way_round=False).blocked_by(when=NOON)[0]["kind"] == "no_entry"


def test_hours_are_the_maps_own_and_count_at_arrival(short_cut):
    drawing = short_cut({"opening_hours": "08:00-20:00"})
    assert drawing.route(when=datetime(2027, 1, 5, 18, 30, tzinfo=UTC)) == DIRECT  # 19:30 in Bavaria
    assert drawing.route(when=datetime(2027, 1, 5, 18, 57, tzinfo=UTC)) == ROUND


@pytest.mark.parametrize(
    "tags", [{"opening_hours": "when the keeper is in"}, {"access:conditional": "no @ (weight>3.5)"}]
)
def test_hours_that_cannot_be_read_shut_nothing(short_cut, tags):
    assert short_cut(tags, way_round=False).route(when=NIGHT) == DIRECT


def test_a_private_way_is_no_short_cut_but_leads_home(short_cut):
    assert short_cut("access=private").routes() == [ROUND]
    assert "private" in short_cut("access=private").warnings("A", "y")
