import csv
import os
import time
from datetime import UTC, datetime, timedelta
from functools import reduce
from itertools import islice
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge.nmea import NmeaDecoder
from firmware_bridge.readings import DeviceError, Fix, NoFix
from firmware_bridge.sources import open_source, read_log
from routing.geo import Position
from tests.running import terminal
from wheelchair.demo.chair import nmea_sentences
from wheelchair.ride.whereabouts import Whereabouts

NOON = datetime(2027, 1, 2, 12, tzinfo=UTC)
SOUTH_WEST = Position(-33.4372, -70.6506)


def sentence(text):
    return b"$%s*%02X\r\n" % (text.encode(), reduce(int.__xor__, text.encode()))


def second(number, position=SOUTH_WEST):
    return nmea_sentences(position, 1.0, 90.0, NOON + timedelta(seconds=number))


def test_a_fix_is_typed():
    gga = sentence("GPGGA,120000.00,3539.5400,N,13942.0360,E,1,08,1.2,40.0,M,39.0,M,,")
    rmc = sentence("GQRMC,120000.00,A,3539.5400,N,13942.0360,E,2.0,270.0,020127,,,A")
    fix = NmeaDecoder().feed(gga + rmc, 7.0)[-1]
    assert fix == Fix(35.659, 139.7006, 7.0, NOON.time(), NOON.date(), 6.0, pytest.approx(1.029, abs=1e-3), 270.0)
    assert fix.age_s(9.5) == 2.5


@pytest.mark.parametrize(
    "text",
    [
        "GPRMC,120000.00,V,3539.5400,N,13942.0360,E,,,020127,,,N",
        "GPRMC,120000.00,A,3539.5400,N,13942.0360,E,,,020127,,,E",
        "GPRMC,120000.00,A,,,,,,,020127,,,A",
        "GPGGA,120000.00,3539.5400,N,13942.0360,E,0,00,99.9,,,,,,",
        "GPGGA,120000.00,0000.0000,N,00000.0000,E,1,04,1.0,,,,,,",
    ],
)
def test_a_void_sentence_is_no_fix(text):
    assert NmeaDecoder().feed(sentence(text), 0.0) == [NoFix(0.0)]


def test_a_wrong_checksum_is_ignored():
    assert NmeaDecoder().feed(second(0).replace(b"3326", b"3327"), 0.0) == []


@given(st.lists(st.binary(max_size=300), min_size=4, max_size=4), st.integers(1, 90))
def test_noise_between_sentences_and_torn_reads_lose_nothing(noises, size):
    stream = b"".join(noise + second(number) for number, noise in enumerate(noises))
    decoder = NmeaDecoder()
    fixes = [fix for at in range(0, len(stream), size) for fix in decoder.feed(stream[at : at + size], 0.0)]
    assert [fix.utc_time.second for fix in fixes] == [0, 0, 1, 1, 2, 2, 3, 3]


@given(
    st.sampled_from(["GPRMC", "GNGGA"]),
    st.lists(
        st.sampled_from(["", "A", "N", "E", "1", "x", "nan", "-1", "1e999", "120000", "3539.54", "13942.03", "999999"]),
        max_size=16,
    ),
)
def test_any_fields_at_all_give_a_reading_or_nothing(kind, fields):
    for reading in NmeaDecoder().feed(sentence(",".join([kind, *fields])), 0.0):
        assert isinstance(reading, NoFix) or (abs(reading.lat) <= 90 and abs(reading.lon) <= 180)


def test_real_logs_give_the_positions_that_gpsd_reads(shared):
    logs = sorted((shared / "gps").glob("*.log"))
    assert logs
    for log in logs:
        ours = {}
        for fix in (reading for reading in read_log(log) if isinstance(reading, Fix)):
            ours.setdefault(fix.utc_time.replace(microsecond=0), []).append((fix.lat, fix.lon))
        for row in csv.DictReader(log.with_suffix(".expected.csv").read_text().splitlines()):
            if row["time"] and row["lat"]:
                at = datetime.fromisoformat(row["time"]).time().replace(microsecond=0)
                if f"{at:%H%M%S}".encode() not in log.read_bytes():
                    continue  # gpsd had this one from a binary message
                assert pytest.approx((float(row["lat"]), float(row["lon"])), abs=2e-5) in ours.get(at, []), (
                    log.name,
                    at,
                )


def test_fixes_arrive_over_a_serial_line():
    with terminal() as (name, device):
        readings = open_source(name, 9600)(Event())
        os.write(device, b"\xb5\x62\x01\x07" + second(0) + second(1))
        *_, fix = islice(readings, 4)
        readings.close()
    assert (fix.lat, fix.lon, fix.utc_time.second) == (*SOUTH_WEST[:2], 1)
    assert fix.age_s(time.monotonic()) >= 0


class Patient(Event):
    """Notes each wait, and does not wait."""

    def __init__(self):
        super().__init__()
        self.waits = []

    def wait(self, timeout=None):
        self.waits.append(timeout)
        return False


def test_a_log_replays_at_its_own_pace(tmp_path):
    (tmp_path / "ride.log").write_bytes(second(0) + second(2) + second(3600))
    assert len(list(open_source(str(tmp_path / "ride.log"), 9600)(stop := Patient()))) == 6
    assert stop.waits == [0, 0, 2, 0, 5, 0]


def test_a_source_that_cannot_work_says_why(tmp_path):
    (tmp_path / "notes.txt").write_text("no sentences here")
    for name, cause in (
        ("/dev/ttyUSB99", "no GPS device"),
        (tmp_path / "notes.txt", "no NMEA fix"),
        ("/dev/null", "not a serial"),
    ):
        with pytest.raises(DeviceError, match=cause):
            open_source(str(name), 9600)


def test_a_fix_goes_stale_when_the_receiver_is_silent_or_void():
    decoder, whereabouts = NmeaDecoder(), Whereabouts()

    def state(data, now_s):
        for reading in decoder.feed(data, now_s):
            whereabouts.take(reading)
        return whereabouts.state(now_s)

    assert state(b"", 0) == "no-receiver"
    assert state(second(0), 0) == "fix"
    assert state(b"", 6) == "lost"
    assert state(second(8), 8) == "fix"
    assert state(sentence("GPRMC,120009.00,V,,,,,,,020127,,,N"), 9) == "lost"
