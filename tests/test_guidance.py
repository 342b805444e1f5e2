"""Rides replayed through the real planner and guide. Each is kept as a short transcript in tests/transcripts/.

To write them afresh after a deliberate change, run with NEW_TRANSCRIPTS=1, and read the difference.
"""

import os
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pytest

from benchmarks.guidance import WITHIN_M, measure, rides
from routing.answer import Writer
from routing.geo import Line
from routing.guidance.tracking import Progress, Sensed, Tracking, advance
from routing.plan import Trip
from tests.drawing import MANUAL, TOP_LEFT, moved
from wheelchair.ride.ride import Ride
from wheelchair.speech.phrases import Phrases

PICTURE = """
    P-----------------------Q
    |                       |
    |                       |
    |                       |
    |                       |
    A-----------B--g--------C
                |           |
                w           |
                |           |
                D-----------E-------F
"""


class Replay:
    def __init__(self, draw, language="en"):
        ways = {
            "ABgC": "name=High_Street",
            "BwD": "name=Mill_Lane",
            "DEF": "name=本町通り",
            "CE": "name=Dock_Road incline=7%",
            "APQC": "",
        }
        self.map, self.now_s, self.lines = draw(PICTURE, ways, {"g": "barrier=gate"}, metres=10), 0.0, []
        self.phrases, planner = Phrases(language), self.map.planner
        plan = planner.plan(Trip(self.map["A"], self.map["F"], MANUAL, 1))
        self.ride = Ride(planner, Writer(planner.network), plan, 0.0, lambda: datetime(2027, 1, 2, tzinfo=UTC))

    def go(self, points, speed_mps=1.0, wheels_mps=None):
        self.note(f"rides {points} at {speed_mps:g} m/s")
        line = Line(np.array([self.map[name][1::-1] for name in points]))
        for along_m in np.arange(speed_mps, line.length_m + speed_mps / 2, speed_mps):
            self.second(line.at(along_m), speed_mps, line.heading_deg(along_m - 1), wheels_mps)

    def wait(self, point, seconds):
        self.note(f"waits at {point}" if point else "has no fix")
        for _ in range(seconds):
            self.second(point and self.map[point], 0.0, None, None)

    def report(self, point, probability):
        self.note(f"hears of works at {point}, {probability:.0%} likely")
        self.map.report(point, probability, blocks=probability >= 0.9, name=point)
        self.ride.take_hazards(self.map.planner.layer.hazards, self.now_s)

    def second(self, position, *motion):
        self.now_s += 1
        self.hear(self.ride.move(position and Sensed(position._replace(accuracy_m=4), self.now_s, *motion), self.now_s))

    def hear(self, say):
        if say:
            self.lines.append(
                f"{self.now_s:4.0f} s {'!' if say.interrupts else ' '} {self.phrases.text(say, self.ride.course)}"
            )

    def note(self, text):
        self.lines.append(f"{self.now_s:4.0f} s   ({text})")


def plain(replay):
    replay.go("ABDF")
    replay.wait("F", 30)


def wrong_turn(replay):
    replay.go("ABCEF")


def turning_back(replay):
    replay.go("AB")
    replay.go("BA")


def report_changes_the_way(replay):
    replay.go("AB")
    replay.report("w", 0.95)
    replay.go("BC")
    replay.report("E", 0.95)
    replay.wait("C", 30)
    replay.hear(replay.ride.repeat())


def doubtful_report_is_passed(replay):
    replay.report("w", 0.05)
    replay.go("ABw")
    replay.hear(replay.ride.repeat())
    replay.go("wD")
    replay.wait("D", 20)
    replay.go("DE")
    replay.wait("E", 20)


def hazard_interrupts_a_turn(replay):
    replay.map.places["x"] = moved(replay.map["B"], -6)
    replay.map.places["y"] = moved(replay.map["B"], 0, -5)
    replay.go("Ax")
    replay.report("y", 0.05)
    replay.go("xBw")


def lost_and_found(replay):
    replay.go("AB")
    replay.wait(None, 60)
    replay.go("DE")


def in_a_van(replay):
    replay.go("APQ", 10)
    replay.wait("Q", 90)
    replay.go("QC", 8)
    replay.go("CEF")


def in_a_slow_train_with_the_wheels_heard(replay):
    replay.go("APQC", 3, 0.0)
    replay.go("CE", 1, 1.0)


