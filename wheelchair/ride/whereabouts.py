"""What is known of the chair and its position, and how far to trust it."""

from typing import Literal

from firmware_bridge.readings import SLOWEST_HEADING_MPS, Fix, NoChair, NoReceiver, Reading, Telemetry
from routing.explaining import Json
from routing.geo import Position
from routing.guidance.reckoning import Reckoning, rolled
from routing.guidance.tracking import Sensed

STALE_AFTER_S = 3.0
WHEELS_STALE_AFTER_S = 1.5
ASSUMED_ACCURACY_M = 10.0  # when the receiver gives none
WORST_ACCURACY_M = 100.0
RECKON_UP_TO_M = 50.0  # of error

State = Literal["no-receiver", "searching", "fix", "reckoned", "lost"]


class Whereabouts:
    def __init__(self) -> None:
        self.has_receiver = self.has_chair = False
        self.last_fix: Fix | None = None
        self.chair: Telemetry | None = None  # the last; a chair that runs low falls silent, and its charge still holds
        self._is_void = False
        self._receiver_problem: str | None = None
        self._chair_problem: str | None = None
        self._reckoning: Reckoning | None = None

    def take(self, reading: Reading) -> None:
        if isinstance(reading, NoChair):
            self.has_chair, self._chair_problem = True, reading.cause
        elif isinstance(reading, Telemetry):
            self._roll(reading)
        else:
            self.has_receiver, self._is_void = True, not isinstance(reading, Fix)
            self._receiver_problem = reading.cause if isinstance(reading, NoReceiver) else None
            if isinstance(reading, Fix):
                self._pin(reading)

    def sensed(self, now_s: float) -> Sensed | None:
        wheels_mps = wheels.speed_mps if (wheels := self._wheels(now_s)) else None
        if fix := self._current(now_s):
            return Sensed(_position_of(fix), fix.received_s, fix.speed_mps, fix.heading_deg, wheels_mps)
        if not wheels or not self._reckoning or self._reckoning.position.accuracy_m > RECKON_UP_TO_M:
            return None
        (lat, lon, accuracy_m), facing_deg, _ = self._reckoning
        heading_deg = None if facing_deg is None else round(facing_deg + 180 * (wheels.speed_mps < 0), 1) % 360
        position = Position(round(lat, 7), round(lon, 7), round(accuracy_m, 1))
        return Sensed(position, wheels.received_s, abs(wheels.speed_mps), heading_deg, wheels_mps)

    def state(self, now_s: float) -> State:
        if self.last_fix:
            return "fix" if self._current(now_s) else "reckoned" if self.sensed(now_s) else "lost"
        return "searching" if self.has_receiver and not self._receiver_problem else "no-receiver"

    def describe(self, now_s: float) -> Json:
        found: Json = {"state": self.state(now_s), "problem": self._receiver_problem}
        if not (fix := self.last_fix):
            return found
        position, _, speed_mps, heading_deg, _ = self.sensed(now_s) or Sensed(_position_of(fix), now_s)
        motion = {"speed_mps": speed_mps and round(speed_mps, 2), "heading_deg": heading_deg}
        return found | {**position._asdict(), **motion, "age_s": round(fix.age_s(now_s), 1)}

    def describe_chair(self, now_s: float) -> Json | None:
        if not self.has_chair:
            return None
        wheels = self._wheels(now_s)
        return {
            "state": "silent" if not wheels else "on" if wheels.is_on else "off",
            "problem": None if wheels else self._chair_problem,
            "battery_pct": self.chair and self.chair.battery_pct,
            "speed_mps": wheels and round(wheels.speed_mps, 1),
            "error": wheels and wheels.error,
        }

    def _current(self, now_s: float) -> Fix | None:
        fix = self.last_fix
        return fix if fix and not self._is_void and fix.age_s(now_s) <= STALE_AFTER_S else None

    def _wheels(self, now_s: float) -> Telemetry | None:
        return self.chair if self.chair and now_s - self.chair.received_s <= WHEELS_STALE_AFTER_S else None

    def _pin(self, fix: Fix) -> None:
        if self.last_fix and fix.received_s == self.last_fix.received_s and self._reckoning and fix == self.last_fix:
            return  # a frozen receiver must not pull the reckoning back
        self.last_fix, wheels, known = fix, self._wheels(fix.received_s), self._reckoning
        speed_mps, position = fix.speed_mps or 0.0, _position_of(fix)
        if not wheels or speed_mps > abs(wheels.speed_mps) + 2:  # in a vehicle, the wheels know nothing
            self._reckoning = None
        elif fix.heading_deg is not None and min(speed_mps, abs(wheels.speed_mps)) >= SLOWEST_HEADING_MPS:
            self._reckoning = Reckoning(position, (fix.heading_deg + 180 * (wheels.speed_mps < 0)) % 360)
        else:  # at rest, only the wheels know how it has turned
            self._reckoning = known._replace(position=position) if known else Reckoning(position, None)

    def _roll(self, now: Telemetry) -> None:
        before, self.chair, self.has_chair = self._wheels(now.received_s), now, True
        if not before or not self._reckoning:
            self._reckoning = None
            return
        step_s = now.received_s - before.received_s
        metres, turn_deg = (
            step_s * (before.speed_mps + now.speed_mps) / 2,
            step_s * (before.turn_dps + now.turn_dps) / 2,
        )
        self._reckoning = rolled(self._reckoning, metres, turn_deg)


def _position_of(fix: Fix) -> Position:
    return Position(round(fix.lat, 7), round(fix.lon, 7), min(fix.accuracy_m or ASSUMED_ACCURACY_M, WORST_ACCURACY_M))
