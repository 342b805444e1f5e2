"""What a receiver or a chair can say. Times that end in `_s` are the caller's monotonic clock, never the calendar's."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, time
from threading import Event

SLOWEST_HEADING_MPS = 0.4  # below this, a receiver's course is noise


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
    accuracy_m: float | None = None  # about one standard deviation
    speed_mps: float | None = None
    heading_deg: float | None = None

    def age_s(self, now_s: float) -> float:
        return now_s - self.received_s


@dataclass(frozen=True, slots=True)
class NoFix:
    """The receiver is talking, but does not know where it is."""

    received_s: float


@dataclass(frozen=True, slots=True)
class NoReceiver:
    """The receiver cannot be heard. Its source keeps trying."""

    cause: str


@dataclass(frozen=True, slots=True)
class Telemetry:
    """What the chair says of itself."""

    received_s: float
    battery_pct: int
    speed_mps: float  # negative in reverse
    turn_dps: float  # clockwise
    error: int = 0  # the maker's code; 0 for none
    is_on: bool = True


@dataclass(frozen=True, slots=True)
class NoChair:
    """The chair cannot be heard. Its source keeps trying."""

    cause: str


Reading = Fix | NoFix | NoReceiver | Telemetry | NoChair
Source = Callable[[Event], Iterator[Reading]]  # yields until it runs out or the event is set