STORIES = [
    plain,
    wrong_turn,
    turning_back,
    report_changes_the_way,
    doubtful_report_is_passed,
    hazard_interrupts_a_turn,
    lost_and_found,
    in_a_van,
    in_a_slow_train_with_the_wheels_heard,
]


@pytest.mark.parametrize(
    ("story", "language"), [*((story, "en") for story in STORIES), (doubtful_report_is_passed, "ja")]
)
def test_a_replay_gives_its_transcript(draw, story, language):
    story(replay := Replay(draw, language))
    path, text = (
        Path(__file__).parent / "transcripts" / f"{story.__name__}.{language}.txt",
        "\n".join(replay.lines) + "\n",
    )
    if os.environ.get("NEW_TRANSCRIPTS"):
        path.write_text(text)
    assert text == path.read_text()


def line_through(*points_m):
    return Line(np.array([moved(TOP_LEFT, *point)[1::-1] for point in points_m]))


def follow(line, fixes):
    progress, seen = Progress(0.0, 0.0), []
    for now_s, (east_m, north_m, accuracy_m) in enumerate(fixes, 1):
        seen.append(
            progress := advance(
                line, progress, Sensed(moved(TOP_LEFT, east_m, north_m)._replace(accuracy_m=accuracy_m), now_s)
            )
        )
    return seen


def test_a_fix_beside_the_route_still_follows_it_to_the_end():
    seen = follow(line_through((0, 0), (60, 0)), [(east_m, 10, 5) for east_m in range(0, 64, 3)])
    assert seen[11].along_m == pytest.approx(33, abs=3)
    assert {progress.tracking for progress in seen[:18]} == {Tracking.ON_ROUTE}
    assert seen[-1].tracking == Tracking.ARRIVED


def test_a_jump_is_unsure_and_only_staying_away_is_off_route():
    fixes = [(0, 0, 5), *[(0, 50, 5)] * 10, (1, 0, 5)] + [(0, 50, 5)] * 16
    tracking = [progress.tracking.value for progress in follow(line_through((0, 0), (200, 0)), fixes)]
    assert tracking == ["on-route", *["unsure"] * 10, "on-route", *["unsure"] * 15, "off-route"]


def test_a_poor_fix_is_never_off_route():
    assert {each.tracking for each in follow(line_through((0, 0), (200, 0)), [(0, 150, 60)] * 60)} == {Tracking.UNSURE}


def test_a_route_that_doubles_back_is_not_skipped():
    hairpin = line_through((0, 0), (100, 0), (100, 12), (0, 12))
    assert follow(hairpin, [(east_m, 9, 5) for east_m in range(0, 60, 2)])[-1].along_m == pytest.approx(58, abs=3)


def test_with_real_errors_on_a_real_map_reroutes_are_rare_and_wrong_turns_are_noticed(shared, tmp_path):
    """A tenth of benchmarks/guidance.py, with the room that so small a sample needs."""
    _, false, noticed_m = measure(*rides("shibuya", tmp_path, 12), (1, True))
    assert false <= 1
    assert len(noticed_m) > 40
    assert np.mean(np.array(noticed_m) <= WITHIN_M) >= 0.85


def test_a_turn_is_told_to_a_rider_who_sets_off_during_the_summary(draw):
    replay = Replay(draw)
    replay.map.places["s"] = moved(replay.map["B"], -12)
    plan = replay.map.planner.plan(Trip(replay.map["s"], replay.map["F"], MANUAL, 1))
    replay.ride = Ride(replay.map.planner, Writer(replay.map.planner.network), plan, 0.0, lambda: None)
    replay.go("sB", 1.6)
    assert "Turn right" in replay.lines[-1]


@pytest.mark.parametrize("closed", ["w", "E"])
def test_a_report_says_nothing_to_a_rider_in_a_vehicle(draw, closed):
    replay = Replay(draw)
    replay.go("APQ", 12)
    assert "vehicle" in replay.lines[-1]
    replay.report(closed, 0.95)
    replay.go("QC", 12)
    assert [line for line in replay.lines[-3:] if "(" not in line] == [replay.lines[-3]]
    assert replay.ride.guidance()["state"] == "paused"


def test_each_new_error_of_the_chair_is_told(draw):
    replay = Replay(draw)
    for code in (5, 5, None, 9, 3):
        replay.wait("A", 15)
        replay.ride.take_error(code, replay.now_s)
    replay.wait("A", 15)
    assert sum("reports an error" in line for line in replay.lines) == 3
