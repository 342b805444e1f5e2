"""Rails, main roads and squares."""

import pytest

from tests.drawing import moved

CROSSING = """
          m
    A-----x-----B
    |     |     |
    |     |     |
    |     |     |
    C-----y-----D
          n
"""
SQUARE = "highway=pedestrian area=yes"


@pytest.mark.parametrize(("railway", "kind"), [("rail", "rail_crossing"), ("tram", "tram_crossing")])
@pytest.mark.parametrize(("rails", "node"), [("mxyn", "railway=crossing"), ("mxyn", ""), ("mn", "")])
def test_rails_are_avoided_and_announced_however_they_are_drawn(draw, railway, kind, rails, node):
    ways = {rails: f"highway= railway={railway}", "AxB": ""}
    assert draw(CROSSING, ways, {"x": node}).warnings()[kind]["spans_m"] == [[60, 60]]
    with_bridge = draw(CROSSING, ways | {"AC": "", "CD": "bridge=yes", "DB": ""}, {"x": node})
    assert with_bridge.route() == "ACDB"
    assert with_bridge.best()["avoids"]["things"][0]["kind"] == kind


@pytest.mark.parametrize(
    ("picture", "ways"),
    [
        ("m\n  A---------B\n                n", {"AB": "", "mn": "highway= railway=rail"}),
        ("A-----B", {"AB": "railway=crossing"}),
        (
            "     m\nA-P-----Q-B\n  S-----R\n     n",
            {"AP": "", "QB": "", "PQRSP": SQUARE, "mn": "highway= railway=rail"},
        ),
    ],
    ids=["glancing", "tagged on the way", "through a square"],
)
def test_no_crossing_of_rails_slips_past(draw, picture, ways):
    assert draw(picture, ways).blocked_by(rail_crossings="never")[0]["kind"] == "rail_crossing"


def test_a_main_road_that_the_map_does_not_join_is_still_crossed(draw):
    assert "main_road_crossing" in draw(CROSSING, {"mn": "highway=primary", "AB": ""}).warnings()
    assert "main_road_crossing" not in draw(CROSSING, {"mn": "highway=primary bridge=yes", "AB": ""}).warnings()


@pytest.mark.parametrize(
    ("line", "tags", "node", "expected"),
    [
        ("mxn", "barrier=fence", "", "unknown_barrier"),
        ("mn", "barrier=retaining_wall", "", "unknown_barrier"),
        ("mxn", "barrier=fence", "barrier=entrance", None),
        ("mxn", "barrier=kerb kerb=raised", "kerb=flush", None),
        ("mn", "barrier=kerb kerb=raised", "", "unknown_kerb"),
    ],
)
def test_a_barrier_drawn_as_a_line_is_announced_unless_its_opening_is_mapped(draw, line, tags, node, expected):
    warnings = draw(CROSSING, {line: f"highway= {tags}", "AxB": ""}, {"x": node}).warnings()
    assert set(warnings) - {"unknown_hills"} == ({expected} - {None})


def test_a_raised_kerb_line_that_shares_a_node_blocks(draw):
    assert draw(CROSSING, {"mxn": "highway= barrier=kerb kerb=raised", "AxB": ""}).blocked_by()[0]["kind"] == "kerb"


def test_rails_underground_are_not_crossed(draw):
    assert "rail_crossing" not in draw(CROSSING, {"mn": "highway= railway=rail tunnel=yes", "AB": ""}).warnings()


@pytest.mark.parametrize("way", ["footway=crossing", "", "highway=residential"])
def test_a_main_road_is_crossed_at_a_signal_or_announced(draw, way):
    ways = {"mxyn": "highway=primary sidewalk=both", "AxB": way}
    assert draw(CROSSING, ways).warnings()["main_road_crossing"]["spans_m"] == [[60, 60]]
    with_signal = draw(CROSSING, ways | {"ACyDB": ""}, {"y": "highway=crossing crossing=traffic_signals"})
    assert with_signal.route() == "ACyDB"
    assert "main_road_crossing" not in with_signal.warnings()


def test_a_staggered_junction_is_a_crossing_and_staying_on_one_side_is_not(draw):
    ways = {"mxyn": "highway=primary sidewalk=both"} | dict.fromkeys(["Ax", "yD", "yC"], "highway=residential")
    drawing = draw(CROSSING, ways)
    assert "main_road_crossing" in drawing.warnings("A", "D")
    assert "main_road_crossing" not in drawing.warnings("A", "C")


def test_two_main_roads_that_cross_with_no_signal(draw):
    assert "main_road_crossing" in draw(CROSSING, dict.fromkeys(["mxyn", "AxB"], "highway=secondary")).warnings()


PLAZA = """
    A-P-----------Q
      |           |
      |    e-f    |
      |    h-g    |
      |           |
      S-----------R-B
"""


def test_a_square_is_crossed_straight(draw):
    assert draw(PLAZA, {"AP": "", "RB": "", "PQRSP": SQUARE}).route() == "APRB"


def test_a_report_on_a_square_closes_the_lines_that_brush_past_it(draw):
    drawing = draw(PLAZA, {"AP": "", "RB": "", "PQRSP": SQUARE, "Qf": "", "Sh": ""})
    drawing.report(moved(drawing["P"], 61, -24.6))  # on the line from Q to S, a metre from that from P to R
    assert drawing.route() != "APRB"


@pytest.mark.parametrize(
    "thing", ["building=kiosk", "barrier=fence", "natural=water", "landuse=grass", "area:highway=steps"]
)
def test_but_not_through_what_stands_on_it(draw, thing):
    assert draw(PLAZA, {"AP": "", "RB": "", "PQRSP": SQUARE, "efghe": f"highway= {thing}"}).route() in (
        "APQRB",
        "APSRB",
    )


def test_a_line_across_a_square_bends_round_its_corner_and_keeps_its_surface(draw):
    picture = """
        A-P-----Q
          |     |
          |     |
          |     c-----T
          |           |
          S-----------R-B
    """
    ways = {"AQ": "", "RB": "", "PQcTRSP": SQUARE + " surface=cobblestone"}
    drawing = draw(picture, {"AP": "", "PQ": ""} | {name: tags for name, tags in ways.items() if name != "AQ"})
    assert drawing.route("Q", "B") == "QcRB"
    assert "rough_surface" in drawing.warnings("Q", "B")
