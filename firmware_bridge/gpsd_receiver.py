"""Fixes from gpsd. gpsd-py3 reads the reports. The connection is ours: its own has no time-out, and never heals."""

import json
import math
import socket
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from threading import Event
from typing import Any

from gpsd import GpsResponse

from firmware_bridge.readings import SLOWEST_HEADING_MPS, Fix, NoFix, NoReceiver, Reading

WATCH = b'?WATCH={"enable":true,"json":true}\n'
READ_TIMEOUT_S = 0.25
SILENT_AFTER_S = 3.0  # then a new connection tells a frozen gpsd from a silent receiver
RETRY_S = 1.0
LONGEST_REPORT = 1 << 16
SIGMAS_IN_95_PCT = 2.45  # gpsd's errors hold 95% of fixes, in two dimensions
NOT_MEASURED = {5, 7, 8}  # statuses: dead reckoning, time only, simulated


def gpsd_readings(host: str, port: int, stop: Event) -> Iterator[Reading]:
    last: Fix | None = None
    while not stop.is_set():
        has_answered, sigmas = False, SIGMAS_IN_95_PCT
        try:
            for report in _reports(host, port, stop):
                has_answered = True
                if report.get("class") in ("DEVICE", "DEVICES"):
                    # This driver passes on the receiver's own estimate, which is one standard deviation.
                    sigmas = 1.0 if "u-blox" in _drivers(report) else SIGMAS_IN_95_PCT
                elif report.get("class") == "TPV":
                    reading = read_report(report, last, time.monotonic(), sigmas)
                    last = reading if isinstance(reading, Fix) else None
                    yield reading
            problem = "hears no receiver. Check its cable, and DEVICES in /etc/default/gpsd"
            problem = problem if has_answered else "does not answer. Restart it"
        except OSError as error:
            problem = f"cannot be reached ({error.strerror or error}). Start it"
        if not stop.is_set():
            yield NoReceiver(f"gpsd at {host}:{port} {problem}.")
        stop.wait(RETRY_S)


def _reports(host: str, port: int, stop: Event) -> Iterator[dict[str, Any]]:
    with socket.create_connection((host, port), RETRY_S) as link:
        link.sendall(WATCH)
        link.settimeout(READ_TIMEOUT_S)
        unread, heard_s = b"", time.monotonic()
        while not stop.is_set() and time.monotonic() - heard_s < SILENT_AFTER_S:
            try:
                if not (data := link.recv(LONGEST_REPORT)):
                    raise ConnectionResetError("it closed the connection")
            except TimeoutError:
                continue
            *lines, unread = (unread[-LONGEST_REPORT:] + data).split(b"\n")
            for line in lines:
                try:
                    report = json.loads(line)
                except (ValueError, RecursionError):
                    continue
                if isinstance(report, dict):
                    heard_s = time.monotonic()
                    yield report


def read_report(
    report: dict[str, Any], last: Fix | None, now_s: float, sigmas_in_eph: float = SIGMAS_IN_95_PCT
) -> Fix | NoFix:
    """gpsd-py3 gives 0 for what is missing, and 0 for any speed under its error, so only what is present is taken."""
    report = {key: value for key, value in report.items() if key == "time" or _is_number(value)}
    said = GpsResponse.from_json({"active": 1, "tpv": [{"mode": 0} | report], "sky": [{}]})
    if said.mode < 2 or not report.keys() >= {"lat", "lon", "time"} or report.get("status") in NOT_MEASURED:
        return NoFix(now_s)
    try:
        (lat, lon), at = said.position(), datetime.fromisoformat(said.time)
    except (ValueError, TypeError):
        return NoFix(now_s)
    if abs(lat) > 90 or abs(lon) > 180 or lat == lon == 0:
        return NoFix(now_s)
    error_m = report.get("eph", 0) / sigmas_in_eph or math.hypot(said.error["x"], said.error["y"]) / SIGMAS_IN_95_PCT
    speed_mps = abs(said.hspeed) if "speed" in report else None
    has_course = "track" in report and (speed_mps or 0) >= SLOWEST_HEADING_MPS
    heading_deg = said.track % 360 if has_course else last.heading_deg if last else None
    accuracy_m = round(error_m, 1) if error_m > 0 else None
    fix = Fix(lat, lon, now_s, at.time(), at.date(), accuracy_m, speed_mps, heading_deg)
    return replace(fix, received_s=last.received_s) if last and last.utc_time == fix.utc_time else fix


def _drivers(report: dict[str, Any]) -> list[object]:
    devices = listed if isinstance(listed := report.get("devices"), list) else [report]
    return [each.get("driver") for each in devices if isinstance(each, dict)]


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e12
