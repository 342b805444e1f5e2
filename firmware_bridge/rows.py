"""Fixes as lines of CSV."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import timedelta

from firmware_bridge.readings import Fix

COLUMNS = "time,lat,lon,accuracy_m,speed_mps,heading_deg\n"
MOST_UNDATED = 100


def as_row(fix: Fix) -> str:
    """The time is ISO 8601 in UTC, and has no date if the receiver gave none."""
    day, clock = f"{fix.utc_date}T" * bool(fix.utc_date), fix.utc_time and fix.utc_time.isoformat("milliseconds")
    details = ("" if value is None else f"{value:.2f}" for value in (fix.accuracy_m, fix.speed_mps, fix.heading_deg))
    return ",".join((f"{day}{clock}Z" if clock else "", f"{fix.lat:.9f}", f"{fix.lon:.9f}", *details)) + "\n"


def dated(fixes: Iterable[Fix]) -> Iterator[Fix]:
    """Only RMC has a date, so the fixes just before one take theirs from it."""
    waiting: list[Fix] = []
    for fix in fixes:
        if not (fix.utc_date and fix.utc_time):
            waiting.append(fix)
            if len(waiting) > MOST_UNDATED:
                yield waiting.pop(0)
            continue
        for earlier in waiting:
            is_day_before = bool(earlier.utc_time and earlier.utc_time.hour > fix.utc_time.hour)
            yield replace(earlier, utc_date=fix.utc_date - timedelta(days=is_day_before))
        waiting.clear()
        yield fix
    yield from waiting
