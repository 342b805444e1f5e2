import csv
import io
import os
import re
import select
import termios
from datetime import UTC, datetime, timedelta
from functools import reduce
from random import Random
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.real_maps import SHARED
from firmware_bridge.logs import read_log
from firmware_bridge.nmea import NmeaDecoder
from firmware_bridge.readings import DeviceError, Fix, NoFix, NoReceiver
from firmware_bridge.rows import COLUMNS, as_row, dated
from firmware_bridge.sources import open_source
from routing.geo import Position
from tests.devices import listening
from tests.running import Receiver, eventually, refusal, run, terminal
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


LOGS = sorted((SHARED / "data" / "gps").glob("*.log"))


def by_time(rows):
    return {
        row["time"].split("T")[-1]: (float(row["lat"]), float(row["lon"])) for row in rows if row["time"] and row["lat"]
    }


def in_the_log(log):
    """The times of the sentences that claim a fix, found with no parser of ours."""
    claims = rb"\$..(?:RMC,(\d{6})[.\d]*,A,[\d.]+,[NS],[\d.]+,[EW],|GGA,(\d{6})[.\d]*,[\d.]+,[NS],[\d.]+,[EW],[1-5],)"
    claims += rb"[^$*]*\*\w\w"  # a log may end in the middle of one
    return {b"".join(times).decode() for times in re.findall(claims, log.read_bytes())}


def test_every_real_log_gives_gpsds_fixes_and_invents_none(shared):
    assert len(LOGS) > 15
    for log in LOGS:
        rows = [as_row(fix) for fix in dated(each for each in read_log(log) if isinstance(each, Fix))]
        ours, claimed = by_time(csv.DictReader([COLUMNS, *rows])), in_the_log(log)
        theirs = by_time(csv.DictReader(log.with_suffix(".expected.csv").read_text().splitlines()))
        assert len(ours) == len(rows)
        assert {at[:8].replace(":", "") for at in ours} == claimed, log.name
        # gpsd may omit the first and the last, and one more while it learns the receiver's cycle.
        assert len({*list(ours)[1:-1]} - theirs.keys()) <= 1
        for at, position in theirs.items():
            if at[:8].replace(":", "") in claimed:  # else gpsd had it from a binary message
                assert pytest.approx(position, abs=2e-5) in [ours[each] for each in ours if each[:8] == at[:8]], (
                    log.name
                )


def test_every_real_log_gives_the_same_over_a_serial_line_in_torn_pieces(shared):
    random = Random(0)
    for log in LOGS:
        expected = {
            (each.utc_time, each.lat, each.lon)
            for each in NmeaDecoder().feed(log.read_bytes(), 0)
            if isinstance(each, Fix)
        }
        with terminal() as (name, device), listening(open_source(name, 9600)) as readings:
            eventually(
                lambda device=device, readings=readings: os.write(device, sentence("GPGGA,,,,,,0,,,,,,,,")) and readings
            )
            data = io.BytesIO(log.read_bytes() + second(0))
            while piece := data.read(random.randint(1, 200)):
                os.write(device, piece)
            eventually(lambda readings=readings: getattr(readings[-1], "lat", None) == SOUTH_WEST.lat)
        fixes = (each for each in readings if isinstance(each, Fix) and each.lat != SOUTH_WEST.lat)
        assert {(each.utc_time, each.lat, each.lon) for each in fixes} == expected, log.name


def test_gps_decode_prints_one_row_a_fix(tmp_path):
    (tmp_path / "ride.log").write_bytes(
        second(0) + b"\xb5\x62" + sentence("GPRMC,120001.00,V,,,,,,,020127,,,N") + second(2)
    )
    assert run("gps", "decode", tmp_path / "ride.log").stdout.splitlines() == [
        "time,lat,lon,accuracy_m,speed_mps,heading_deg",
        *(f"2027-01-02T12:00:0{n}.000Z,-33.437200000,-70.650600000,5.00,1.00,90.00" for n in (0, 2)),
    ]
    assert "no NMEA fix" in refusal("gps", "decode", __file__)


def test_the_baud_rate_is_found_and_nothing_is_written():
    with terminal() as (name, device), listening(open_source(name, 9600)) as readings:

        def talk_at_38400():
            os.write(device, second(0) if termios.tcgetattr(device)[4] == termios.B38400 else b"\xf8\x00\x98\xe6")
            return readings

        assert eventually(talk_at_38400)[0].lat == SOUTH_WEST.lat
        assert not select.select([device], [], [], 0)[0]


def test_a_receiver_may_be_plugged_in_late_and_again(tmp_path):
    link = tmp_path / "gps"
    with listening(open_source(str(link), 9600, may_be_absent=True)) as readings:
        for _ in range(2):
            eventually(lambda: readings and isinstance(readings[-1], NoReceiver))
            with Receiver(SOUTH_WEST).plugged_in() as device:
                link.symlink_to(device)
                eventually(lambda: isinstance(readings[-1], Fix))
                link.unlink()


def test_the_receivers_own_estimate_of_its_error_is_preferred():
    errors = sentence("GNGST,120000.00,10,1.0,1.0,0,1.2,1.6,3.0")
    assert NmeaDecoder().feed(errors + second(0), 0.0)[-1].accuracy_m == 2.0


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
    assert len(list(open_source(str(tmp_path / "ride.log"), 9600)(stop := Patient()))) == 3
    assert stop.waits == [0, 2, 5]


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
    assert state(second(0), 7) == "lost"  # a frozen receiver repeats itself
    assert state(second(8), 8) == "fix"
    assert state(sentence("GPRMC,120009.00,V,,,,,,,020127,,,N"), 9) == "lost"
