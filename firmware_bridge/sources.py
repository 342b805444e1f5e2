"""Turns the name of a receiver or a chair into a source of readings."""

from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from firmware_bridge.chairs import whill
from firmware_bridge.chairs.link import Make, chair_readings
from firmware_bridge.gpsd_receiver import gpsd_readings
from firmware_bridge.logs import check_log, replay
from firmware_bridge.ports import open_port
from firmware_bridge.readings import DeviceError, Source
from firmware_bridge.serial_receiver import serial_readings

GPSD_PORT = 2947
MAKES: dict[str, Make] = {"whill": whill.MAKE}


def open_source(name: str, baud: int, *, may_be_absent: bool = False) -> Source:
    """A wrong name fails now, before anything has started, unless the device `may_be_absent` and is waited for."""
    if name.lower().startswith("gpsd:"):
        try:
            address = urlsplit(name)
            return partial(gpsd_readings, address.hostname or "127.0.0.1", address.port or GPSD_PORT)
        except ValueError as error:
            raise DeviceError(f"{name} is not an address. Give it as gpsd://HOST:PORT.") from error
    if (path := Path(name)).is_file():
        check_log(path)
        return partial(replay, path)
    if not may_be_absent:
        if not path.exists():
            raise DeviceError(
                f"There is no GPS device or log at {name}. Plug the receiver in, or look in /dev/serial/by-id."
            )
        open_port(name, baud).close()
    return partial(serial_readings, name, baud)


def open_chair(name: str, gps: str, *, may_be_absent: bool = False) -> Source:
    """`name` is a make and a device, such as whill:/dev/ttyUSB1."""
    make_name, _, device = name.partition(":")
    if not (make := MAKES.get(make_name.lower())) or not device:
        raise DeviceError(f"{name!r} names no chair. Give MAKE:DEVICE, where MAKE is {' or '.join(MAKES)}.")
    if gps and Path(gps).resolve() == Path(device).resolve():
        raise DeviceError(f"{device} is named as both the receiver and the chair. Give each its own port.")
    if not may_be_absent:
        open_port(device, make.baud, make.stop_bits).close()
    return partial(chair_readings, make, device)
