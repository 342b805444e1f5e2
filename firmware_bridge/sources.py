"""Where readings come from: a serial port, or a log played at the pace at which it was recorded."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import time as time_of_day
from functools import partial
from pathlib import Path
from threading import Event

import serial

from firmware_bridge.nmea import NmeaDecoder
from firmware_bridge.readings import DeviceError, Fix, Reading

Source = Callable[[Event], Iterator[Reading]]  # yields until it runs out or the event is set

READ_TIMEOUT_S = 0.25
RETRY_S = 1.0
LONGEST_PAUSE_S = 5.0
SECONDS_PER_DAY = 86_400


def open_source(name: str, baud: int) -> Source:
    """Checks now what can be checked, so that a wrong name fails before anything has started."""
    path = Path(name)
    if path.is_char_device():
        return partial(_listen, _open_port(name, baud))
    if not path.is_file():
        raise DeviceError(
            f"There is no GPS device or log at {name}. Plug the receiver in, or look in /dev/serial/by-id."
        )
    if not any(isinstance(reading, Fix) for reading in read_log(path)):
        raise DeviceError(f"{name} holds no NMEA fix. Give a receiver's log with RMC or GGA sentences.")
    return partial(_replay, path)


def read_log(path: Path) -> Iterator[Reading]:
    decoder = NmeaDecoder()
    with path.open("rb") as log:
        while data := log.read(1 << 16):
            yield from decoder.feed(data, 0.0)


def _open_port(name: str, baud: int) -> serial.Serial:
    try:
        return serial.Serial(name, baud, timeout=READ_TIMEOUT_S, exclusive=True)
    except serial.SerialException as error:
        cause = os.strerror(error.errno) if error.errno else "it is not a serial port"
        raise DeviceError(
            f"{name} cannot be opened ({cause}). Stop any program that uses it, and join the dialout group."
        ) from error


def _listen(port: serial.Serial, stop: Event) -> Iterator[Reading]:
    decoder = NmeaDecoder()
    with port:
        while not stop.is_set():
            try:
                data = port.read(port.in_waiting or 1)
            except OSError:  # unplugged: the last fix grows stale until the port is back
                port.close()
                while not port.is_open and not stop.wait(RETRY_S):
                    with suppress(OSError):
                        port.open()
            else:
                yield from decoder.feed(data, time.monotonic())


def _replay(path: Path, stop: Event) -> Iterator[Reading]:
    last: time_of_day | None = None
    for reading in read_log(path):
        if isinstance(reading, Fix):
            if stop.wait(_pause_s(last, reading.utc_time)):
                return
            last = reading.utc_time
        yield replace(reading, received_s=time.monotonic())


def _pause_s(last: time_of_day | None, now: time_of_day | None) -> float:
    if now is None:
        return 1.0
    if last is None:
        return 0.0
    before_s, after_s = (3600 * at.hour + 60 * at.minute + at.second + at.microsecond / 1e6 for at in (last, now))
    return min((after_s - before_s) % SECONDS_PER_DAY, LONGEST_PAUSE_S)
