"""What a receiver can say. Times that end in `_s` are the caller's monotonic clock, never the calendar's."""

from dataclasses import dataclass
from datetime import date, time


class DeviceError(OSError):
    """A device or a log that cannot be used. The message names the cause and what to do."""


@dataclass(frozen=True, slots=True)
class Fix:
    """A position. Whatever the receiver did not say is None."""

    lat: float
    lon: float
    received_s: float
    utc_time: time | None = None
    utc_date: date | None = None
    accuracy_m: float | None = None
    speed_mps: float | None = None
    heading_deg: float | None = None

    def age_s(self, now_s: float) -> float:
        return now_s - self.received_s


@dataclass(frozen=True, slots=True)
class NoFix:
    """The receiver is talking, but does not know where it is."""

    received_s: float


Reading = Fix | NoFix
