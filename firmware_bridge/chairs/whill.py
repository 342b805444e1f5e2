"""WHILL Model CR and CR2. A frame is AF, a length, a body, and a byte that makes the whole XOR to zero."""

import math
import re
import struct
from functools import reduce
from operator import xor

from firmware_bridge.chairs.link import Make
from firmware_bridge.readings import Telemetry

START = bytes.fromhex("AF 06 00 01 00 C8 00 60")  # data set 1, every 200 ms
STOP = bytes.fromhex("AF 02 01 AC")
HEADER = re.compile(b"\xaf[\x1e\x1f]\x01")  # older firmware sends one byte fewer, having no counter at the end
LONGEST_FRAME = 33
# The battery, the right and left wheels' speeds, whether it is on, and the error.
FRAME = struct.Struct(">3x 14x B 6x hh ? x B")
MPS_PER_UNIT = 1 / 900
TREAD_M = 0.496


def decode(data: bytes, now_s: float) -> tuple[list[Telemetry], bytes]:
    """AF can occur in data, so a header that does not check costs one byte and no more."""
    readings, start = [], 0
    while (found := HEADER.search(data, start)) and (end := found.start() + 2 + found[0][1]) <= len(data):
        frame, start = data[found.start() : end], found.start() + 1
        battery_pct, right, left, is_on, error = FRAME.unpack_from(frame)
        if not reduce(xor, frame) and battery_pct <= 100:
            # The motors face each other, so going forward the right one counts backwards.
            left_mps, right_mps, start = left * MPS_PER_UNIT, -right * MPS_PER_UNIT, end
            turn_dps = math.degrees((left_mps - right_mps) / TREAD_M)
            readings.append(Telemetry(now_s, battery_pct, (left_mps + right_mps) / 2, turn_dps, error, is_on))
    return readings, data[start:][1 - LONGEST_FRAME :]


MAKE = Make(baud=38400, stop_bits=2, start=START, stop=STOP, decode=decode)
