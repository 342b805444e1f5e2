"""A receiver's log: read at once, or played at the pace at which it was recorded."""

import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import time as time_of_day
from itertools import groupby
from pathlib import Path
from threading import Event

from firmware_bridge.nmea import NmeaDecoder
from firmware_bridge.readings import DeviceError, Fix, NoFix

LONGEST_PAUSE_S = 5.0
SECONDS_PER_DAY = 86_400
CHUNK_BYTES = 1 << 16


def read_log(path: Path) -> Iterator[Fix | NoFix]:
    """One reading for each moment: the last, which has the most detail."""
    for _, readings in groupby(_sentences(path), lambda each: (isinstance(each, Fix) and each.utc_time) or object()):
        *_, last = readings
        yield last


def _sentences(path: Path) -> Iterator[Fix | NoFix]:
    decoder = NmeaDecoder()
    with path.open("rb") as log:
        while data := log.read(CHUNK_BYTES):
            yield from decoder.feed(data, 0.0)


def check_log(path: Path) -> None:
    if not any(isinstance(reading, Fix) for reading in read_log(path)):
        raise DeviceError(f"{path} holds no NMEA fix. Give a receiver's log with RMC or GGA sentences.")


def replay(path: Path, stop: Event) -> Iterator[Fix | NoFix]:
    """Its dates are left out, so that they cannot be taken for today's."""
    last: time_of_day | None = None
    for reading in read_log(path):
        if isinstance(reading, Fix):
            if stop.wait(_pause_s(last, reading.utc_time)):
                return
            last = reading.utc_time
            yield replace(reading, received_s=time.monotonic(), utc_date=None)
        else:
            yield NoFix(time.monotonic())


def _pause_s(last: time_of_day | None, now: time_of_day | None) -> float:
    if now is None:
        return 1.0
    if last is None:
        return 0.0
    before_s, after_s = (3600 * at.hour + 60 * at.minute + at.second + at.microsecond / 1e6 for at in (last, now))
    return min((after_s - before_s) % SECONDS_PER_DAY, LONGEST_PAUSE_S)
