"""After a doubtful report is passed, the rider is asked about it at their next stop. Silence is no answer."""

from typing import NamedTuple

from routing.guidance.course import Course, Cue

PASSED_M = 5.0
STOPPED_FOR_S = 3.0
REMEMBERED_S = 600.0  # later, the rider could not say which place was meant


class Asking(NamedTuple):
    passed: Cue | None = None  # only the last is asked about
    passed_s: float = 0.0
    still_since_s: float | None = None
    question: Cue | None = None
    asked: frozenset[str] = frozenset()


def ask(course: Course, asking: Asking, along_m: float, is_still: bool, now_s: float) -> Asking:
    for cue in course.cues:
        if "post" in cue.about and cue.at_m + PASSED_M <= along_m and cue.about["post"] not in asking.asked:
            asking = asking._replace(passed=cue, passed_s=now_s, asked=asking.asked | {cue.about["post"]})
    if not is_still:
        return asking._replace(still_since_s=None, question=None)
    since_s = now_s if asking.still_since_s is None else asking.still_since_s
    if asking.passed and now_s - since_s >= STOPPED_FOR_S and now_s - asking.passed_s <= REMEMBERED_S:
        return asking._replace(passed=None, question=asking.passed)
    return asking._replace(still_since_s=since_s)
