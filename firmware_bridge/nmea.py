"""NMEA bytes become readings. The framing is ours, since receivers mix binary in; pynmeagps reads the fields."""

import math
import re
from dataclasses import replace
from datetime import date, time
from typing import Any

from pynmeagps import NMEAMessageError, NMEAParseError, NMEAReader, NMEATypeError

from firmware_bridge.readings import SLOWEST_HEADING_MPS, Fix, NoFix

LONGEST_SENTENCE = 200  # the standard says 82 bytes, and precise receivers exceed it
METRES_PER_HDOP = 5.0  # a consumer receiver's error under an open sky
MPS_PER_KNOT = 1852 / 3600
ERRORS_HOLD_S = 3.0  # of the receiver's own estimate, after which the geometry of the satellites serves
LEAST_ERROR_M = 0.5

# Any talker: QZSS is QZ or GQ, BeiDou BD or GB. P starts a maker's own sentence.
_SENTENCE = re.compile(
    rb"\$[A-OQ-Z][A-Z](?:RMC|GGA|GST),[\x20-\x23\x25-\x29\x2b-\x7e]{0,%d}\*[0-9A-Fa-f]{2}" % LONGEST_SENTENCE
)
_SATELLITE_FIXES = {1, 2, 3, 4, 5}  # GGA qualities; the others are void, guessed, typed in or simulated
_NOT_MEASURED = {"N", "E", "M", "S"}  # the same, as RMC modes


class NmeaDecoder:
    """Takes bytes in pieces of any size. A second's later sentences repeat its fix with more detail."""

    def __init__(self) -> None:
        self._unread = b""
        self._last: Fix | None = None
        self._error_m, self._error_until_s = 0.0, -math.inf

    def feed(self, data: bytes, now_s: float) -> list[Fix | NoFix]:
        buffer, end = self._unread + data, 0
        readings = []
        for match in _SENTENCE.finditer(buffer):
            end = match.end()
            if (message := _parse(match[0])) is None:
                continue
            if message.msgID == "GST":
                self._take_errors(message, now_s)
            else:
                readings.append(self._read(message, now_s))
        self._unread = buffer[end:][-2 * LONGEST_SENTENCE :]
        return readings

    def _take_errors(self, message: Any, now_s: float) -> None:
        if (north_m := _number(message, "stdLat")) and (east_m := _number(message, "stdLong")):
            self._error_m, self._error_until_s = max(math.hypot(north_m, east_m), LEAST_ERROR_M), now_s + ERRORS_HOLD_S

    def _read(self, message: Any, now_s: float) -> Fix | NoFix:
        lat, lon = _number(message, "lat"), _number(message, "lon")
        if not _is_valid(message) or lat is None or lon is None or abs(lat) > 90 or abs(lon) > 180 or lat == lon == 0:
            self._last = None
            return NoFix(now_s)
        utc_time = message.time if isinstance(message.time, time) else None
        fix = self._last or Fix(lat, lon, now_s)
        # A receiver that has frozen repeats its last fix, which grows no younger by that.
        if utc_time is None or (utc_time, lat, lon) != (fix.utc_time, fix.lat, fix.lon):
            is_next_day = utc_time and fix.utc_time and utc_time < fix.utc_time
            day = None if is_next_day else fix.utc_date
            fix = replace(fix, lat=lat, lon=lon, received_s=now_s, utc_time=utc_time, utc_date=day)
        if message.msgID == "GGA":
            hdop = _number(message, "HDOP")
            fix = replace(fix, accuracy_m=round(hdop * METRES_PER_HDOP, 1) if hdop and hdop > 0 else None)
        else:
            knots, course = _number(message, "spd"), _number(message, "cog")
            speed_mps = None if knots is None else abs(knots) * MPS_PER_KNOT
            if course is not None and (speed_mps or 0) >= SLOWEST_HEADING_MPS:
                fix = replace(fix, heading_deg=course % 360)
            day = getattr(message, "date", None)
            fix = replace(fix, speed_mps=speed_mps, utc_date=day if isinstance(day, date) else None)
        if now_s <= self._error_until_s:
            fix = replace(fix, accuracy_m=round(self._error_m, 1))
        self._last = fix
        return fix


def _parse(sentence: bytes) -> Any:
    try:
        return NMEAReader.parse(sentence + b"\r\n")
    except (NMEAMessageError, NMEAParseError, NMEATypeError):
        return None  # line noise; the next sentence is a moment away


def _is_valid(message: Any) -> bool:
    if getattr(message, "NS", "") not in ("N", "S") or getattr(message, "EW", "") not in ("E", "W"):
        return False
    if message.msgID == "GGA":
        return getattr(message, "quality", 0) in _SATELLITE_FIXES
    return message.status == "A" and getattr(message, "posMode", "") not in _NOT_MEASURED


def _number(message: Any, field: str) -> float | None:
    value = getattr(message, field, None)
    return float(value) if isinstance(value, int | float) and math.isfinite(value) else None
