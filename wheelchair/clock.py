"""The date, on a computer with no clock battery. It boots in the past, until GPS or the network says otherwise."""

import math
import time
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from firmware_bridge.readings import Fix

EARLIEST_S = datetime(2026, 1, 1, tzinfo=UTC).timestamp()  # no chair has run this program before
LONGEST_OFF_S = 365 * 86_400.0  # a receiver that is farther ahead of a plausible clock has mistaken the week
AGREES_WITHIN_S = 60.0
NETWORK_TIME_MARK = Path("/run/systemd/timesync/synchronized")


def _uptime_s() -> float:
    return time.clock_gettime(time.CLOCK_BOOTTIME)


def is_dark(lon: float, lat: float, now_s: float) -> bool:
    """Whether the sun is down, to within a quarter of an hour: near enough to choose the screen's colours."""
    days = now_s / 86_400
    declination = math.radians(-23.44) * math.cos(2 * math.pi * (days + 10) / 365.2422)
    from_noon, north = 2 * math.pi * (days - 0.5) + math.radians(lon), math.radians(lat)
    return (
        math.sin(north) * math.sin(declination) + math.cos(north) * math.cos(declination) * math.cos(from_noon) < -0.02
    )


class Clock:
    def __init__(
        self,
        last_known_s: float = 0.0,
        system: Callable[[], float] = time.time,
        uptime: Callable[[], float] = _uptime_s,
        has_network_time: Callable[[], bool] = NETWORK_TIME_MARK.exists,
    ) -> None:
        self._system, self._uptime, self._has_network_time = system, uptime, has_network_time
        self.guessed_start_s = system() if system() >= EARLIEST_S else max(last_known_s, EARLIEST_S)
        self._first_guess_s = self.guessed_start_s - uptime()  # both are the date at an uptime of zero
        self._by_gps_s: float | None = None

    def now_s(self) -> float:
        if self._by_gps_s is not None and not self._has_network_time():
            return self._by_gps_s + self._uptime()
        system_s = self._system()
        return system_s if system_s >= EARLIEST_S else self._first_guess_s + self._uptime()

    def today(self) -> datetime:
        return datetime.fromtimestamp(self.now_s(), UTC)

    def describe(self) -> dict[str, object]:
        return {"hour": f"{self.today():%Y-%m-%d, hour %H} UTC", "is_sure": self.correction_s() is not None}

    def correction_s(self) -> float | None:
        """How far behind the clock was at first. None while the date is still a guess."""
        found_s = self.now_s() - self._first_guess_s - self._uptime()
        was_set = abs(found_s) > AGREES_WITHIN_S
        return found_s if was_set or self._by_gps_s is not None or self._has_network_time() else None

    def take(self, fix: Fix) -> None:
        """A receiver can have a good fix and a date that is twenty years out. Its latest plausible word holds."""
        if fix.utc_date and fix.utc_time:
            said_s, system_s = datetime.combine(fix.utc_date, fix.utc_time, UTC).timestamp(), self._system()
            if said_s >= EARLIEST_S and (
                system_s < EARLIEST_S or -AGREES_WITHIN_S <= said_s - system_s <= LONGEST_OFF_S
            ):
                self._by_gps_s = (system_s if abs(said_s - system_s) <= AGREES_WITHIN_S else said_s) - self._uptime()
