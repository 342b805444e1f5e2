import csv
import signal

import pytest

from firmware_bridge.gpsd_receiver import read_report
from firmware_bridge.readings import DeviceError, Fix, NoFix, NoReceiver
from firmware_bridge.sources import open_source
from tests.devices import free_port, gpsfake, listening
from tests.running import eventually

REPORT = {"class": "TPV", "mode": 3, "lat": 35.6, "lon": 139.7, "time": "2027-01-02T12:00:00.000Z"}


def test_a_real_gpsd_is_followed_through_a_freeze_and_a_restart(shared):
    log, port = shared / "gps" / "ublox-8.log", free_port()
    rows = csv.DictReader(log.with_suffix(".expected.csv").read_text().splitlines())
    expected = {(round(float(row["lat"]), 6), round(float(row["lon"]), 6)) for row in rows if row["lat"]}

    def next_is(kind, words=""):
        start = len(readings)
        eventually(lambda: any(isinstance(each, kind) and words in str(each) for each in readings[start:]), 30)

    with listening(open_source(f"gpsd://127.0.0.1:{port}", 9600)) as readings:
        next_is(NoReceiver, "cannot be reached")
        with gpsfake(log, port) as send:
            next_is(Fix)
            send(signal.SIGSTOP)
            next_is(NoReceiver, "does not answer")
            send(signal.SIGCONT)
            next_is(Fix)
        next_is(NoReceiver, "cannot be reached")
        with gpsfake(log, port):
            next_is(Fix)
    assert {(round(each.lat, 6), round(each.lon, 6)) for each in readings if isinstance(each, Fix)} <= expected


@pytest.mark.parametrize(
    "change",
    [{"mode": 1}, {"lat": None}, {"time": None}, {"time": "soon"}, {"lat": 0, "lon": 0}, {"status": 5}, {"mode": "3"}],
)
def test_a_report_with_no_measured_position_is_no_fix(change):
    assert read_report(
        {key: value for key, value in (REPORT | change).items() if value is not None}, None, 1.0
    ) == NoFix(1.0)


def test_what_a_report_leaves_out_is_unknown_and_not_zero():
    bare = read_report(REPORT, None, 1.0)
    assert (bare.accuracy_m, bare.speed_mps, bare.heading_deg) == (None, None, None)
    walking = read_report(REPORT | {"speed": 1.1, "eps": 25.0, "track": 90.0, "eph": 12.25}, None, 1.0)
    assert (walking.accuracy_m, walking.speed_mps, walking.heading_deg) == (5.0, 1.1, 90.0)
    standing = REPORT | {"time": "2027-01-02T12:00:01.000Z", "speed": 0.1, "track": 0.0}
    assert read_report(standing, walking, 2.0).heading_deg == 90.0


def test_a_fix_that_is_repeated_grows_stale():
    assert read_report(REPORT, read_report(REPORT, None, 1.0), 21.0).age_s(21.0) == 20.0


def test_a_wrong_address_is_refused():
    with pytest.raises(DeviceError, match="gpsd://HOST:PORT"):
        open_source("gpsd://localhost:port", 9600)
