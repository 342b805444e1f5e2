"""The chair's link, and the wheels in a GPS gap."""

import ast
import re
import termios
from functools import reduce
from operator import xor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge.chairs import whill
from firmware_bridge.readings import DeviceError, Fix, NoChair, Telemetry
from firmware_bridge.sources import open_chair
from routing.geo import apart_m
from tests.devices import Chair, listening, whill_frame
from tests.drawing import TOP_LEFT, moved
from tests.running import Receiver, daemon, eventually
from wheelchair.ride.whereabouts import Whereabouts

START, STOP = bytes.fromhex("AF06000100C80060"), bytes.fromhex("AF0201AC")


def test_the_makers_own_frame(shared):
    frame = bytes.fromhex((shared / "chair" / "whill-cr-dataset1-frame.hex").read_text())
    assert whill.decode(frame, 3.0) == ([Telemetry(3.0, 99, 0.0, 0.0, 0, True)], b"")


def test_the_wheels_are_mirrored():
    (ahead, spinning), _ = whill.decode(whill_frame(50, 1, 1, 7) + whill_frame(50, 0.248, -0.248), 0.0)
    assert (ahead.speed_mps, ahead.turn_dps, ahead.error) == (1, 0, 7)
    assert (spinning.speed_mps, spinning.turn_dps) == (0, pytest.approx(57.3, abs=0.2))


@given(
    st.lists(
        st.sampled_from([b"", b"\xaf", b"\xaf\x1f\x01", whill_frame(1)[:20]]) | st.binary(max_size=40),
        min_size=3,
        max_size=3,
    ),
    st.integers(1, 50),
)
def test_false_headers_and_torn_reads_lose_no_frame(noises, size):
    stream, unread, found = b"".join(noise + whill_frame(60 + n, 0.194) for n, noise in enumerate(noises)), b"", []
    for at in range(0, len(stream), size):
        readings, unread = whill.decode(unread + stream[at : at + size], 0.0)
        found += [each.battery_pct for each in readings]
        assert len(unread) < 33
    assert found == [60, 61, 62]


def test_whatever_the_chair_says_or_does_not_only_start_and_stop_are_written():
    chair = Chair(b"")
    with chair.plugged_in() as device, listening(open_chair(f"whill:{device}", "")) as readings:
        eventually(lambda: readings and isinstance(readings[-1], NoChair))
        _, _, flags, _, speed, _, _ = termios.tcgetattr(chair.descriptor)
        assert (speed, bool(flags & termios.CSTOPB)) == (termios.B38400, True)
        chair.frame = bytes(range(256)) + bytes.fromhex("AF0252FF") + whill_frame(19, error=3)
        eventually(lambda: isinstance(readings[-1], Telemetry))
    assert re.fullmatch(b"(%s){2,}%s" % (re.escape(START), re.escape(STOP)), chair.heard)
    assert reduce(xor, START) == reduce(xor, STOP) == 0


def test_the_code_has_one_write_to_a_serial_port():
    root, writers = Path(__file__).parent.parent, []
    for path in [
        path for package in ("firmware_bridge", "wheelchair", "routing") for path in (root / package).rglob("*.py")
    ]:
        if path.parent.name in ("firmware_bridge", "chairs") or re.search(
            r"import serial|from serial|open_port", path.read_text()
        ):
            names = (node.attr for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.Attribute))
            writers += [path.name for name in names if name in ("write", "writelines", "send_break", "fileno")]
    assert writers == ["link.py"]


def test_one_port_cannot_be_both_devices():
    for name, cause in (("whill:/dev/null", "both"), ("/dev/ttyUSB0", "MAKE:DEVICE")):
        with pytest.raises(DeviceError, match=cause):
            open_chair(name, "/dev/null")


def test_the_wheels_carry_the_position_round_a_corner_with_growing_doubt_until_it_is_lost():
    whereabouts, now_s = Whereabouts(), 0.0

    def roll(seconds, speed_mps, turn_dps=0.0):
        nonlocal now_s
        for _ in range(round(5 * seconds)):
            whereabouts.take(Telemetry(now_s := now_s + 0.2, 80, speed_mps, turn_dps))
        return whereabouts.sensed(now_s)

    roll(1, 1.0)
    whereabouts.take(Fix(*TOP_LEFT[:2], now_s, accuracy_m=4.0, speed_mps=1.0, heading_deg=90.0))
    first = roll(30, 1.0).position
    assert roll(600, 0.0).position.accuracy_m == pytest.approx(first.accuracy_m, abs=0.1)
    roll(3, 0.0, 30.0)
    second = roll(20, 1.0).position
    assert whereabouts.state(now_s) == "reckoned"
    assert apart_m(second, moved(TOP_LEFT, 30, -20)) < 0.5
    assert 4 < first.accuracy_m < second.accuracy_m < 20
    assert (roll(200, 1.0), whereabouts.state(now_s)) == (None, "lost")


def test_the_chairs_charge_reaches_the_status_and_the_range_warning(block, data):
    chair, trip = Chair(whill_frame(90)), {"to": block["B"]._asdict(), "profile": "powered"}
    with (
        chair.plugged_in() as link,
        Receiver(block["a"]).plugged_in() as device,
        daemon("serve", "--port", 0, "--gps", device, "--chair", f"whill:{link}", "--data", data) as client,
    ):
        for charge_pct, warns in ((90, False), (20, True)):
            chair.frame = whill_frame(charge_pct)
            eventually(lambda pct=charge_pct: client.get("/api/status").json()["chair"]["battery_pct"] == pct)
            route = eventually(lambda: client.post("/api/routes", json=trip).json().get("features"))[0]
            assert any(each["kind"] == "battery" for each in route["properties"]["warnings"]) == warns
        client.post("/api/ride", json=trip)
        assert "battery may not" in eventually(lambda: client.get("/api/status").json()["speech"]["said"])["text"]
    assert chair.heard == START + STOP


def test_the_older_frame_with_no_counter_is_read_too():
    newer = whill_frame(50, 1, 1, 7)
    older = b"\xaf\x1e" + newer[2:-2]
    assert whill.decode(older + bytes([reduce(xor, older)]), 0.0) == whill.decode(newer, 0.0)
