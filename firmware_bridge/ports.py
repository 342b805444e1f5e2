"""A serial port that comes back by itself after it was unplugged. Only the port that is named is ever opened."""

import errno
import os
import termios
from collections.abc import Callable, Iterator
from threading import Event
from typing import TypeVar

import serial

from firmware_bridge.readings import DeviceError

READ_TIMEOUT_S = 0.25
RETRY_S = 1.0

Said = TypeVar("Said")


def open_port(name: str, baud: int, stop_bits: int = 1) -> serial.Serial:
    try:
        return serial.Serial(name, baud, stopbits=stop_bits, timeout=READ_TIMEOUT_S, write_timeout=1, exclusive=True)
    except (OSError, termios.error) as error:
        number = getattr(error, "errno", None)
        if number in (errno.ENOENT, errno.ENODEV, errno.ENXIO):
            raise DeviceError(f"There is no device at {name}. Plug it in, or look in /dev/serial/by-id.") from error
        if number in (errno.EAGAIN, errno.EBUSY):
            raise DeviceError(f"{name} is in use. Stop the program that has it, such as gpsd.") from error
        if number:
            raise DeviceError(f"{name} cannot be opened ({os.strerror(number)}). Join the dialout group.") from error
        raise DeviceError(f"{name} is not a serial port. Look in /dev/serial/by-id.") from error


def read_some(port: serial.Serial) -> bytes:
    """Empty after READ_TIMEOUT_S of silence."""
    data = port.read(1)
    return data + port.read(port.in_waiting)


def keep_listening(
    opened: Callable[[], serial.Serial],
    listen: Callable[[serial.Serial], Iterator[Said]],
    absent: Callable[[str], Said],
    stop: Event,
) -> Iterator[Said]:
    while not stop.is_set():
        try:
            with opened() as port:
                yield from listen(port)
        except DeviceError as error:
            yield absent(str(error))
        except (OSError, termios.error):
            yield absent("It was unplugged. Check its cable.")
        stop.wait(RETRY_S)
