"""What the guide has chosen to say, in the words of one file of config/languages/."""

import re
from collections.abc import Iterator

from routing.explaining import Json
from routing.guidance.announcing import Say
from routing.guidance.course import Course
from routing.phrases import FEET_PER_MILE, METRES_PER_FOOT, MILES_FROM_FEET, capitalised
from wheelchair.settings.languages import Units, catalogue, language_named

NEW_ROUTE = ("start", "off-route", "report", "reopened", "new-map", "limits", "restarted")
WORTH_SAYING_UNSURVEYED = 0.25
LONGEST_NAME = 60


class Phrases:
    def __init__(self, language: str, units: Units = "metric") -> None:
        self.language, self._units = language_named(language), units
        self._words = catalogue(self.language)
        self.engine: str = self._words["engine"]
        self.voice: str = self._words["voice"]

    def text(self, say: Say, course: Course) -> str:
        return "".join(
            self._words["sentence"].format(capitalised(each)) for each in self._sentences(say, course)
        ).strip()

    def _sentences(self, say: Say, course: Course) -> Iterator[str]:
        turn, hazard, about = self._words["turn"], self._words["hazard"], say.cue.about if say.cue else {}
        genre = self._words["genre"].get(about.get("genre"))
        length = say.in_m and self._length(say.in_m)
        if say.topic == "turn":
            move = self._move(about, is_named=bool(length))
            move = turn["then"].format(move=move, next=self._move(say.then.about, is_named=False)) if say.then else move
            yield turn["early"].format(length=length, move=move) if length else move
        elif say.topic == "hazard":
            yield hazard["early" if length else "now"].format(
                length=length, thing=hazard[about["kind"]].format(genre=genre)
            )
        elif say.topic == "start":
            yield from self._summary(course)
        else:
            yield self._words["news"][say.topic].format(genre=genre)
        if say.topic in NEW_ROUTE:
            yield self._first_move(course)
        if say.topic in ("arrived", "stop") and course.warning("last_metres"):
            yield self._words["start"]["last_metres"]

    def _length(self, metres: float) -> str:
        words, feet = self._words["length"], metres / METRES_PER_FOOT
        if self._units == "metric":
            return str(words["metres"].format(_rounded(metres)))
        if feet < MILES_FROM_FEET:
            return str(words["feet"].format(_rounded(feet)))
        return str(words["miles"].format(round(feet / FEET_PER_MILE, 1)))

    def _first_move(self, course: Course) -> str:
        words, turn_deg = self._words["turn"], course.first_turn_deg
        if turn_deg is None:
            return str(words["depart"].format(compass=words["compass"][round(course.line.heading_deg(0.0) / 45) % 8]))
        return str(words[("straight", "right", "back", "left")[round(turn_deg / 90) % 4]])

    def _move(self, step: Json, *, is_named: bool) -> str:
        words = self._words["turn"]
        if step.get("way") in ("lift", "steps"):
            return str(words[step["way"]])
        move: str = words[step["turn"]]
        if is_named and self._is_readable(street := step.get("street", "")):
            move = words["onto"].format(move=move, street=street)
        if "crosses" not in step:
            return move
        is_readable = is_named and self._is_readable(step["crosses"])
        cross: str = words["cross"].format(street=step["crosses"]) if is_readable else words["cross_unnamed"]
        if step["turn"] == "straight":
            return cross
        first, second = (move, cross) if step["way"] == "crossing" else (cross, move)
        return str(words["and"].format(first=first, second=second))

    def _is_readable(self, name: str) -> bool:
        return 0 < len(name) <= LONGEST_NAME and not re.search(self._words["unreadable"], name)

    def _summary(self, course: Course) -> Iterator[str]:
        """What is unknown is said here, once, and never on the way."""
        words, facts = self._words["start"], course.facts
        minutes = round(facts["duration_s"] / 60)
        yield words["length" if minutes > 1 else "short"].format(
            length=self._length(facts["distance_m"]), minutes=minutes
        )
        yield from (words[kind] for kind in ("battery", "essential_lift", "last_metres") if course.warning(kind))
        if kerbs := course.warning("unknown_kerb"):
            yield words["unknown_kerbs" if (count := len(kerbs["spans_m"])) > 1 else "unknown_kerb"].format(count=count)
        if facts["unsurveyed_share"] >= WORTH_SAYING_UNSURVEYED:
            yield words["unsurveyed"].format(share=round(facts["unsurveyed_share"] * 10) * 10)
        yield from (words[kind] for kind in ("unknown_hills", "first_metres") if course.warning(kind))


def _rounded(length: float) -> int:
    step = 5 if length < 50 else 10 if length < 500 else 50
    return max(step, round(length / step) * step)
