"""The link to a chair. `_ask` is the only place where this program writes to a device."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from threading import Event
from typing import Literal, NamedTuple

import serial

from firmware_bridge.ports import keep_listening, open_port, read_some
from firmware_bridge.readings import NoChair, Reading, Telemetry

ASK_AGAIN_AFTER_S = 2.0
GATHER_S = 0.05


class Make(NamedTuple):
    """A make has two fixed frames, which ask the chair to start and to stop reporting, and no way to send another."""

    baud: int
    stop_bits: int
    start: bytes
    stop: bytes
    decode: Callable[[bytes, float], tuple[list[Telemetry], bytes]]  # what the bytes hold, and those still unread


def chair_readings(make: Make, device: str, stop: Event) -> Iterator[Reading]:
    def listen(port: serial.Serial) -> Iterator[Reading]:
        _ask(port, make, "start")
        unread, heard_s = b"", time.monotonic()
        try:
            while not stop.wait(GATHER_S):
                data, now_s = read_some(port), time.monotonic()
                readings, unread = make.decode(unread + data, now_s)
                if readings:
                    heard_s = now_s
                    yield readings[-1]
                elif now_s - heard_s > ASK_AGAIN_AFTER_S:
                    # A chair that is asleep stays so: the frame that would wake it can disable the rider's joystick.
                    heard_s = now_s
                    _ask(port, make, "start")
                    yield NoChair("The chair sends no data. Switch it on, and check its charge and the cable.")
        finally:
            with suppress(OSError):
                _ask(port, make, "stop")

    return keep_listening(lambda: open_port(device, make.baud, make.stop_bits), listen, NoChair, stop)


def _ask(port: serial.Serial, make: Make, what: Literal["start", "stop"]) -> None:
    port.write(make.start if what == "start" else make.stop)  # in one call, or the chair would drop it
