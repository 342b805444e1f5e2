"""What is known of the chair's position, and how far to trust it."""

from typing import Any, Literal

from firmware_bridge.readings import Fix, Reading
from routing.geo import Position

STALE_AFTER_S = 5.0
ASSUMED_ACCURACY_M = 10.0  # when the receiver gives none
WORST_ACCURACY_M = 100.0

State = Literal["no-receiver", "searching", "fix", "lost"]


class Whereabouts:
    def __init__(self) -> None:
        self.has_receiver = False
        self.last_fix: Fix | None = None
        self._is_void = False

    def take(self, reading: Reading) -> None:
        self.has_receiver, self._is_void = True, not isinstance(reading, Fix)
        if isinstance(reading, Fix):
            self.last_fix = reading

    def current(self, now_s: float) -> Fix | None:
        fix = self.last_fix
        return fix if fix and not self._is_void and fix.age_s(now_s) <= STALE_AFTER_S else None

    def state(self, now_s: float) -> State:
        if self.last_fix:
            return "fix" if self.current(now_s) else "lost"
        return "searching" if self.has_receiver else "no-receiver"

    def describe(self, now_s: float) -> dict[str, Any]:
        if not (fix := self.last_fix):
            return {"state": self.state(now_s)}
        motion = {"speed_mps": fix.speed_mps and round(fix.speed_mps, 2), "heading_deg": fix.heading_deg}
        return {"state": self.state(now_s), **position_of(fix)._asdict(), **motion, "age_s": round(fix.age_s(now_s), 1)}


def position_of(fix: Fix) -> Position:
    return Position(round(fix.lat, 7), round(fix.lon, 7), min(fix.accuracy_m or ASSUMED_ACCURACY_M, WORST_ACCURACY_M))
