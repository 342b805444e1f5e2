"""A route as guidance needs it: its line, and what there is to say along it."""

from typing import NamedTuple

import numpy as np

from routing.explaining import Json
from routing.geo import Line

SAME_TROUBLE_M = 150.0  # a stretch of one trouble is not announced again so soon after the last
# A lift has its own instruction, and what is unknown is summed up before the ride.
_NOT_ON_THE_WAY = ("unknown_", "lift", "essential_lift", "battery", "first_metres", "last_metres")
_EACH_TIME = ("report", "rail_crossing", "tram_crossing", "main_road_crossing", "kerb", "level_jump", "unknown_barrier")


class Cue(NamedTuple):
    at_m: float
    about: Json  # a step or a warning of the route answer

    @property
    def name(self) -> tuple[float, str]:
        """Stays the same when a report is added to the course."""
        return self.at_m, self.about.get("post") or self.about.get("kind", "")

    @property
    def is_hazard(self) -> bool:
        return "kind" in self.about


class Course:
    def __init__(self, route: Json, pace_mps: float, lead_in_m: float = 0.0, facing_deg: float | None = None) -> None:
        """`route` is a feature of an answer. `lead_in_m` is how far from the rider it starts, which is not guided."""
        self.facts, self.line = route["properties"], Line(route["geometry"]["coordinates"])
        self.pace_mps, self.lead_in_m = pace_mps, lead_in_m
        # How far right the rider must turn to set off, if it is known which way they face.
        self.first_turn_deg = (
            None if facing_deg is None else (self.line.heading_deg(0.0) - facing_deg + 180) % 360 - 180
        )
        self.steps: list[Json] = [*self.facts["steps"]]
        self._at_m, self._far_m, self._long_s = np.array(
            [[step[name] for step in self.steps] for name in ("at_m", "distance_m", "duration_s")]
        )
        turns = [Cue(step["at_m"], step) for step in self.steps[1:] if _is_a_move(step)]
        self.cues = sorted((*turns, *_hazards(self.facts["warnings"])), key=lambda cue: cue.at_m)

    def next_step(self, along_m: float) -> Json:
        """The step whose move comes next."""
        return self.steps[min(int(np.searchsorted(self._at_m, along_m, side="right")), len(self.steps) - 1)]

    def seconds_left(self, along_m: float) -> float:
        return float(np.clip((self._at_m + self._far_m - along_m) / np.maximum(self._far_m, 1), 0, 1) @ self._long_s)

    def warning(self, kind: str) -> Json | None:
        return next((each for each in self.facts["warnings"] if each["kind"] == kind), None)


def _is_a_move(step: Json) -> bool:
    return step["turn"] != "straight" or "crosses" in step or step["way"] in ("lift", "steps")


def _hazards(warnings: list[Json]) -> list[Cue]:
    cues = []
    for warning in warnings:
        if warning["kind"] in _EACH_TIME or not warning["kind"].startswith(_NOT_ON_THE_WAY):
            last_m = -np.inf
            for from_m, to_m in np.asarray(warning["spans_m"]).tolist():
                if from_m - last_m > (10 if warning["kind"] in _EACH_TIME else SAME_TROUBLE_M):
                    cues.append(Cue(from_m, warning))
                last_m = to_m
    return cues
